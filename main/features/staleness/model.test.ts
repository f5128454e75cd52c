import { writeFileSync } from 'node:fs';
import { structuredPatch } from 'diff';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudePrint } from '../../../e2e/harness/claude.ts';
import { openWithClaude } from '../../../e2e/harness/driving.ts';
import { useScratch } from '../../../e2e/harness/library.ts';
import { createTranscriptBuilder } from '../../transcript/builder.ts';
import { readTranscript } from '../../transcript/read-transcript.ts';
import { createFileChecker } from './check-file.ts';
import { reportStaleness } from './report.ts';
import { findSeenFiles } from './seen-files.ts';

const place = { at: fc.nat(40), length: fc.integer({ min: 1, max: 4 }), count: fc.nat(3) };
const step = (...kinds) => fc.record({ kind: fc.constantFrom(...kinds), ...place });

/**
 * The model: a file is a list of lines, each written once. Claude knows some of them, and the file is stale when a
 * known line is gone or two lines that it saw together have been parted.
 */
function createModel(path, padding) {
  let made = 0;
  const newLines = (count) => Array.from({ length: count }, () => `\tline <${made++}>${padding}`);
  const model = {
    lines: newLines(12),
    /** Runs of lines that Claude takes to be adjacent. A whole file has a mark at each end. */
    known: [],
    text: () => `${model.lines.join('\n')}\n`,
    save: (ending = '\n') => writeFileSync(path, model.text().replaceAll('\n', ending)),
    isStale: () => model.known.some((run) => !['^', ...model.lines, '$'].join('\n').includes(run.join('\n'))),
    readWhole: () => (model.known = [['^', ...model.lines, '$']]),
    slice({ at, length }) {
      const start = at % model.lines.length;
      return { start, lines: model.lines.slice(start, start + length) };
    },
    splice(where) {
      const { start, lines: removed } = model.slice(where);
      const added = newLines(removed.length === model.lines.length ? 1 : where.count);
      model.lines = model.lines.toSpliced(start, removed.length, ...added);
      return { removed, added };
    },
    edit(where) {
      const { removed, added } = model.splice(where);
      model.known = model.known.flatMap((run) => {
        const from = run.indexOf(removed[0]);
        return from !== -1 && run.includes(removed.at(-1))
          ? [run.toSpliced(from, removed.length, ...added)]
          : [run.filter((line) => !removed.includes(line))];
      });
      model.known.push(added);
      return { old_string: removed.join('\n'), new_string: added.join('\n') };
    },
  };
  model.save();
  return model;
}

/** Looking at part of a stale file mends some beliefs and not others, which the unit tests cover case by case. */
const isPlayable = (model, { kind }) => !model.isStale() || (kind !== 'range' && kind !== 'edit');

test('random reads, edits, compactions and outside changes raise no false alarm and miss nothing', async () => {
  const scratch = useScratch();
  const path = scratch.write('file.txt', '');
  const steps = fc.array(
    step('read', 'range', 'range', 'edit', 'edit', 'write', 'outside', 'touch', 'compact', 'failed'),
    { maxLength: 10 },
  );
  await fc.assert(
    fc.asyncProperty(steps, fc.boolean(), async (moves, isLarge) => {
      const model = createModel(path, isLarge ? ' '.repeat(2000).concat(';') : '');
      const session = createTranscriptBuilder({ id: 'one', cwd: scratch.project });
      session.prompt('go');
      for (const move of moves) {
        if (!isPlayable(model, move)) continue;
        const before = model.text();
        if (move.kind === 'read' || move.kind === 'write') {
          model.readWhole();
          session[move.kind](path, before);
        } else if (move.kind === 'range') {
          const { start, lines } = model.slice(move);
          model.known.push(lines);
          session.read(path, before, { offset: start + 1, limit: lines.length });
        } else if (move.kind === 'edit') {
          const input = model.edit(move);
          const patch = structuredPatch(
            '',
            '',
            before.replaceAll('\t', '  '),
            model.text().replaceAll('\t', '  '),
            '',
            '',
            { context: 3 },
          ).hunks;
          session.tool('Edit', { file_path: path, ...input }, 'ok', {
            oldString: input.old_string,
            newString: input.new_string,
            structuredPatch: patch,
            originalFile: isLarge ? null : before,
          });
        } else if (move.kind === 'compact') {
          model.known = [];
          session.compact('summary');
        } else if (move.kind === 'failed')
          session.result(session.call('Write', { file_path: path, content: 'no' }), 'Denied', 'Error', true);
        else if (move.kind === 'outside') model.splice(move);
        model.save(move.kind === 'touch' ? '\r\n' : '\n');

        const { conversation } = readTranscript(Buffer.from(session.text()));
        const whereabouts = { recorded: scratch.project, now: scratch.project, home: scratch.home };
        const { files } = await reportStaleness(
          createFileChecker(),
          { conversation, whereabouts, confined: false, gitEnv: null },
          await findSeenFiles(conversation, whereabouts, true),
        );
        expect(files.some(({ warns }) => warns)).toBe(model.isStale());
      }
    }),
    { numRuns: 1500 },
  );
});

test('the same holds for what the real CLI reads and edits', async () => {
  const { scratch, api, call, session } = await openWithClaude();
  const plans = await fc.sample(
    fc.tuple(
      fc.array(step('read', 'range', 'edit', 'edit'), { minLength: 2, maxLength: 4 }),
      fc.option(step('outside'), { freq: 2 }),
    ),
    { numRuns: 12 },
  );
  const files = plans.map(([moves, outside], index) => {
    const file_path = scratch.write(`file-${index}.txt`, '');
    const model = createModel(file_path, index % 3 === 0 ? 'x'.repeat(1000) : '');
    const calls = moves.map((move) => {
      if (move.kind === 'edit') return { tool: 'Edit', input: { file_path, ...model.edit(move) } };
      const { start, lines } = model.slice(move);
      if (move.kind === 'read') model.readWhole();
      else model.known.push(lines);
      return {
        tool: 'Read',
        input: { file_path, ...(move.kind === 'range' && { offset: start + 1, limit: lines.length }) },
      };
    });
    return { file_path, model, calls, outside };
  });
  api.on('play', ...files.flatMap(({ calls }) => calls));
  const { key } = await session(await claudePrint(scratch, 'play'));
  const warnings = async () =>
    (await call('staleness.check', { session: key })).files.filter(({ warns }) => warns).map(({ path }) => path);
  expect(await warnings()).toEqual([]);

  for (const { model, outside } of files.filter((file) => file.outside)) {
    model.splice(outside);
    model.save();
  }
  const stale = files.filter(({ model }) => model.isStale()).map(({ file_path }) => file_path);
  expect(stale).not.toEqual([]);
  expect(await warnings()).toEqual(stale);
});
