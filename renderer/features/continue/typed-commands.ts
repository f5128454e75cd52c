import { createElement } from 'react';
import type { Session } from '../../../contract/views/session.ts';
import { type Arrive, expectArrival } from '../../app/late-arrival.ts';
import { showPanel, useNavigation } from '../../app/navigation.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { branchAndOpen } from '../forks/branch-dialog.tsx';
import { openByHandle } from '../search/store.ts';
import { rename, startRenaming } from '../sessions/session-title.tsx';
import { clearAndOpen } from './context-dialogs.tsx';
import { moveDraftText, returnToDraft, setDraft } from './drafts.ts';
import { compact } from './send.ts';

interface TypedCommand {
  summary: string;
  run(session: Session, argument: string): unknown;
}

/** What is typed straight after a command that opens a new session is meant for that one. */
async function takeTypingAlong(from: Session, open: (arrive: Arrive) => Promise<Session>): Promise<void> {
  const { key } = await open(expectArrival({ allowsTyping: true }));
  if (useNavigation.getState().current === key) moveDraftText(from.key, key);
}

/** These do what the buttons do. Any other command goes to Claude Code. */
export const TYPED_COMMANDS = new Map<string, TypedCommand>([
  [
    'clear',
    {
      summary: 'Start an empty conversation',
      run: (session, name) => takeTypingAlong(session, (arrive) => clearAndOpen(session, name, arrive)),
    },
  ],
  [
    'compact',
    { summary: 'Swap the history for a summary', run: ({ key }, instructions) => compact(key, instructions) },
  ],
  ['context', { summary: 'Show what takes the space', run: () => showPanel('context') }],
  [
    'rename',
    {
      summary: 'Name this session',
      run: (session, name) => (name === '' ? startRenaming(session) : rename(session, name)),
    },
  ],
  [
    'branch',
    {
      summary: 'Copy it into a new session',
      run: (session, name) =>
        takeTypingAlong(session, (arrive) => branchAndOpen({ session: session.key, name: name || undefined }, arrive)),
    },
  ],
  [
    'export',
    { summary: 'Copy or save it', run: (session) => openDialog(createElement(ExportDialog, { sessions: [session] })) },
  ],
  ['resume', { summary: 'Open another session', run: (_, handle) => openByHandle(handle) }],
]);

interface Typed {
  command: TypedCommand;
  argument: string;
  text: string;
}

export function parseTypedCommand(text: string): Typed | null {
  const [, name = '', argument = ''] = /^\/(\w+)(?:\s+([^]*))?$/.exec(text.trim()) ?? [];
  const command = TYPED_COMMANDS.get(name);
  return command ? { command, argument, text } : null;
}

/** Takes only the text from the draft: its images are for a later message. */
export async function runTypedCommand(session: Session, { command, argument, text }: Typed): Promise<void> {
  setDraft(session.key, { text: '' });
  try {
    await command.run(session, argument);
  } catch (error) {
    returnToDraft(session.key, { text, images: [] });
    throw error;
  }
}
