import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { connect } from '../../library/database.ts';
import { findDamage } from '../../library/recovery.ts';

function check(name: string, hasBlocks: boolean): string | null {
  const database = connect(join(String(workerData), name));
  try {
    return findDamage(database, hasBlocks);
  } finally {
    database.close();
  }
}

parentPort?.postMessage(check('archive.db', true) ?? check('index.db', false), []);
