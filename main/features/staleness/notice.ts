import type { NoticeChoice } from '../../../contract/views/continue.ts';
import type { SeenFile } from '../../../contract/views/staleness.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { asArray, asObject, asString } from '../../transcript/json.ts';
import { CHANGED_FILES_TAG } from '../../transcript/user-items.ts';

const LISTED_FILES = 200;

export interface Change extends Pick<SeenFile, 'path' | 'state' | 'movedTo' | 'detail'> {
  revision: string;
}

/** A file's name can hold a newline or a tag, and must not be able to add to the notice. */
const spelled = (path: string): string =>
  /[\p{Cc}<>]/u.test(path) ? JSON.stringify(path).replaceAll('<', '\\u003c') : path;

function lineOf({ path, state, movedTo, detail, revision }: Change): string {
  if (state === 'changed') return `- ${spelled(path)}: changed${detail ? `, ${detail}` : ''} (revision ${revision})`;
  return `- ${spelled(path)}: ${movedTo ? `moved to ${spelled(movedTo)}` : 'deleted'}`;
}

/** Names paths and lines, and never content. */
export function writeNotice(changes: Change[]): string | null {
  if (changes.length === 0) return null;
  const rest = changes.length - LISTED_FILES;
  return [
    'These files changed on disk after you last saw them, so what this conversation shows of them is out of date:',
    ...changes.slice(0, LISTED_FILES).map(lineOf),
    ...(rest > 0 ? [`- and ${rest} more`] : []),
    'Re-read just these before you rely on them or edit them.',
  ].join('\n');
}

/** An edited notice gains the changes that came after the one it was made from. */
export function noticeToSend(current: string | null, { edited }: NoticeChoice): string | null {
  if (edited === undefined) return current;
  const known = new Set(edited.from.split('\n'));
  return [edited.text, ...(current?.split('\n') ?? []).filter((line) => !known.has(line))].join('\n');
}

export function wrapNotice(notice: string): string {
  return `<${CHANGED_FILES_TAG}>\n${notice}\n</${CHANGED_FILES_TAG}>`;
}

/** Whether a notice still in context told of a change, after the file was last seen. The transcript is the only record. */
export function findAnnouncements(
  conversation: Conversation,
): (change: Change, lastSeen: Entry | undefined) => boolean {
  let notices: { position: number; lines: string[] }[] | undefined;
  return (change, lastSeen) => {
    const { context } = conversation;
    notices ??= context.flatMap((entry, position) => {
      const text = noticeIn(conversation, entry);
      return text ? [{ position, lines: text.split('\n') }] : [];
    });
    const start = `- ${spelled(change.path)}: `;
    const seenAt = lastSeen ? context.lastIndexOf(lastSeen) : -1;
    const told = notices
      .filter(({ position }) => position > seenAt)
      .flatMap(({ lines }) => lines)
      .findLast((line) => line.startsWith(start));
    return (
      told !== undefined && (change.state === 'changed' ? told.includes(change.revision) : told === lineOf(change))
    );
  };
}

function noticeIn(conversation: Conversation, entry: Entry): string | null {
  if (entry.label === 'hook_additional_context')
    return asArray(asObject(conversation.record(entry).attachment).content)
      .map(asString)
      .join('\n');
  const item = entry.label === CHANGED_FILES_TAG ? conversation.item(entry) : null;
  return item?.kind === 'prompt' ? item.changedFiles : null;
}
