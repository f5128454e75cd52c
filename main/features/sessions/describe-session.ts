import type { HiddenReason, Session } from '../../../contract/views/session.ts';
import { placeOf, sessionDirectory } from '../../claude/store-layout.ts';
import { type Annotations, readAnnotations } from '../../library/annotations.ts';
import { readFileText } from '../../library/blocks.ts';
import { filesOfSession } from '../../library/files.ts';
import type { Library } from '../../library/library.ts';
import { sessionIdentity } from '../../library/session-keys.ts';
import { readState } from '../../library/session-states.ts';
import { readCommand } from '../../transcript/command.ts';
import { emptyFacts, type Facts, preview as previewText } from '../../transcript/facts.ts';
import { asObject, parseJson } from '../../transcript/json.ts';
import { readRevisions, type Revisions } from './revisions.ts';

/** A first idea of a session from the two ends of its file, shown until the file is imported. */
export interface Preview {
  store: number;
  path: string;
  size: number;
  modifiedAt: number;
  facts: Facts;
}

/** A session's row, or null if the key stands for no conversation. `running` is the catalog's to fill in. */
export function describeSession(
  library: Library,
  key: number,
  retentionOf: (store: number) => number,
  known?: Preview,
): Session | null {
  const identity = sessionIdentity(library, key);
  const { summary, lineage } = readState(library, key);
  const notes = readAnnotations(library, key);
  const revisions = readRevisions(library, key);
  // A file gets its signature once all of it is kept.
  const file = revisions?.primary.file;
  const imported = file ? file.signature !== null || file.goneAt !== null : known === undefined;
  const preview = imported ? undefined : known;
  const transcript = preview ? { ...preview, goneAt: null } : joinRevisions(revisions);
  const source =
    transcript ??
    (notes.createdAt ? { path: '', size: 0, modifiedAt: notes.createdAt, facts: emptyFacts(), goneAt: null } : null);
  if (!identity || !source) return null;

  const { facts, goneAt, modifiedAt } = source;
  const name = notes.pendingName ?? facts.name;
  const generatedTitle = facts.aiTitle ?? summary;
  return {
    key,
    id: identity.id,
    store: identity.store,
    title: name ?? generatedTitle ?? (transcript ? fallbackTitle(facts) : 'New session'),
    name,
    generatedTitle,
    lastPrompt: facts.lastPrompt,
    cwd: notes.directory ?? sessionDirectory(facts, placeOf(source.path)?.folder),
    addedDirectories: [...facts.addedDirectories, ...(notes.launch?.directories ?? [])],
    pullRequests: facts.pullRequests,
    gitBranch: facts.gitBranch,
    createdAt: facts.firstTime || Math.round(source.modifiedAt),
    lastActivity: facts.lastTime || Math.round(source.modifiedAt),
    bytes: source.size,
    // The two ends of a file cannot show that it holds only commands.
    hidden: notes.createdAt ? null : hiddenReason(preview ? { ...facts, hasReply: true } : facts),
    inStore: goneAt === null,
    imported,
    running: null,
    background: facts.background,
    parentId: notes.parentId ?? (lineage ? lineage.parentId : facts.forkedFrom),
    forkAt: lineage?.at ?? null,
    worktreeBranch: notes.worktree?.branch ?? null,
    forkTurn: lineage?.turn ?? null,
    follows: notes.follows ?? null,
    started: transcript !== null,
    hiddenInPicker: facts.entrypoint?.startsWith('sdk') ?? transcript === null,
    purged: goneAt !== null && !notes.kept && !notes.foreign && goneAt - modifiedAt < retentionOf(identity.store),
    pinned: notes.pinned ?? false,
    archived: isArchived(library, key, notes),
    tags: notes.tags ?? [],
    damagedLines: facts.damagedLines,
    model: facts.model,
    permissionMode: facts.permissionMode,
    contextTokens: facts.contextTokens,
    cliVersion: facts.cliVersion,
    sdkTag: facts.tag,
  };
}

/** A file that was replaced may have lost its beginning or its titles, which earlier revisions still hold. */
function joinRevisions(revisions: Revisions | null): (Preview & { goneAt: number | null }) | null {
  if (revisions === null) return null;
  const { all, primary } = revisions;
  const { store, path, size, modifiedAt, goneAt } = primary.file;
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
  return { store, path, size, modifiedAt, facts, goneAt };
}

/** The library's mark or the Agent SDK's, whichever was set last. */
function isArchived(library: Library, key: number, { archived }: Annotations): boolean {
  const file = filesOfSession(library, key, 'archived.json').at(-1);
  if (file === undefined || (archived && archived.at >= file.modifiedAt)) return archived?.value ?? false;
  return asObject(parseJson(readFileText(library, file))).archived === true;
}

function fallbackTitle({ firstPrompt, firstCommand, lastPrompt }: Facts): string {
  return (
    firstPrompt || (firstCommand && previewText(readCommand(firstCommand).text)) || lastPrompt || 'Untitled session'
  );
}

function hiddenReason(facts: Facts): HiddenReason | null {
  if (facts.startsWithLoop) return 'loop';
  if (facts.firstPrompt === null && !facts.hasReply) return 'commands-only';
  return facts.entrypoint?.startsWith('sdk') ? 'programmatic' : null;
}
