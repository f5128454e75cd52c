import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { readTail } from '../../claude/file-ends.ts';
import { sessionDirectory } from '../../claude/store-layout.ts';
import { userHome } from '../../system/locations.ts';
import { findCheckout, isDirectory } from '../../system/repository.ts';
import { asObject, asString, parseJson } from '../../transcript/json.ts';
import { NEWLINE } from '../../transcript/lines.ts';
import { readTranscript } from '../../transcript/read-transcript.ts';
import { createFileChecker } from './check-file.ts';
import { wrapNotice } from './notice.ts';
import { reportStaleness } from './report.ts';
import { findSeenFiles } from './seen-files.ts';

/** The first is usually enough. The last is far more than the lines of the largest context. */
const TAIL_BYTES = [6_000_000, 32_000_000];
const BOUNDARY = '"subtype":"compact_boundary"';

/** The answer to the CLI's `SessionStart` event. It reads that session's transcript, and never opens the library. */
export async function answerHook(input: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  const event = asObject(parseJson(input));
  const path = asString(event.transcript_path);
  // The window sends its own notice, which the user may have edited or turned off.
  if (event.source !== 'resume' || path === null || env.REPRISE_DRIVING || !statSync(path).isFile()) return null;
  const { conversation, facts } = readEnoughForContext(path);
  const home = userHome(env);
  const recorded = sessionDirectory(facts, basename(dirname(path)));
  const here = asString(event.cwd);
  // A session can be resumed by id from an unrelated folder, and its files are then still where they were.
  const repository = (directory: string): string => findCheckout(directory, home)?.repository ?? directory;
  const isSibling = (from: string, to: string): boolean =>
    repository(from) === repository(to) && findCheckout(from, home)?.worktree !== findCheckout(to, home)?.worktree;
  const follows =
    env.REPRISE_RELINKED || (recorded !== null && here !== null && isDirectory(recorded) && isSibling(recorded, here));
  const whereabouts = { recorded, now: follows ? here : recorded, home };
  const { notice } = await reportStaleness(
    createFileChecker(),
    { conversation, whereabouts, confined: env.REPRISE_RELINKED === 'confined', gitEnv: env },
    await findSeenFiles(conversation, whereabouts, false),
  );
  return (
    notice &&
    JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: wrapNotice(notice) } })
  );
}

/** From the last compaction but one where that will do, since the last can preserve messages from before it. */
function readEnoughForContext(path: string): ReturnType<typeof readTranscript> {
  let bytes: Buffer = Buffer.alloc(0);
  for (const length of TAIL_BYTES) {
    bytes = readTail(path, length);
    const last = bytes.lastIndexOf(BOUNDARY);
    const previous = last > 0 ? bytes.lastIndexOf(BOUNDARY, last - 1) : -1;
    if (previous === -1) continue;
    const recent = readTranscript(bytes.subarray(bytes.lastIndexOf(NEWLINE, previous) + 1));
    if (recent.conversation.holdsWholeContext()) return recent;
  }
  return readTranscript(bytes);
}
