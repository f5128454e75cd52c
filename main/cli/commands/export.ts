import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { RepriseError } from '../../../contract/errors.ts';
import { readRevisions } from '../../features/sessions/revisions.ts';
import { readFileBytes } from '../../library/blocks.ts';
import { type Command, UsageError } from '../command.ts';
import { write } from '../terminal.ts';

export const exportCommand: Command = {
  usage: 'REF --format jsonl --no-redact [--out FILE]',
  summary: 'Write a transcript byte for byte',
  operands: [1, 1],
  options: { format: 'string', out: 'string', 'no-redact': 'boolean' },
  async run({ services: { library }, resolve, operands: [ref], flag, option }) {
    if (option('format') !== 'jsonl') throw new UsageError('--format must be jsonl.');
    if (!flag('no-redact')) throw new RepriseError('refused', 'A transcript can hold secrets: pass --no-redact.');
    const file = readRevisions(library, (await resolve(ref)).key)?.primary.file;
    const bytes = file ? readFileBytes(library, file) : [];
    const out = option('out');
    if (out === undefined) for (const block of bytes) await write(process.stdout, block);
    else await pipeline(bytes, createWriteStream(out, { flags: 'wx', mode: 0o600 }));
    return 0;
  },
};
