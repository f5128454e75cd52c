import { join } from 'node:path';
import { projectRoot } from '../build/runtime.js';
import { NODE, runProgram } from '../e2e/harness/programs.ts';
import { type Scratch, writeFile } from '../e2e/harness/scratch.ts';
import { findProgram } from '../main/system/programs.ts';
import { measureClaudeRun } from './claude-run.ts';
import type { Manifest } from './generate.ts';
import { median, repeat, timed } from './results.ts';

const SDK = `import * as sdk from '${join(projectRoot, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs')}';`;
const PARSE_PASS = `import { globSync, readFileSync } from 'node:fs';
  for (const path of globSync(process.env.CLAUDE_CONFIG_DIR + '/projects/**/*.jsonl')) {
    const bytes = readFileSync(path);
    for (let at = 0, end; (end = bytes.indexOf(10, at)) !== -1; at = end + 1) JSON.parse(bytes.toString('utf8', at, end));
  }`;

export type Peers = Awaited<ReturnType<typeof measurePeers>>;

/** The Agent SDK, claude-run, ripgrep and one pass of JSON.parse, each in a process of its own on the same store. */
export async function measurePeers(scratch: Scratch, { medianSessionId, giantSessionId, needles }: Manifest) {
  const run = (code: string) =>
    runProgram(NODE, [writeFile(join(scratch.root, 'peer.mjs'), code)], scratch.env, scratch.home);
  /** Not a number if the SDK gives nothing. */
  const inside = async (call: string, warmUp = ''): Promise<number> =>
    median(
      await repeat(3, async () =>
        Number(
          (
            await run(
              `${SDK} ${warmUp}; const start = performance.now(); const { length } = await sdk.${call}; console.log(length > 0 ? performance.now() - start : NaN);`,
            )
          ).stdout,
        ),
      ),
    );
  const ripgrep = findProgram('rg', scratch.env);
  const search = (round: number) =>
    runProgram(
      ripgrep ?? '',
      ['-lFi', needles[round]?.text ?? '', join(scratch.env.CLAUDE_CONFIG_DIR ?? '', 'projects')],
      scratch.env,
      scratch.home,
    );
  return {
    parsePass: median(await repeat(3, () => timed(() => run(PARSE_PASS)))),
    listProcess: median(
      await repeat(5, () => timed(() => run(`${SDK} console.log(JSON.stringify(await sdk.listSessions()));`))),
    ),
    openMedian: await inside(
      `getSessionMessages('${medianSessionId}')`,
      `await sdk.getSessionMessages('${medianSessionId}')`,
    ),
    openGiant: await inside(`getSessionMessages('${giantSessionId}')`),
    claudeRun: await measureClaudeRun(scratch),
    ripgrep: ripgrep === null ? null : median(await repeat(5, (round) => timed(() => search(round)))),
  };
}
