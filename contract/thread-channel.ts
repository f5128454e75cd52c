import { type BirpcReturn, type ChannelOptions, createBirpc } from 'birpc';

interface ThreadEnd {
  postMessage(message: unknown, transfer: never[]): void;
  on(event: 'message', receive: (message: unknown) => void): unknown;
  on(event: 'error', receive: (error: Error) => void): unknown;
}

/** Either end of a worker thread, for birpc. */
export function channelOf(end: ThreadEnd | null): ChannelOptions {
  return { post: (message) => end?.postMessage(message, []), on: (receive) => end?.on('message', receive) };
}

/** A worker's functions. If it crashes, the calls under way fail with its error. */
export function callsTo<Functions extends object>(worker: ThreadEnd): BirpcReturn<Functions> {
  const remote = createBirpc<Functions>({}, { ...channelOf(worker), timeout: -1 });
  worker.on('error', (error) => remote.$close(error));
  return remote;
}
