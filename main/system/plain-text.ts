import { stripVTControlCharacters } from 'node:util';

// oxlint-disable-next-line no-control-regex -- these are what it removes
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** A transcript's text must not be able to drive a terminal that it is printed in. */
export function withoutControls(text: string): string {
  return text.search(CONTROLS) === -1 ? text : stripVTControlCharacters(text).replaceAll(CONTROLS, '');
}
