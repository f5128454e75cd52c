import { hash } from 'node:crypto';
import { readFileBytes, readFileText } from '../../library/blocks.ts';
import type { Job } from '../../system/job.ts';
import { withoutControls } from '../../system/plain-text.ts';
import type { Conversation } from '../../transcript/conversation.ts';
import { asString, type JsonObject } from '../../transcript/json.ts';
import { eachRecord } from '../../transcript/lines.ts';
import { BLOCK_BYTES } from '../import/cut-blocks.ts';
import { holdsRecords } from '../import/derive.ts';
import type { Services } from '../services.ts';
import { findSecretField, findSecrets, isSecretName, SHORTEST_SCANNED, type Secret } from './secret-patterns.ts';
import { borrowedFiles, ownFiles } from './session-files.ts';
import { inShortRuns } from './short-runs.ts';

export interface Scan {
  /** By an id that does not give the value away. */
  secrets: Map<string, Secret>;
  hasImages: boolean;
  /** The bytes read of each archived file. */
  sizes: Map<number, number>;
}

const secretId = ({ values, context }: Secret): string =>
  hash('sha256', JSON.stringify([values, context])).slice(0, 16);

const addingTo =
  (secrets: Scan['secrets']) =>
  (secret: Secret): void =>
    void secrets.set(secretId(secret), secret);

const TEXT_SIDECAR = /\.(jsonl?|txt|md|log)$/;

export const isPlainName = (name: string): boolean => /^[a-zA-Z_]+$/.test(name);

/** Adds the secrets of a text to `secrets`. Most formats drop its control characters, which can bring one to light. */
export function scanText(text: string, secrets: Scan['secrets']): void {
  const plain = withoutControls(text);
  for (const each of plain === text ? [text] : [text, plain]) findSecrets(each, addingTo(secrets));
}

const scans = new WeakMap<Conversation, Scan>();

/** The CLI's log of its requests repeats the conversation, with the system prompt. */
export const isRequestLog = ({ type }: JsonObject): boolean =>
  typeof type === 'string' && type.startsWith('api-request');

/** Image bytes and signatures hold no text, and changing them would break the transcript. */
export function isOpaqueField(owner: object, name: string, value: string): boolean {
  const type = 'type' in owner ? owner.type : null;
  const isBytes = name === 'data' && (type === 'base64' || type === 'image' || type === 'redacted_thinking');
  return (
    (isBytes || name === 'base64' || (name === 'signature' && type === 'thinking')) &&
    value.length > 60 &&
    !/[^A-Za-z0-9+/=]/.test(value)
  );
}

/** Looks at every string of every file of a session, exported or not: a value may be plain as a secret only in one place. */
export async function scanSession(services: Services, key: number, job: Job): Promise<Scan> {
  const { library } = services;
  const conversation = await services.conversations.load(key);
  const files = [...ownFiles(services, key), ...(await borrowedFiles(services, key, job))];
  const known = scans.get(conversation);
  // A plan or a borrowed sidecar can change while the session does not.
  if (known && files.every(({ id, size }) => known.sizes.get(id) === size)) return known;

  const scan: Scan = { secrets: new Map(), hasImages: false, sizes: new Map(files.map(({ id, size }) => [id, size])) };
  const spare = Buffer.allocUnsafeSlow(2 * BLOCK_BYTES);
  for (const file of files) {
    if (!holdsRecords(file.role)) {
      if (file.role !== 'sidecar' || TEXT_SIDECAR.test(file.path)) scanText(readFileText(library, file), scan.secrets);
      await job.advance();
      continue;
    }
    for (const bytes of inShortRuns(readFileBytes(library, file, spare))) {
      // A line repeats its text in several fields.
      const seen = new Set<string>();
      eachRecord(bytes, (record) => scanRecord(record, scan, seen));
      await job.advance(bytes.length);
    }
  }
  scans.set(conversation, scan);
  return scan;
}

function scanRecord(record: JsonObject, scan: Scan, seen: Set<string>): void {
  const report = addingTo(scan.secrets);
  function look(text: string): void {
    if (text.length >= SHORTEST_SCANNED && seen.size < seen.add(text).size) scanText(text, scan.secrets);
  }
  const pending: object[] = isRequestLog(record) ? [] : [record];
  for (let owner = pending.pop(); owner; owner = pending.pop()) {
    for (const name of Object.keys(owner)) {
      const value: unknown = Reflect.get(owner, name);
      if (name.length >= SHORTEST_SCANNED && !isPlainName(name)) look(name);
      // A private key shows only across the lines of a patch.
      if (name === 'lines' && Array.isArray(value)) look(value.map((line) => asString(line)?.slice(1)).join('\n'));
      if (typeof value === 'object' && value !== null) pending.push(value);
      if (typeof value === 'number' && isSecretName(name)) findSecretField(name, String(value), report);
      if (typeof value !== 'string') continue;
      scan.hasImages ||= name === 'type' && value === 'image';
      findSecretField(name, value, report);
      if (!isOpaqueField(owner, name, value)) look(value);
    }
  }
}
