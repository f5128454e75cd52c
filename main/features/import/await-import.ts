import type { Services } from '../services.ts';

/**
 * For work that must see all of these sessions: their sidecars, plans and forks can come last in a long import.
 * If the import fails, its status says why, and what the library holds stays usable.
 */
export async function awaitImport({ importer, sessions }: Services, keys: number[]): Promise<void> {
  await importer.finish();
  if (keys.some((key) => !sessions.get(key).imported)) await importer.catchUp().catch(() => {});
}
