import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { RepriseError } from '../../../contract/errors.ts';
import { appendLine } from '../../claude/append-line.ts';
import { listRunning } from '../../claude/running.ts';
import { withSdk } from '../../claude/sdk-functions.ts';
import { readAnnotations } from '../../library/annotations.ts';
import { listStores } from '../../library/stores.ts';
import type { Services } from '../services.ts';

const ADJECTIVES = [
  'amber',
  'brisk',
  'calm',
  'deft',
  'early',
  'fond',
  'keen',
  'lucid',
  'mellow',
  'nimble',
  'plain',
  'swift',
];
const NOUNS = [
  'badger',
  'cedar',
  'comet',
  'falcon',
  'harbor',
  'heron',
  'lantern',
  'maple',
  'meadow',
  'pebble',
  'river',
  'wren',
];

/** Names a session so that the CLI sees it too. Returns the name that it got. */
export async function renameSession(services: Services, key: number, wanted: string): Promise<string> {
  const { sessions } = services;
  const name = freeName(services, sessions.get(key).id, wanted.replaceAll(/\p{Cc}+/gu, ' ').trim());
  const { inStore, started } = sessions.get(key);
  if (inStore && started && existsSync(sessions.transcriptPath(key))) await writeName(services, key, name);
  else sessions.annotate([key], () => ({ pendingName: name }));
  return name;
}

/** Call once the session has a transcript in the store. */
export async function writePendingName(services: Services, key: number): Promise<void> {
  const { pendingName } = readAnnotations(services.library, key);
  if (pendingName !== undefined) await writeName(services, key, pendingName);
}

async function writeName({ sessions, importer, runs }: Services, key: number, name: string): Promise<void> {
  const { id, running } = sessions.get(key);
  const path = sessions.transcriptPath(key);
  const line = await withSdk(sessions.storePath(key), (sdk) => sdk.renameLine(id, name));
  await appendLine(path, line, running !== null || runs.has(key));
  await importer.importPaths([path]);
  sessions.annotate([key], () => ({ pendingName: undefined }));
  if (sessions.get(key).name !== name) throw new RepriseError('failed', `The name did not reach ${path}. Try again.`);
}

/** As in the CLI, a live session keeps its name, and the newcomer gets two more words. */
function freeName({ library, sessions }: Services, id: string, wanted: string): string {
  const taken = new Set(
    listStores(library).flatMap((store) =>
      listRunning(store.path)
        .filter((other) => other.sessionId !== id)
        .map((other) => sessions.find(store.id, other.sessionId)?.name ?? other.name),
    ),
  );
  let name = wanted;
  while (taken.has(name))
    name = `${wanted}-${ADJECTIVES[randomInt(ADJECTIVES.length)]}-${NOUNS[randomInt(NOUNS.length)]}`;
  return name;
}
