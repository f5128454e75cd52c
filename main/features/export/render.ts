import { RepriseError } from '../../../contract/errors.ts';
import type { ExportOptions, ExportRequest } from '../../../contract/operations/export.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { userHome } from '../../system/locations.ts';
import { withoutControls } from '../../system/plain-text.ts';
import { eachRecord } from '../../transcript/lines.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { comparisonDocument, sessionDocument } from './document.ts';
import type { Format } from './formats/format.ts';
import type { Job } from './job.ts';
import { createRedactor, type Rewrite, rewriteStrings } from './redactor.ts';
import { isRequestLog, type Scan, scanSession, secretId } from './scan-session.ts';
import { findSecrets } from './secret-patterns.ts';

export const EXTENSIONS: Record<ExportOptions['format'], string> = {
  text: 'txt',
  markdown: 'md',
  html: 'html',
  pdf: 'pdf',
  json: 'json',
  jsonl: 'jsonl',
  bundle: 'reprise.zip',
};

const BATCH_CHARACTERS = 64_000;
const NAME_LENGTH = 60;

export interface Prepared extends Scan {
  rewrite: Rewrite;
}

/** Finds the secrets of all the sessions, so that one which is plain in any of them is taken out of each. */
export async function prepare(
  services: Services,
  { sessions, options, comparison }: ExportRequest,
  job: Job,
): Promise<Prepared> {
  const secrets: Scan['secrets'] = new Map();
  let hasImages = false;
  for (const key of options.redact && options.format !== 'bundle' ? sessions : []) {
    const scan = await scanSession(services, key, job);
    for (const [id, secret] of scan.secrets) secrets.set(id, secret);
    hasImages ||= scan.hasImages;
  }
  // A worktree's files can hold what no transcript does.
  const [left, right] = sessions;
  for await (const [block] of comparison && options.redact && left && right
    ? comparisonDocument(services, left, right, options).blocks
    : []) {
    const text =
      block.kind === 'diff'
        ? (block.hunks ?? []).flatMap(({ lines }) => lines.map((line) => line.slice(1))).join('\n')
        : '';
    findSecrets(text, (secret) => void secrets.set(secretId(secret), secret));
  }
  const recordedHomes = sessions.flatMap(
    (key) => /^(?:\/(?:home|Users)\/[^/]+|\w:\\Users\\[^\\]+)/.exec(services.sessions.get(key).cwd ?? '') ?? [],
  );
  const homes = [...new Set([userHome(services.env), ...recordedHomes])].filter((home) => home.length > 1);
  return { secrets, hasImages, rewrite: createRedactor(secrets, options, homes) };
}

async function formatFor({ format }: ExportOptions): Promise<Format> {
  if (format === 'html' || format === 'pdf')
    return (await import('./formats/html.ts')).createHtmlFormat(format === 'pdf');
  if (format === 'markdown') return (await import('./formats/markdown.ts')).MARKDOWN;
  return format === 'json' ? (await import('./formats/json.ts')).JSON_FORMAT : (await import('./formats/text.ts')).TEXT;
}

/** The first session, or the comparison of the two, a piece at a time. For a PDF, the page to print. */
export async function* render(
  services: Services,
  { sessions: [key = 0, other = 0], comparison, options }: ExportRequest,
  { rewrite }: Prepared,
  job: Job,
): AsyncGenerator<string | Buffer> {
  if (options.format === 'jsonl') {
    if (comparison) throw new RepriseError('bad-input', 'A comparison has no JSONL.');
    return yield* renderJsonl(
      services,
      key,
      options.redact || options.remove.length > 0 || options.shortenHome ? rewrite : null,
      job,
    );
  }
  const format = await formatFor(options);
  const { blocks, ...heading } = comparison
    ? comparisonDocument(services, key, other, options)
    : sessionDocument(services, key, options);
  // JSON escapes control characters itself. Elsewhere they go first, since one could sit inside a secret.
  const clean: Rewrite = options.format === 'json' ? rewrite : (text) => rewrite(withoutControls(text));
  let batch = format.start(rewriteStrings(heading, clean));
  let index = 0;
  for await (const [block, bytes] of blocks) {
    batch += await format.block(rewriteStrings(block, clean), index++);
    await job.advance(bytes);
    if (batch.length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = '';
  }
  yield batch + format.end;
}

/** Without a rewrite, the transcript byte for byte. With one, a damaged line is dropped, since it cannot be checked. */
async function* renderJsonl(
  { library }: Services,
  key: number,
  rewrite: Rewrite | null,
  job: Job,
): AsyncGenerator<string | Buffer> {
  const file = readRevisions(library, key)?.primary.file;
  for (const bytes of file ? readFileBytes(library, file) : []) {
    let text = '';
    if (rewrite)
      eachRecord(
        bytes,
        (record) => (text += isRequestLog(record) ? '' : `${JSON.stringify(rewriteStrings(record, rewrite))}\n`),
      );
    yield rewrite ? text : bytes;
    await job.advance(bytes.length);
  }
}

/** A name that is safe on every system, from a title that has had its secrets taken out. */
export function fileStem(title: string, rewrite: Rewrite): string {
  const words = rewrite(withoutControls(title))
    .replaceAll(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, NAME_LENGTH)
    .replaceAll(/^-|-$|\p{Surrogate}/gu, '');
  return words === '' || /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(words) ? 'session' : words;
}
