import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectFolderName } from '../main/claude/store-layout.ts';
import { createTranscriptBuilder, type TranscriptBuilder } from '../main/transcript/builder.ts';
import { createText, type Text } from './text.ts';

export interface StoreShape {
  seed: number;
  sessions: number;
  megabytes: number;
  giantMegabytes: number;
  /** Small subagent files, all in one project. */
  extraSubagents: number;
}

/** The part of a store's manifest.json that the benchmark needs. */
export interface Manifest {
  medianSessionId: string;
  giantSessionId: string;
  sessions: { id: string; path: string }[];
  needles: { text: string; sessionId: string }[];
}

const DAY_MS = 86_400_000;
const COMPACT_EVERY_BYTES = 2_000_000;

/** One prompt, some tool calls and a reply. Returns the prompt. */
export function writeTurn(session: TranscriptBuilder, text: Text, planted = ''): string {
  const { words, code, below, name } = text;
  const prompt = words(6 + below(30));
  session.prompt(prompt);
  session.think(words(20 + below(120)));
  for (let calls = below(8); calls > 0; calls--) {
    const path = `${session.state.cwd}/src/${name()}.ts`;
    const content = code(10 + Math.floor(400 ** text.random()));
    if (calls % 3 === 0) session.bash(`npm test -- ${name()}`, code(below(40)), below(10) === 0 ? 1 : 0);
    else session.read(path, content);
    if (calls % 4 === 0) session.edit(path, content, content.slice(0, content.indexOf('\n')), code(3));
  }
  session.reply(`${words(30 + below(100))} ${planted}\n\n\`\`\`ts\n${code(below(8))}\`\`\``);
  return prompt;
}

export function generateStore(
  store: string,
  { seed, sessions: count, megabytes, giantMegabytes, extraSubagents }: StoreShape,
): Manifest {
  const text = createText(seed);
  const weights = Array.from({ length: count - 1 }, () => 1000 ** (text.random() ** 2));
  const unit = ((megabytes - giantMegabytes) * 1e6) / weights.reduce((sum, weight) => sum + weight);
  const targets = [giantMegabytes * 1e6, ...weights.map((weight) => weight * unit)];
  const projects = Array.from({ length: Math.ceil(count / 45) }, () => `/projects/${text.name()}`);
  const manifest: Manifest = { medianSessionId: '', giantSessionId: '', sessions: [], needles: [] };
  const flush = (path: string, builder: TranscriptBuilder): void => {
    mkdirSync(dirname(join(store, path)), { recursive: true });
    appendFileSync(join(store, path), builder.lines.splice(0).join(''));
  };

  const prompts: string[] = [];
  let owed = 0;
  for (const [index, target] of targets.entries()) {
    const [id, cwd] = [text.uuid(), projects[index % projects.length] ?? ''];
    const options = { id, cwd, newUuid: text.uuid, startAt: Date.now() - (30 + text.random() * 300) * DAY_MS };
    const session = createTranscriptBuilder(options);
    const folder = `projects/${projectFolderName(cwd)}`;
    const needle =
      index % 7 === 0
        ? index % 49 === 0
          ? `鑫${String.fromCodePoint(0x4e00 + index)}`
          : `zq${text.uuid().slice(-10)}`
        : '';
    // A session has at least one turn, and what that overshoots comes off the next large one.
    const goal = target - Math.min(owed, target / 2);
    let compactedAt = 0;
    for (let planted = needle; session.state.bytes < goal; planted = '') {
      const display = writeTurn(session, text, planted);
      prompts.push(JSON.stringify({ display, timestamp: options.startAt, project: cwd, sessionId: id }));
      if (
        session.state.bytes - compactedAt < COMPACT_EVERY_BYTES ||
        goal - session.state.bytes < COMPACT_EVERY_BYTES / 2
      )
        continue;
      session.compact(text.words(400));
      compactedAt = session.state.bytes;
      flush(`${folder}/${id}.jsonl`, session);
    }
    owed += session.state.bytes - target;
    flush(`${folder}/${id}.jsonl`, session);
    for (let agents = index === 1 ? extraSubagents : Number(index % 3 === 0); agents > 0; agents--) {
      const agent = createTranscriptBuilder({ ...options, agentId: `a${agents}` });
      if (index === 1) agent.prompt(text.words(20));
      else writeTurn(agent, text);
      owed += agent.state.bytes;
      flush(`${folder}/${id}/subagents/agent-a${index}x${agents}.jsonl`, agent);
    }
    manifest.sessions.push({ id, path: `${folder}/${id}.jsonl` });
    if (needle) manifest.needles.push({ text: needle, sessionId: id });
  }
  manifest.giantSessionId = manifest.sessions[0]?.id ?? '';
  manifest.medianSessionId =
    manifest.sessions[targets.indexOf(targets.toSorted((a, b) => a - b)[count >> 1] ?? 0)]?.id ?? '';
  // Claude Code's list of prompts, from which claude-run lists sessions.
  writeFileSync(join(store, 'history.jsonl'), `${prompts.join('\n')}\n`);
  writeFileSync(join(store, 'manifest.json'), JSON.stringify(manifest));
  return manifest;
}

export function readManifest(store: string): Manifest {
  return JSON.parse(readFileSync(join(store, 'manifest.json'), 'utf8'));
}
