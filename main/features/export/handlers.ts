import type { FeatureHandlers } from '../../../contract/operations.ts';
import type { ExportRequest } from '../../../contract/operations/export.ts';
import { createJob } from '../../system/job.ts';
import { awaitImport } from '../import/await-import.ts';
import type { Services } from '../services.ts';
import { prepare } from './prepare.ts';
import { EXTENSIONS, fileStem, render } from './render.ts';
import { fileSaver } from './save-file.ts';
import { contentOf, copyExport, isFolderExport, saveFolder } from './save.ts';

const PREVIEW_CHARACTERS = 100_000;

export function exportHandlers(services: Services): FeatureHandlers<'export'> {
  const { desktop, sessions } = services;
  let running = new AbortController();
  let previewing = new AbortController();
  services.onClose(() => running.abort());

  async function run(request: ExportRequest, to: 'clipboard' | 'disk', signal: AbortSignal): Promise<string | null> {
    const { format, redact } = request.options;
    await awaitImport(services, request.sessions);
    signal.throwIfAborted();
    const total = request.sessions.reduce((sum, key) => sum + sessions.get(key).bytes, 1);
    const prepared = await prepare(services, request, createJob(signal));
    const job = createJob(signal, (bytes) =>
      services.emit({ type: 'export.progress', done: Math.min(1, bytes / total) }),
    );
    if (to === 'clipboard') return copyExport(services, request, prepared, job).then(() => 'clipboard');
    if (isFolderExport(request)) {
      const parent = await desktop.chooseFolder('Export into a new folder in');
      return parent && saveFolder(services, request, prepared, job, parent);
    }
    const title =
      request.sessions.length > 1
        ? request.comparison
          ? 'comparison'
          : 'sessions'
        : prepared.sessionOf(request.sessions[0] ?? 0).title;
    const path = await desktop.chooseSavePath(
      `${fileStem(title, prepared.rewrite)}${format === 'bundle' || !redact ? '-unredacted' : ''}.${EXTENSIONS[format]}`,
    );
    if (path !== null) await fileSaver(path, true)(contentOf(services, request, prepared, job));
    return path;
  }

  return {
    async 'export.preview'(request) {
      previewing.abort();
      const job = createJob((previewing = new AbortController()).signal);
      await awaitImport(services, request.sessions);
      const prepared = await prepare(services, request, job);
      let text = '';
      let isWhole = true;
      for await (const piece of request.options.format === 'bundle' ? [] : render(services, request, prepared, job)) {
        isWhole = text.length < PREVIEW_CHARACTERS;
        if (!isWhole) break;
        text += piece.toString();
      }
      const hint = (value: string): string =>
        value.length < 16 ? `${value.slice(0, 2)}…` : `${value.slice(0, 8)}…${value.slice(-3)}`;
      const secrets = [...prepared.secrets].map(([id, { kind, values }]) => ({
        id,
        kind,
        hint: hint(values[0] ?? ''),
      }));
      return { text, isWhole, secrets, hasImages: prepared.hasImages };
    },
    async 'export.run'({ to, ...request }) {
      const { signal } = (running = new AbortController());
      return run(request, to, signal).catch((error) => (signal.aborted ? null : Promise.reject(error)));
    },
    'export.cancel': () => running.abort(),
  };
}
