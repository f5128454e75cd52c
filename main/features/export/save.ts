import { existsSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import type { ExportRequest } from '../../../contract/operations/export.ts';
import type { Job } from '../../system/job.ts';
import { withoutControls } from '../../system/plain-text.ts';
import { inTemporaryFolder } from '../../system/temporary.ts';
import { writeAtomically } from '../../system/write-file.ts';
import type { Services } from '../services.ts';
import { inStagingFolder } from '../staging.ts';
import { escapeHtml } from './formats/html-text.ts';
import type { Prepared } from './prepare.ts';
import { EXTENSIONS, fileStem, render } from './render.ts';

const MAX_CLIPBOARD_CHARACTERS = 20_000_000;
const MAX_PRINTED_CHARACTERS = 20_000_000;

/** What an export's file holds. */
export async function* contentOf(
  services: Services,
  request: ExportRequest,
  prepared: Prepared,
  job: Job,
): AsyncGenerator<string | Uint8Array> {
  const { format } = request.options;
  if (format === 'bundle')
    return yield* (await import('./write-bundle.ts')).bundleBytes(services, request.sessions, job);
  if (format !== 'pdf') return yield* render(services, request, prepared, job);
  const page = await gather(
    render(services, request, prepared, job),
    MAX_PRINTED_CHARACTERS,
    'a PDF. Choose fewer turns, or tool summaries',
  );
  yield await inStagingFolder(services.library, async (folder) => {
    await writeFile(join(folder, 'page.html'), page);
    return services.desktop.printPdf(join(folder, 'page.html'));
  });
}

async function gather(pieces: AsyncIterable<string | Buffer>, limit: number, purpose: string): Promise<string> {
  let text = '';
  for await (const piece of pieces) {
    text += piece.toString();
    if (text.length > limit)
      throw new RepriseError('too-large', `This is over ${limit / 1e6} million characters, too much for ${purpose}.`);
  }
  return text;
}

export async function copyExport(
  services: Services,
  request: ExportRequest,
  prepared: Prepared,
  job: Job,
): Promise<void> {
  const { format } = request.options;
  if (format === 'pdf' || format === 'bundle' || isFolderExport(request))
    throw new RepriseError('bad-input', 'This export can only be saved, not copied.');
  await services.desktop.copyText(
    await gather(
      render(services, request, prepared, job),
      MAX_CLIPBOARD_CHARACTERS,
      'the clipboard. Save it as a file',
    ),
  );
}

export const isFolderExport = ({ sessions, comparison, options }: ExportRequest): boolean =>
  sessions.length > 1 && !comparison && options.format !== 'bundle';

/** A file for each session and an index, in a new folder that appears only once it is complete. */
export async function saveFolder(
  services: Services,
  request: ExportRequest,
  prepared: Prepared,
  job: Job,
  parent: string,
): Promise<string> {
  const { format } = request.options;
  return inTemporaryFolder(join(parent, '.reprise-export-'), async (partial) => {
    const entries: { name: string; title: string; date: string }[] = [];
    for (const key of request.sessions) {
      const { title, lastActivity } = prepared.sessionOf(key);
      const name = `${entries.length + 1}-${fileStem(title, prepared.rewrite)}.${EXTENSIONS[format]}`;
      await writeAtomically(join(partial, name), contentOf(services, { ...request, sessions: [key] }, prepared, job), {
        replace: true,
      });
      entries.push({
        name,
        title: prepared.rewrite(withoutControls(title)).replaceAll(/\s+/g, ' '),
        date: new Date(lastActivity).toISOString().slice(0, 10),
      });
    }
    await writeFile(
      join(partial, format === 'markdown' ? 'index.md' : 'index.html'),
      await writeIndex(entries, format === 'markdown'),
    );
    let folder = join(parent, 'reprise-export');
    for (let number = 2; existsSync(folder); number++) folder = join(parent, `reprise-export-${number}`);
    await rename(partial, folder);
    return folder;
  });
}

async function writeIndex(
  entries: { name: string; title: string; date: string }[],
  asMarkdown: boolean,
): Promise<string> {
  if (asMarkdown) {
    const { escapeMarkdown } = await import('./formats/safe-markdown.ts');
    return `# Sessions\n\n${entries.map(({ name, title, date }) => `- ${date} [${escapeMarkdown(title)}](${encodeURIComponent(name)})\n`).join('')}`;
  }
  const { PAGE_END, pageStart } = await import('./formats/html.ts');
  return (
    pageStart('Sessions') +
    entries
      .map(
        ({ name, title, date }) =>
          `<p><span class="muted">${date}</span> <a href="${encodeURIComponent(name)}">${escapeHtml(title)}</a></p>\n`,
      )
      .join('') +
    PAGE_END
  );
}
