import type { BirpcReturn } from 'birpc';
import { callsTo } from '../../contract/thread-channel.ts';
import type { SdkFunctions } from './sdk-worker.ts';
import startWorker from './sdk-worker.ts?nodeWorker';

/** The SDK's session functions take their store from `process.env`, and can parse a lot, so they get a thread. */
export async function withSdk<Result>(
  store: string,
  work: (sdk: BirpcReturn<SdkFunctions>) => Promise<Result>,
): Promise<Result> {
  const worker = startWorker({ env: { CLAUDE_CONFIG_DIR: store } });
  try {
    return await work(callsTo<SdkFunctions>(worker));
  } finally {
    void worker.terminate();
  }
}
