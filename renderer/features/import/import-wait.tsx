import { useOverview } from './store.ts';

/** Says why an answer that needs the whole library has not come. */
export function ImportWait() {
  const isImporting = useOverview((overview) => overview?.status.phase === 'importing');
  return isImporting && <p className="muted">This waits for the import to finish.</p>;
}
