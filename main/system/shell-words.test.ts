import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCommand } from './shell-words.ts';

test('a POSIX shell gets back exactly the words that were quoted', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"$`\\!*?~#;&|<>(){}=\né-'.split('')) });
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (words) => {
      const command = formatCommand({ env: {}, argv: ['printf', String.raw`%s\0`, ...words] }, 'posix');
      expect(execFileSync('/bin/sh', ['-c', command], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
    }),
  );
});

test('PowerShell gets literal strings', () => {
  expect(
    formatCommand(
      {
        directory: String.raw`C:\it's $here’`,
        env: { STORE: 'plain', OTHER: undefined },
        argv: ['claude', '--resume', 'a b'],
      },
      'powershell',
    ),
  ).toBe(
    String.raw`Set-Location -LiteralPath 'C:\it''s $here’’' -ErrorAction Stop; $env:STORE = 'plain'; $env:OTHER = $null; & claude --resume 'a b'`,
  );
});
