// Runs beside claude-run, inside its network, and prints the timings.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createTranscriptBuilder } from '../main/transcript/builder.ts';
import { readManifest } from './generate.ts';
import { fail, median, repeat, timed } from './results.ts';

const PORT = 12_001;
const store = process.env.CLAUDE_CONFIG_DIR ?? '';
const { sessions, medianSessionId, giantSessionId } = readManifest(store);

async function request(path: string): Promise<IncomingMessage> {
  const [response] = await once(get(`http://127.0.0.1:${PORT}/api/${path}`, { agent: false }), 'response');
  return response;
}

/** Not a number if the list that it gives is empty. */
async function timeFetch(path: string, start = performance.now()): Promise<number> {
  const { length }: unknown[] = JSON.parse(await text(await request(path)));
  return length > 0 ? performance.now() - start : Number.NaN;
}

async function isListening(): Promise<boolean> {
  const socket = connect(PORT, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function withServer<Value>(measure: (startedAt: number) => Promise<Value>): Promise<Value> {
  const start = performance.now();
  const flags = ['--dir', store, '--port', String(PORT), '--no-open'];
  const server = spawn(process.execPath, [fileURLToPath(import.meta.resolve('claude-run')), ...flags]);
  const exited = once(server, 'exit');
  try {
    await Promise.race([once(server.stdout, 'data'), exited.then(() => fail('claude-run did not start'))]);
    // It says that it runs just before it listens.
    while (!(await isListening())) if (server.exitCode !== null) fail('claude-run did not listen');
    return await measure(start);
  } finally {
    server.kill('SIGKILL');
    await exited;
  }
}

async function timeAppends(id: string): Promise<number> {
  const path = join(store, sessions.find((session) => session.id === id)?.path ?? '');
  const { size } = statSync(path);
  const events = (await request(`conversation/${id}/stream?offset=${size}`)).resume();
  const builder = createTranscriptBuilder({ id, cwd: store });
  try {
    return median(
      await repeat(15, async (round) => {
        builder.reply(`Appended ${round}.`);
        await setTimeout(600);
        return timed(() => {
          appendFileSync(path, builder.lines.at(-1) ?? '');
          return once(events, 'data', { signal: AbortSignal.timeout(60_000) });
        });
      }),
    );
  } finally {
    events.destroy();
    truncateSync(path, size);
  }
}

const timings = {
  firstList: median(await repeat(5, () => withServer((start) => timeFetch('sessions', start)))),
  ...(await withServer(async () => {
    // Its watcher walks the store first.
    await setTimeout(2 * sessions.length);
    return {
      appendMedian: await timeAppends(medianSessionId),
      appendGiant: await timeAppends(giantSessionId),
      openMedian: median(await repeat(21, () => timeFetch(`conversation/${medianSessionId}`))),
      openGiant: median(await repeat(3, () => timeFetch(`conversation/${giantSessionId}`))),
    };
  })),
};
export type Timings = typeof timings;
console.log(JSON.stringify(timings));
