import { messageOf, RepriseError } from '../../contract/errors.ts';
import type { Call } from '../../contract/operations.ts';
import type { Session } from '../../contract/views/session.ts';
import { createImporter } from '../features/import/importer.ts';
import { NO_DESKTOP } from '../features/no-desktop.ts';
import { createCall } from '../features/operations.ts';
import { openServices } from '../features/services.ts';
import { isDamage, requestCheck } from '../library/damage.ts';
import { libraryFolder } from '../library/library.ts';
import { libraryHome } from '../system/locations.ts';
import { removeTemporariesOnSignals } from '../system/temporary.ts';
import type { Invocation, LibraryCommand, Report } from './command.ts';
import { warn } from './terminal.ts';

/** Opens the library, catches up with the store and runs the command. If that meets damage, it is repaired and run again. */
export async function runWithLibrary(command: LibraryCommand, invocation: Invocation): Promise<Report | number> {
  removeTemporariesOnSignals();
  try {
    return await runOnce(command, invocation);
  } catch (error) {
    if (!isDamage(error)) throw error;
    requestCheck(libraryFolder(libraryHome(process.env)));
    await warn('The library is damaged. Repairing it…');
    return runOnce(command, invocation).catch((again) => {
      throw isDamage(again)
        ? new RepriseError(
            'failed',
            'The library cannot be repaired while it is in use. Quit Reprise, and run `reprise doctor`.',
          )
        : again;
    });
  }
}

async function runOnce(command: LibraryCommand, invocation: Invocation): Promise<Report | number> {
  const services = openServices(process.env, NO_DESKTOP, (library, onStatus) => createImporter(library, { onStatus }));
  try {
    const call = createCall(services);
    const stopProgress = services.onEvent((event) => {
      if (event.type !== 'import.status' || !process.stderr.isTTY) return;
      const { phase, doneBytes, totalBytes } = event.status;
      const progress = phase === 'importing' ? `Importing… ${Math.floor((100 * doneBytes) / totalBytes)}%` : '';
      process.stderr.write(`\r\u001b[K${progress}`);
    });
    // What the library already holds stays usable when the store cannot be read or the disk is full.
    const problems = await call('import.catchUp', {}).then(
      async () => (await call('import.overview', {})).status.problems,
      (error) => [messageOf(error)],
    );
    stopProgress();
    for (const problem of problems) await warn(problem);
    return await command.run({ ...invocation, call, services, resolve: (ref) => resolveOne(call, ref ?? '') });
  } finally {
    await services.close();
  }
}

async function resolveOne(call: Call, ref: string): Promise<Session> {
  const matches = ref === '' ? [] : await call('sessions.resolve', { ref });
  const [session] = matches;
  if (session === undefined) throw new RepriseError('not-found', `No session has the id, name or title "${ref}".`);
  if (matches.length === 1) return session;
  const candidates = matches.map(({ id, title, cwd }) => `  ${id}  ${title}  ${cwd ?? ''}`);
  throw new RepriseError('ambiguous', [`"${ref}" matches ${matches.length} sessions:`, ...candidates].join('\n'));
}
