import type { Call } from '../../contract/operations.ts';
import type { Session } from '../../contract/views/session.ts';
import type { Services } from '../features/services.ts';

export interface Invocation {
  /** The arguments that are not options. */
  operands: string[];
  flag(name: string): boolean;
  option(name: string): string | undefined;
}

export interface CommandContext extends Invocation {
  call: Call;
  services: Services;
  /** The one session that an id, id prefix, name or title stands for. Fails, listing them, if there are several. */
  resolve(ref: string | undefined): Promise<Session>;
}

/** What a command prints: `json` under `--json`, otherwise `text` without its control sequences. */
export interface Report {
  json: unknown;
  text: () => string;
  exitCode?: number;
}

interface CommandSpec {
  /** What follows the command's name in its help line. */
  usage: string;
  summary: string;
  operands: [fewest: number, most: number];
  options?: Record<string, 'string' | 'boolean'>;
}

/** Runs on a library that has caught up with the store. Returns an exit code if it did its own printing. */
export interface LibraryCommand extends CommandSpec {
  run(context: CommandContext): Promise<Report | number>;
}

/** Runs without the library being opened for it. */
export interface BareCommand extends CommandSpec {
  runBare(invocation: Invocation): Promise<Report | number>;
}

export type Command = LibraryCommand | BareCommand;

/** Exits with 2, and prints the command's usage. */
export class UsageError extends Error {}
