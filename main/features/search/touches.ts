import type { Touch } from '../../../contract/operations/search.ts';
import type { Entry } from '../../transcript/entry.ts';
import { EDITING_TOOLS } from '../../transcript/tools.ts';

const MENTIONS = new Set(['file', 'already_read_file']);

/** The files that these entries read or edit: one a line, behind `r` or `w`. */
export function encodeTouches(entries: Entry[]): string {
  const touches = new Set<string>();
  for (const { kind, label, path } of entries) {
    if (path === '' || (kind !== 'tool_use' && !MENTIONS.has(label))) continue;
    touches.add(`${EDITING_TOOLS.has(label) ? 'w' : 'r'}${path.replaceAll('\\', '/').replaceAll('\n', ' ')}`);
  }
  return [...touches].join('\n');
}

export function decodeTouches(text: string): Touch[] {
  return text.split('\n').map((line) => ({ path: line.slice(1), edited: line.startsWith('w') }));
}
