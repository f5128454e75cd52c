import { once } from 'node:events';
import { type BirpcReturn, createBirpc } from 'birpc';
import { channelOf } from '../../contract/thread-channel.ts';
import type { SdkFunctions } from './sdk-worker.ts';
import startWorker from './sdk-worker.ts?nodeWorker';

/** The SDK's session functions take their store from `process.env`, and can parse a lot, so they get a thread. */
export async function withSdk<Result>(
  store: string,
  work: (sdk: BirpcReturn<SdkFunctions>) => Promise<Result>,
): Promise<Result> {
  const worker = startWorker({ env: { CLAUDE_CONFIG_DIR: store } });
  const sdk = createBirpc<SdkFunctions>(
    {},
    {
      ...channelOf(worker),
      timeout: -1,
    },
  );
  const crash = once(worker, 'error').then(([error]) => Promise.reject<Result>(error));
  try {
    return await Promise.race([work(sdk), crash]);
  } finally {
    void worker.terminate();
  }
}
