import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useScratch } from '../harness/library.ts';
import { COMMAND_LINE, NODE, reprise, runProgram } from '../harness/programs.ts';
import { newTranscript } from '../harness/transcripts.ts';

function setUp() {
  const scratch = useScratch();
  const { id } = newTranscript(scratch).turn('public').turn('private').save();
  return {
    scratch,
    id,
    exportAs: (format: string, ...more: string[]) => reprise(scratch, ['export', id, '--format', format, ...more]),
    /** `"$@"` is the command. */
    shell: (line: string) => runProgram('/bin/sh', ['-c', line, 'sh', NODE, COMMAND_LINE], scratch.env, scratch.home),
  };
}

const refusal = (code: number, words: string) => ({ code, stdout: '', stderr: expect.stringContaining(words) });

test.for([
  ['jsonl', '--turns=1', 2, '--turns does not apply'],
  ['bundle', '--no-thinking', 2, '--no-thinking does not apply'],
  ['text', '--turns=', 2, 'names no turn'],
  ['text', '--turns=1,99', 1, 'no turn 99: its turns are 1 to 2'],
  ['text', '--turns=0', 1, 'no turn 0'],
  ['text', '--turns=2-1', 1, 'run backwards'],
  ['text', '--out=.', 1, 'is a folder'],
  ['text', '--out=/dev/null/below', 1, 'is not a folder'],
])('an export as %s with %s is refused', async ([format, option, code, words]) => {
  expect(await setUp().exportAs(format, option)).toMatchObject(refusal(code, words));
});

test('stale refuses a --dir that is not there', async () => {
  const { scratch, id } = setUp();
  expect(await reprise(scratch, ['stale', id, '--dir', 'typo'])).toMatchObject(refusal(1, 'typo is not a folder'));
});

test('a closed pipe neither stops a backup nor prints an error', async () => {
  const { scratch, shell } = setUp();
  const { stderr } = await shell('"$@" export --all --format bundle --out b.zip 2>&1 | true; "$@" --help | true');
  expect([existsSync(join(scratch.home, 'b.zip')), stderr]).toEqual([true, '']);
});

test('--out writes through a named pipe or a link, and leaves it in place', async () => {
  const { scratch, id, exportAs, shell } = setUp();
  const [pipe, link] = ['pipe', 'link'].map((name) => join(scratch.home, name));
  const piped = await shell(
    `mkfifo pipe; exec 3<>pipe; "$@" export ${id} --format text --out pipe --force; test -p pipe && grep -m1 private <&3`,
  );
  expect([piped.code, lstatSync(pipe).isFIFO()]).toEqual([0, true]);

  const target = scratch.write('target.txt', 'old');
  symlinkSync(target, link);
  await exportAs('text', '--out', link, '--force');
  expect(readFileSync(target, 'utf8')).toContain('private');
});
