import { createCipheriv } from 'node:crypto';
import * as fc from 'fast-check';
import type { TranscriptBuilder } from '../../main/transcript/builder.ts';

const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));

/** 60 KB that hardly compress, and are the same in every run. */
export const noise = () => stream.update(Buffer.alloc(30_000)).toString('hex');

const text = fc.oneof(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 30 }), fc.lorem({ maxCount: 12 }));

/** Things that happen in a session, as functions that write them. */
export const sessionSteps = fc.array(
  fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(text, text).map(([prompt, reply]) => (to: TranscriptBuilder) => [
        to.prompt(`? ${prompt}`),
        to.reply(`. ${reply}`),
      ]),
    },
    { weight: 2, arbitrary: text.map((output) => (to: TranscriptBuilder) => to.bash('make', output)) },
    text.map((name) => (to: TranscriptBuilder) => to.name(name)),
    text.map((summary) => (to: TranscriptBuilder) => to.compact(summary)),
    fc.nat().map((index) => (to: TranscriptBuilder) => {
      const replies = to.lines.filter((line) => line.includes('"type":"text"'));
      if (replies.length > 0) to.state.leaf = JSON.parse(replies[index % replies.length]).uuid;
    }),
    fc
      .constantFrom('{"torn":\n', '\n', '\0\0\0\n', '{"type":"from-the-future"}\n')
      .map((line) => (to: TranscriptBuilder) => to.lines.push(line)),
  ),
  { minLength: 1, maxLength: 25 },
);
