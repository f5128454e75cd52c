import type { ChannelOptions } from 'birpc';

interface ThreadEnd {
  postMessage(message: unknown, transfer: never[]): void;
  on(event: 'message', receive: (message: unknown) => void): unknown;
}

/** Either end of a worker thread, for birpc. */
export function channelOf(end: ThreadEnd | null): ChannelOptions {
  return { post: (message) => end?.postMessage(message, []), on: (receive) => end?.on('message', receive) };
}
