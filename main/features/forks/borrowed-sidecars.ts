import { ancestorsOf } from '../../../contract/ancestors.ts';
import type { ArchivedFile } from '../../library/files.ts';
import type { Services } from '../services.ts';
import { inheritedSidecars } from './inherited-sidecars.ts';

/** The sidecars that a session shows and that belong to one of its ancestors. */
export function borrowedSidecars({ library, sessions }: Services, key: number): ArchivedFile[] {
  const line = ancestorsOf(sessions.get(key), ({ store, parentId }) =>
    parentId === null ? null : sessions.find(store, parentId),
  );
  return inheritedSidecars(
    library,
    key,
    line.slice(1).map((ancestor) => ancestor.key),
  );
}
