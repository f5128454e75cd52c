import { RepriseError } from '../../../contract/errors.ts';
import type { ExportOptions, ExportRequest } from '../../../contract/operations/export.ts';
import { readFileBytes } from '../../library/blocks.ts';
import type { Job } from '../../system/job.ts';
import { withoutControls } from '../../system/plain-text.ts';
import { eachRecord } from '../../transcript/lines.ts';
import type { Services } from '../services.ts';
import { readRevisions } from '../sessions/revisions.ts';
import { comparisonDocument, sessionDocument } from './document.ts';
import type { Format } from './formats/format.ts';
import type { Prepared } from './prepare.ts';
import { type Rewrite, rewriteStrings } from './redactor.ts';
import { isRequestLog } from './scan-session.ts';
import { inShortRuns } from './short-runs.ts';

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
  { rewrite, extent, diffs, sessionOf }: Prepared,
  job: Job,
): AsyncGenerator<string | Buffer> {
  if (options.format === 'jsonl') {
    if (comparison) throw new RepriseError('bad-input', 'A comparison has no JSONL.');
    return yield* renderJsonl(
      services,
      key,
      extent,
      options.redact || options.remove.length > 0 || options.shortenHome ? rewrite : null,
      job,
    );
  }
  const format = await formatFor(options);
  const contents = { ...options, extent, diffs, sessionOf };
  const { blocks, ...heading } = comparison
    ? await comparisonDocument(services, key, other, contents)
    : await sessionDocument(services, key, contents);
  // JSON escapes control characters itself. Elsewhere they go first, since one could sit inside a secret.
  const clean: Rewrite = options.format === 'json' ? rewrite : (text) => rewrite(withoutControls(text));
  let batch = format.start(rewriteStrings(heading, clean));
  let index = 0;
  for (const [block, bytes] of blocks) {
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
  extent: Prepared['extent'],
  rewrite: Rewrite | null,
  job: Job,
): AsyncGenerator<string | Buffer> {
  const file = readRevisions(library, key)?.primary.file;
  const blocks = file ? readFileBytes(library, { id: file.id, size: Math.min(file.size, extent(file.id)) }) : [];
  for (const bytes of rewrite ? inShortRuns(blocks) : blocks) {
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
