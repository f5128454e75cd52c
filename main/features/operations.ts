import type { ZodError } from 'zod';
import { RepriseError } from '../../contract/errors.ts';
import type { Call, FeatureHandlers, OperationName } from '../../contract/operations.ts';
import { importHandlers } from './import/handlers.ts';
import type { Services } from './services.ts';
import { sessionHandlers } from './sessions/handlers.ts';

type Feature = OperationName extends `${infer Name}.${string}` ? Name : never;

/**
 * The one way into the features, for the window and the command line alike. Every input is validated,
 * and the schemas and a feature's code are loaded at the first call that needs them.
 */
export function createCall(services: Services): Call {
  // The status of the import is followed from the start.
  const ofImport = importHandlers(services);
  const features: { [Name in Feature]: () => Promise<FeatureHandlers<Name>> } = {
    import: async () => ofImport,
    sessions: async () => sessionHandlers(services),
    continue: async () => (await import('./continue/handlers.ts')).continueHandlers(services),
    export: async () => (await import('./export/handlers.ts')).exportHandlers(services),
    forks: async () => (await import('./forks/handlers.ts')).forkHandlers(services, call),
    organise: async () => (await import('./organise/handlers.ts')).organiseHandlers(services),
    projects: async () => (await import('./projects/handlers.ts')).projectHandlers(services),
    reader: async () => (await import('./reader/handlers.ts')).readerHandlers(services),
    search: async () => (await import('./search/handlers.ts')).searchHandlers(services),
    settings: async () => (await import('./settings/handlers.ts')).settingsHandlers(services),
    staleness: async () => (await import('./staleness/handlers.ts')).stalenessHandlers(services),
  };
  let contract: Promise<typeof import('../../contract/operations.ts')> | undefined;
  const loaded = new Map<string, Promise<object>>();
  const call: Call = async (name, input) => {
    const { operations } = await (contract ??= import('../../contract/operations.ts'));
    if (!Object.hasOwn(operations, name)) throw new RepriseError('bad-input', `There is no operation named ${name}.`);
    const parsed = operations[name].input.safeParse(input);
    if (!parsed.success) throw new RepriseError('bad-input', describeFault(parsed.error));
    const feature = name.slice(0, name.indexOf('.'));
    const handlers = loaded.getOrInsertComputed(feature, () => Reflect.get(features, feature)());
    return Reflect.get(await handlers, name)(parsed.data);
  };
  return call;
}

function describeFault({ issues }: ZodError): string {
  return issues
    .map(({ path, message }) => (message.endsWith('.') ? message : `${path.join('.')}: ${message}.`))
    .join(' ');
}
