import { pathUnder } from '../../../contract/paths.ts';
import type { StalenessReport } from '../../../contract/views/staleness.ts';
import { readCommand } from '../../transcript/command.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import type { Entry } from '../../transcript/entry.ts';
import { preview } from '../../transcript/facts.ts';
import { asObject, asString } from '../../transcript/json.ts';
import { toolExchange } from '../../transcript/tools.ts';
import { editedPaths, findingsIn, passage, PASSAGE_LENGTH, requestsIn, section, textOf } from './recap.ts';
import { tasksOf } from './tasks.ts';

const LISTED = 12;
const LISTED_FILES = 40;

export function filesToReread({ files, directory }: StalenessReport): string {
  const inContext = files.filter(({ scope, quiet }) => scope === 'context' && quiet === null);
  const lines = inContext
    .toSorted((a, b) => Number(b.warns) - Number(a.warns))
    .slice(0, LISTED_FILES)
    .map(({ path, state, movedTo, warns }) => {
      const short = (each: string): string => (directory && pathUnder(directory, each)) || each;
      return `${short(path)}${warns ? ` (${movedTo ? `moved to ${short(movedTo)}` : state} since)` : ''}`;
    });
  return section('Files to re-read', lines);
}

export const HANDOFF_OPENING =
  'This continues an earlier session. The files have moved on since then, so read them before relying on what follows.';

/** Built from what the person and Claude said, with no model call. No tool output goes along. */
export function buildHandoff(
  conversation: Conversation,
  report: StalenessReport,
  recordedDirectory: string | null,
): string {
  const { history } = conversation;
  const text = (entry: Entry | undefined): string =>
    entry?.kind === 'command' ? readCommand(textOf(conversation, entry)).text : textOf(conversation, entry);
  const requests = requestsIn(conversation, history);
  const callsOf = (tool: string) =>
    history
      .filter(({ kind, label }) => kind === 'tool_use' && label === tool)
      .slice(-LISTED)
      .map((entry) => toolExchange(conversation, entry));
  const answers = callsOf('AskUserQuestion').flatMap(({ result }) =>
    Object.entries(asObject(asObject(result?.detail).answers)),
  );
  const plan = callsOf('ExitPlanMode').findLast(({ result }) => result && !result.isError);
  const planText = asString(plan?.call?.input.plan) ?? asString(asObject(plan?.result?.detail).plan);
  const summary = text(history.findLast(({ kind }) => kind === 'compaction'));
  const tasks = tasksOf(conversation);
  const last = history.findLast((entry) => entry.kind === 'reply' || entry === requests.at(-1));
  return [
    HANDOFF_OPENING,
    section('Goal', [passage(text(requests[0]))], false),
    section('Decisions', [
      ...requests
        .slice(1)
        .slice(-LISTED)
        .map((entry) => `I asked: ${preview(passage(text(entry)))}`),
      ...answers.map(([question, answer]) => `${question} ${asString(answer)}`),
      ...(planText ? [`I approved this plan:\n${passage(planText).replaceAll(/^(?=.)/gm, '  ')}`] : []),
    ]),
    section(
      'Findings',
      [...(summary ? [passage(summary, 2 * PASSAGE_LENGTH)] : []), ...findingsIn(conversation, history)],
      false,
    ),
    section('Work done', [
      ...tasks.done,
      ...editedPaths(conversation, history)
        .slice(-LISTED_FILES)
        .map((path) => `Edited ${(recordedDirectory && pathUnder(recordedDirectory, path)) || path}`),
    ]),
    section('Open items', [
      ...tasks.open,
      ...(last && last.kind !== 'reply' ? [`Not yet answered: ${preview(passage(text(last)))}`] : []),
    ]),
    filesToReread(report),
  ].join('\n\n');
}
