import type { z } from 'zod';
import { importOperations } from './operations/import.ts';
import { readerOperations } from './operations/reader.ts';
import { sessionOperations } from './operations/sessions.ts';

/** Everything the window and the command line can ask of the engine. */
export const operations = {
  ...importOperations,
  ...readerOperations,
  ...sessionOperations,
};

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = z.input<Operations[Name]['input']>;
export type Output<Name extends OperationName> = Operations[Name]['outputs'][number];

export type Handlers = {
  [Name in OperationName]: (input: z.output<Operations[Name]['input']>) => Output<Name> | Promise<Output<Name>>;
};

/** The handlers of the operations named `<Feature>.*`. */
export type FeatureHandlers<Feature extends string> = Pick<Handlers, Extract<OperationName, `${Feature}.${string}`>>;

export type Call = <Name extends OperationName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;
