import { prettifyError } from 'zod';
import { RepriseError } from '../../contract/errors.ts';
import { type Call, type Handlers, type OperationName, operations } from '../../contract/operations.ts';
import { importHandlers } from './import/handlers.ts';
import { readerHandlers } from './reader/handlers.ts';
import type { Services } from './services.ts';
import { sessionHandlers } from './sessions/handlers.ts';

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(operations, name);
}

/** The one way into the features, for the window and the command line alike. Every input is validated. */
export function createCall(services: Services): Call {
  const handlers: Handlers = {
    ...importHandlers(services),
    ...readerHandlers(services),
    ...sessionHandlers(services),
  };
  return async (name, input) => {
    const parsed = operations[name].input.safeParse(input);
    if (!parsed.success) throw new RepriseError('bad-input', `${name}: ${prettifyError(parsed.error)}`);
    return Reflect.apply(handlers[name], undefined, [parsed.data]);
  };
}
