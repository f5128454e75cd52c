import type { HiddenReason, Session } from '../../../contract/views/session.ts';
import { placeOf, projectFolderName } from '../../claude/store-layout.ts';
import type { Library } from '../../library/library.ts';
import { sessionIdentity } from '../../library/session-keys.ts';
import { type Preview, readState } from '../../library/session-states.ts';
import { readCommand } from '../../transcript/command.ts';
import { type Facts, preview as previewText } from '../../transcript/facts.ts';
import { readRevisions, type Revisions } from './revisions.ts';

/** A session's row, or null if the key stands for no conversation. `running` is the catalog's to fill in. */
export function describeSession(library: Library, key: number): Session | null {
  const identity = sessionIdentity(library, key);
  const { preview, summary } = readState(library, key);
  const source = preview ? { ...preview, inStore: true } : joinRevisions(readRevisions(library, key));
  if (!identity || !source) return null;

  const { facts } = source;
  const generatedTitle = facts.aiTitle ?? summary;
  return {
    key,
    id: identity.id,
    store: identity.store,
    title: facts.name ?? generatedTitle ?? fallbackTitle(facts),
    name: facts.name,
    generatedTitle,
    lastPrompt: facts.lastPrompt,
    cwd: sessionDirectory(facts, placeOf(source.path)?.folder),
    gitBranch: facts.gitBranch,
    createdAt: facts.firstTime || Math.round(source.modifiedAt),
    lastActivity: facts.lastTime || Math.round(source.modifiedAt),
    bytes: source.size,
    // The two ends of a file cannot show that it holds only commands.
    hidden: hiddenReason(preview ? { ...facts, hasReply: true } : facts),
    inStore: source.inStore,
    imported: preview === null,
    running: null,
    background: facts.background,
    parentId: facts.forkedFrom,
    damagedLines: facts.damagedLines,
    model: facts.model,
    permissionMode: facts.permissionMode,
    contextTokens: facts.contextTokens,
    cliVersion: facts.cliVersion,
    sdkTag: facts.tag,
  };
}

/** A file that was replaced may have lost its beginning or its titles, which earlier revisions still hold. */
function joinRevisions(revisions: Revisions | null): (Preview & { inStore: boolean }) | null {
  if (revisions === null) return null;
  const { all, primary } = revisions;
  const { path, size, modifiedAt, goneAt } = primary.file;
  const facts = { ...primary.facts };
  if (all.length > 1) {
    const oldestFirst = all.map((revision) => revision.facts);
    const rewrites = all.filter(({ file }) => file.path === path && file.id > primary.file.id);
    const newestFirst = [...rewrites.toReversed(), primary, ...all.toReversed()].map((revision) => revision.facts);
    const origin = oldestFirst.find((each) => each.hasConversation) ?? facts;
    facts.name = newestFirst.find((each) => each.name)?.name ?? null;
    facts.aiTitle = newestFirst.find((each) => each.aiTitle)?.aiTitle ?? null;
    facts.firstPrompt = oldestFirst.find((each) => each.firstPrompt !== null)?.firstPrompt ?? null;
    facts.lastPrompt = newestFirst.find((each) => each.lastPrompt !== null)?.lastPrompt ?? null;
    facts.firstTime = origin.firstTime;
    facts.lastTime = Math.max(...oldestFirst.map((each) => each.lastTime));
  }
  return { path, size, modifiedAt, facts, inStore: goneAt === null };
}

function fallbackTitle({ firstPrompt, firstCommand, lastPrompt }: Facts): string {
  return firstPrompt || (firstCommand && previewText(readCommand(firstCommand).text)) || lastPrompt || 'Untitled session';
}

/** A line's `cwd` follows every `cd` that Claude runs, so the one that named the project folder is preferred. */
export function sessionDirectory({ relocatedTo, directories }: Facts, folder: string | null | undefined): string | null {
  return relocatedTo ?? directories.find((each) => projectFolderName(each) === folder) ?? directories[0] ?? null;
}

function hiddenReason(facts: Facts): HiddenReason | null {
  if (facts.startsWithLoop) return 'loop';
  if (facts.firstPrompt === null && !facts.hasReply) return 'commands-only';
  return facts.entrypoint?.startsWith('sdk') ? 'programmatic' : null;
}
