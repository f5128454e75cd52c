import type { ExportOptions } from '../../../contract/operations/export.ts';
import { pathUnder } from '../../../contract/paths.ts';
import type { Hunk, Row, ToolDetail } from '../../../contract/views/conversation.ts';
import type { Session } from '../../../contract/views/session.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { startsTurn } from '../../transcript/tree.ts';
import { compareFiles } from '../forks/compare-files.ts';
import { align, type Alignment } from '../forks/compare.ts';
import { findSubagent } from '../reader/find-subagent.ts';
import { buildRow } from '../reader/rows.ts';
import { buildThread, type Thread } from '../reader/thread.ts';
import { type Extent, toolDetail } from '../reader/tool-detail.ts';
import type { Services } from '../services.ts';
import { diffLines, FOR_DISPLAY } from '../staleness/line-diff.ts';
import { parseTurns } from './turn-ranges.ts';

/** The window's own rows, with what a tool's row opens to; and the few other things that a comparison needs. */
export type Block = (Row & { detail?: ToolDetail; subagent?: Block[] }) | { kind: 'heading'; text: string } | FileDiff;

type FileDiff = { kind: 'diff'; path: string; hunks: Hunk[] | null };

/** What an export may hold. It is fixed beforehand, since what a live session adds later has not been scanned for secrets. */
export interface Contents {
  extent: Extent;
  /** The files of a comparison. */
  diffs: FileDiff[];
  /** A session with the title that it had. */
  sessionOf: (key: number) => Session;
}

type DocumentOptions = ExportOptions & Contents;

export interface Heading {
  title: string;
  /** The sessions that it is made from. */
  sessions: Pick<Session, 'id' | 'title' | 'cwd' | 'gitBranch' | 'model' | 'createdAt' | 'lastActivity'>[];
}

export interface Document extends Heading {
  /** Each with the transcript bytes that it stands for. */
  blocks: Iterable<[Block, bytes: number]>;
}

const MAX_NESTING = 4;

function describe({ id, title, cwd, gitBranch, model, createdAt, lastActivity }: Session): Heading['sessions'][number] {
  return { id, title, cwd, gitBranch, model, createdAt, lastActivity };
}

export async function sessionDocument(services: Services, key: number, options: DocumentOptions): Promise<Document> {
  const session = options.sessionOf(key);
  const conversation = await services.conversations.load(key);
  const thread = buildThread(key, conversation, null, false);
  return {
    title: session.title,
    sessions: [describe(session)],
    blocks: blocksOf(services, thread, chooseRows(thread, session, options), options, 0),
  };
}

function chooseRows({ rows, folds, inContext }: Thread, { id }: Session, { turns, compacted }: ExportOptions): Entry[] {
  const total = rows.filter((entry) => !folds.has(entry) && startsTurn(entry)).length;
  const ranges = parseTurns(turns, Math.max(1, total), id);
  const lastCompaction = compacted ? 0 : rows.findLastIndex(({ kind }) => kind === 'compaction');
  let turn = 0;
  return rows.filter((entry, index) => {
    if (folds.has(entry)) return false;
    if (startsTurn(entry)) turn++;
    return (
      (index >= lastCompaction || inContext(entry)) &&
      (ranges.length === 0 || ranges.some(([from, to]) => from <= Math.max(1, turn) && turn <= to))
    );
  });
}

function* blocksOf(
  services: Services,
  thread: Thread,
  entries: Entry[],
  options: DocumentOptions,
  depth: number,
): Generator<[Block, number]> {
  const { session, conversation } = thread;
  const { cwd } = options.sessionOf(session);
  const isIncluded = ({ file, offset, length }: Entry): boolean => offset + length <= options.extent(file);
  for (const entry of entries) {
    const partner = conversation.partner(entry);
    if (!isIncluded(entry) || (partner && !isIncluded(partner))) continue;
    const isProse = entry.kind === 'prompt' || entry.kind === 'reply' || entry.kind === 'compaction';
    if (entry.kind === 'thinking' ? !options.thinking : !isProse && options.tools === 'none') continue;
    const block: Block = buildRow(thread, entry, Infinity);
    if (block.kind === 'tool' && block.summary === block.path)
      block.summary = (cwd && pathUnder(cwd, block.summary)) || block.summary;
    if (block.kind === 'tool' && options.tools === 'everything')
      block.detail = toolDetail(services, session, conversation, entry, options.extent);
    const inner: Conversation | null =
      block.kind === 'tool' && options.subagents && depth < MAX_NESTING
        ? findSubagent(services, session, conversation, entry)
        : null;
    if (inner) {
      const nested = buildThread(session, inner, null, false);
      block.subagent = Array.from(
        blocksOf(
          services,
          nested,
          nested.rows.filter((row) => !nested.folds.has(row)),
          options,
          depth + 1,
        ),
        ([each]) => each,
      );
    }
    yield [block, entry.length + (partner?.length ?? 0)];
  }
}

export async function comparisonDocument(
  services: Services,
  left: number,
  right: number,
  options: DocumentOptions,
): Promise<Document> {
  const sessions = [left, right].map((key) => describe(options.sessionOf(key)));
  const alignment = await align(services, [left, right]);
  const heading = (text: string): [Block, number] => [{ kind: 'heading', text }, 0];
  function* blocks(): Generator<[Block, number]> {
    yield heading(`Turns shared: ${alignment.sides[0].shared.filter(startsTurn).length}`);
    for (const [number, turns] of alignment.rows.entries()) {
      for (const [index, { thread, conversation }] of alignment.sides.entries()) {
        const rows = turns[index]?.filter((entry) => entry.kind !== 'tool_result' || !conversation.partner(entry));
        if (!rows) continue;
        yield heading(`${number + 1}${'AB'[index]} · ${sessions[index]?.title}`);
        yield* blocksOf(services, thread, rows, options, 0);
      }
    }
    if (options.diffs.length > 0) yield heading('Files, from A to B');
    for (const diff of options.diffs) yield [diff, 0];
  }
  return { title: sessions.map(({ title }) => title).join(' compared with '), sessions, blocks: blocks() };
}

/** `onContent` is given each whole file, since a hunk can start in the middle of a secret. */
export async function fileDiffs(
  services: Services,
  alignment: Alignment,
  onContent: (text: string) => void,
): Promise<FileDiff[]> {
  const diffs: FileDiff[] = [];
  for (const { path, read } of await compareFiles(services, alignment)) {
    const [{ text: before }, { text: after }] = (await read()).after;
    if (before !== null && after !== null) for (const text of [before, after]) onContent(text);
    diffs.push({
      kind: 'diff',
      path,
      hunks: before === null || after === null ? null : diffLines(before, after, FOR_DISPLAY),
    });
  }
  return diffs;
}
