import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';
import { newTranscript } from '../../../e2e/harness/transcripts.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { filesOfSession } from '../../library/files.ts';
import { findSessionKey } from '../../library/session-keys.ts';

const CHANGES = {
  append: ({ path, transcript }) => appendFileSync(path, transcript.turn('more').lines.slice(-2).join('')),
  tear: ({ path }) => appendFileSync(path, '{"torn":'),
  cut: ({ path }, number) => truncateSync(path, number % (statSync(path).size + 1)),
  replace: ({ path, transcript }) => renameSync(writeFile(`${path}.tmp`, transcript.text()), path),
  remove: ({ path }) => rmSync(path),
  copy: ({ path }, _, other) => other === path || cpSync(path, other),
  move(file, _, other) {
    mkdirSync(dirname(other), { recursive: true });
    renameSync(file.path, other);
    file.path = other;
  },
  rewriteUnseen({ path }, number) {
    const { atime, mtime } = statSync(path);
    writeFile(path, readFileSync(path, 'utf8').replace(/Don./, `Don${number % 10}`));
    utimesSync(path, atime, mtime);
  },
};

const step = fc.record({
  change: fc.constantFrom(...Object.values(CHANGES)),
  number: fc.nat(),
  scanned: fc.constantFrom('never', 'after', 'during'),
});

test('every state of a file that a scan saw is kept, whatever happens to it before or during one', async () => {
  const { scratch, services } = openReprise();
  const { library, importer } = services;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 25 }), async (steps) => {
      rmSync(join(scratch.store, 'projects'), { recursive: true, force: true });
      const transcript = newTranscript(scratch, { folder: '0' }).turn('start').save();
      const file = { transcript, path: transcript.path };
      const seen = [];
      for (const { change, number, scanned } of steps) {
        const scan = scanned === 'during' ? importer.catchUp() : null;
        for (let turns = scan ? number % 3 : 0; turns > 0; turns--) await new Promise(setImmediate);
        if (!existsSync(file.path)) writeFile(file.path, transcript.text());
        change(file, number, join(scratch.store, 'projects', String(number % 3), `${transcript.id}.jsonl`));
        await scan;
        if (scanned === 'never') continue;
        await importer.catchUp();
        if (existsSync(file.path)) seen.push(readFileSync(file.path));
      }
      const files = filesOfSession(library, findSessionKey(library, 1, transcript.id) ?? 0);
      const kept = files.map((each) => Buffer.concat([...readFileBytes(library, each)]));
      expect(seen.filter((bytes) => !kept.some((each) => each.subarray(0, bytes.length).equals(bytes)))).toEqual([]);
    }),
    { numRuns: 30 },
  );
});

test('a file that Reprise or a sync tool is still writing is not kept', async () => {
  const { scratch, keptPaths } = openReprise();
  const { sidecars } = newTranscript(scratch);
  for (const name of ['.1.partial', '.syncthing.a.txt.tmp'])
    for (const folder of [join(sidecars, 'tool-results'), join(scratch.store, 'plans')])
      writeFile(join(folder, name), 'half');
  expect(await keptPaths()).toEqual([]);
});
