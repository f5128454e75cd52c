import { stripVTControlCharacters } from 'node:util';

/** A transcript's text must not be able to drive the terminal. */
export function printable(text: string): string {
  // oxlint-disable-next-line no-control-regex -- these are what it removes
  return stripVTControlCharacters(text).replaceAll(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, '');
}

/** Resolves once the bytes are handed to the system, so that exiting cannot cut a pipe short. */
export function write(stream: NodeJS.WriteStream, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(data, (error) => (error ? reject(error) : resolve()));
  });
}

export function warn(message: string): Promise<void> {
  return write(process.stderr, `${printable(message)}\n`);
}
