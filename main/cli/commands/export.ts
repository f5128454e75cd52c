import { resolve as resolvePath } from 'node:path';
import { isDirectory } from '../../system/repository.ts';
import { type Command, UsageError } from '../command.ts';
import { warn, write } from '../terminal.ts';

const FORMATS = ['text', 'markdown', 'html', 'json', 'jsonl', 'bundle'];
/** These copy whole files, so nothing can be left out of them. */
const WHOLE_FORMATS = ['jsonl', 'bundle'];
const NARROWING = ['turns', 'tools', 'no-thinking', 'no-subagents'];

export const exportCommand: Command = {
  usage: `REF… --format ${FORMATS.join('|')} [--out FILE] [--force] [--no-redact] [--tools none|summaries|everything] [--turns 1-3,7] [--no-thinking] [--no-subagents] [--all]`,
  summary: 'Write a session out, without its secrets; several, or --all, make one bundle or a folder inside --out',
  operands: [0, Infinity],
  options: {
    format: 'string',
    out: 'string',
    force: 'boolean',
    'no-redact': 'boolean',
    tools: 'string',
    turns: 'string',
    'no-thinking': 'boolean',
    'no-subagents': 'boolean',
    all: 'boolean',
  },
  async run({ services, resolve, operands, flag, option }) {
    const [{ parseExportOptions }, { createJob }, { prepare }, save, { fileSaver }] = await Promise.all([
      import('../../../contract/operations/export.ts'),
      import('../../system/job.ts'),
      import('../../features/export/prepare.ts'),
      import('../../features/export/save.ts'),
      import('../../features/export/save-file.ts'),
    ]);
    const format = option('format') ?? '';
    if (!FORMATS.includes(format)) throw new UsageError(`--format must be one of ${FORMATS.join(', ')}.`);
    if (flag('all') === operands.length > 0) throw new UsageError('name a session, or pass --all.');
    const narrowing = NARROWING.find((name) => flag(name) || option(name) !== undefined);
    if (narrowing && WHOLE_FORMATS.includes(format))
      throw new UsageError(`--${narrowing} does not apply to --format ${format}, which holds the whole session.`);
    if (option('turns')?.trim() === '') throw new UsageError('--turns names no turn.');
    const { data: options, error } = parseExportOptions({
      format,
      redact: !flag('no-redact'),
      tools: option('tools'),
      turns: option('turns'),
      thinking: !flag('no-thinking'),
      subagents: !flag('no-subagents'),
    });
    if (error) throw new UsageError(`--${error.issues[0]?.path.join()}: ${error.issues[0]?.message}`);
    const chosen = flag('all')
      ? services.sessions.list().filter(({ started }) => started)
      : await Promise.all(operands.map(resolve));
    const request = { sessions: chosen.map(({ key }) => key), comparison: false, options };
    const out = option('out');
    const isFolder = save.isFolderExport(request) || (flag('all') && format !== 'bundle');
    if (isFolder && (out === undefined || !isDirectory(resolvePath(out))))
      throw new UsageError('several sessions need --out, naming a folder that exists.');
    if (!isFolder && out?.endsWith('/')) throw new UsageError(`${out} is a folder. Name a file to write.`);
    const saveFile = isFolder || out === undefined ? null : fileSaver(resolvePath(out), flag('force'));
    if (format === 'bundle' && out === undefined && process.stdout.isTTY)
      throw new UsageError('a bundle is a zip file: pass --out, or redirect the output.');
    if (format === 'bundle') await warn('A bundle is not redacted: it holds any secrets that the sessions do.');

    const job = createJob();
    const prepared = await prepare(services, request, job);
    if (out === undefined) {
      for await (const piece of save.contentOf(services, request, prepared, job)) await write(process.stdout, piece);
      return 0;
    }
    const path = isFolder
      ? await save.saveFolder(services, request, prepared, job, resolvePath(out))
      : resolvePath(out);
    await saveFile?.(save.contentOf(services, request, prepared, job));
    return { json: { path, secretsRemoved: prepared.secrets.size }, text: () => '' };
  },
};
