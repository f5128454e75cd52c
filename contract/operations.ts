import type { z } from 'zod';
import { continueOperations } from './operations/continue.ts';
import { exportOperations } from './operations/export.ts';
import { forkOperations } from './operations/forks.ts';
import { importOperations } from './operations/import.ts';
import { organiseOperations } from './operations/organise.ts';
import { projectOperations } from './operations/projects.ts';
import { readerOperations } from './operations/reader.ts';
import { searchOperations } from './operations/search.ts';
import { sessionOperations } from './operations/sessions.ts';
import { settingsOperations } from './operations/settings.ts';
import { stalenessOperations } from './operations/staleness.ts';

/** Everything the window and the command line can ask of the engine. */
export const operations = {
  ...continueOperations,
  ...exportOperations,
  ...forkOperations,
  ...organiseOperations,
  ...projectOperations,
  ...searchOperations,
  ...settingsOperations,
  ...stalenessOperations,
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
