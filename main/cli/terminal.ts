import { withoutControls } from '../system/plain-text.ts';

/** Resolves once the bytes are handed to the system, so that exiting cannot cut a pipe short. */
export function write(stream: NodeJS.WriteStream, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(data, (error) => (error ? reject(error) : resolve()));
  });
}

/** The work goes on though nobody reads its messages. */
export function warn(message: string): Promise<void> {
  return write(process.stderr, `${withoutControls(message)}\n`).catch(() => {});
}
