import type { ZodError } from 'zod';
import { RepriseError } from '../../contract/errors.ts';
import { type Call, type Handlers, type OperationName, operations } from '../../contract/operations.ts';
import { continueHandlers } from './continue/handlers.ts';
import { exportHandlers } from './export/handlers.ts';
import { forkHandlers } from './forks/handlers.ts';
import { importHandlers } from './import/handlers.ts';
import { organiseHandlers } from './organise/handlers.ts';
import { projectHandlers } from './projects/handlers.ts';
import { readerHandlers } from './reader/handlers.ts';
import { searchHandlers } from './search/handlers.ts';
import type { Services } from './services.ts';
import { sessionHandlers } from './sessions/handlers.ts';
import { settingsHandlers } from './settings/handlers.ts';
import { stalenessHandlers } from './staleness/handlers.ts';

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(operations, name);
}

/** The one way into the features, for the window and the command line alike. Every input is validated. */
export function createCall(services: Services): Call {
  const handlers: Handlers = {
    ...continueHandlers(services),
    ...forkHandlers(services, (name, input) => call(name, input)),
    ...exportHandlers(services),
    ...organiseHandlers(services),
    ...projectHandlers(services),
    ...searchHandlers(services),
    ...settingsHandlers(services),
    ...stalenessHandlers(services),
    ...importHandlers(services),
    ...readerHandlers(services),
    ...sessionHandlers(services),
  };
  const call: Call = async (name, input) => {
    const parsed = operations[name].input.safeParse(input);
    if (!parsed.success) throw new RepriseError('bad-input', describeFault(parsed.error));
    return Reflect.apply(handlers[name], undefined, [parsed.data]);
  };
  return call;
}

function describeFault({ issues }: ZodError): string {
  return issues
    .map(({ path, message }) => (message.endsWith('.') ? message : `${path.join('.')}: ${message}.`))
    .join(' ');
}
