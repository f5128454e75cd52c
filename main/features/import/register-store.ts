import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Library } from '../../library/library.ts';
import { addStore, listStores } from '../../library/stores.ts';

/** Starts watching a store. Another spelling of a known one, or a link to it, is the same store. */
export function registerStore(library: Library, path: string): number {
  const target = realLocation(path);
  const known = listStores(library).find((store) => realLocation(store.path) === target);
  if (!known?.watched) addStore(library, known?.path ?? resolve(path), true);
  return known?.id ?? registerStore(library, path);
}

function realLocation(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}
