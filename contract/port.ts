import type { EngineEvent } from './events.ts';

/** Errors cross the port as data, since thrown ones lose their code. */
export type Outcome = { ok: true; value: unknown } | { ok: false; code: string; message: string };

/** The two ends of the birpc channel between the window and the engine. */
export interface EngineEnd {
  call(name: string, input: unknown): Promise<Outcome>;
}

export interface WindowEnd {
  event(event: EngineEvent): void;
}
