import type { z } from 'zod';

export interface Operation<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  /** Carries the result type only; always empty. */
  outputs: Output[];
}

/** Declares an operation: `returning<Result>().takes(schema)`. */
export function returning<Output>() {
  return { takes: <Input extends z.ZodType>(input: Input): Operation<Input, Output> => ({ input, outputs: [] }) };
}
