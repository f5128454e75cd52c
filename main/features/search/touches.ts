import type { Entry } from '../../transcript/entry.ts';

const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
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
