import { isUtf8 } from 'node:buffer';
import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { RepriseError } from '../../../contract/errors.ts';
import { isBrokenLink, writeAtomically } from '../../system/write-file.ts';
import { isObject, type JsonObject, parseJson } from '../../transcript/json.ts';

const STRING_OR_NUMBER = /("(?:[^"\\]|\\.)*")(\s*:)?|[-\d][-+.\deE]*/g;

export const refusal = (path: string, cause: string): RepriseError =>
  new RepriseError('bad-settings', `${path} ${cause}, so it was left as it is.`);

/** Keeps the file's indentation unit, line endings, byte order mark, mode and any link to it. Refuses to lose content. */
export async function updateSettings(named: string, update: (settings: JsonObject) => JsonObject): Promise<void> {
  if (isBrokenLink(named)) throw refusal(named, 'is a link to nothing');
  const exists = existsSync(named);
  const path = exists ? realpathSync(named) : named;
  const bytes = exists ? readFileSync(path) : Buffer.alloc(0);
  if (!isUtf8(bytes)) throw refusal(named, 'is not valid UTF-8');
  const text = bytes.toString();
  const settings = parseJson(text.trim() || '{}');
  if (!isObject(settings)) throw refusal(named, 'is not a valid JSON object');
  const loss = lossInRewriting(text, JSON.stringify(settings));
  if (loss !== null) throw refusal(named, loss);

  const json = JSON.stringify(update(settings), null, /^[ \t]+/m.exec(text)?.[0] ?? 2);
  const body = text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
  const whole = text.trim() === '' ? `${body}\n` : text.replace(text.trim(), () => body);
  const mode = exists ? statSync(path).mode : null;
  await writeAtomically(path, whole, { replace: true });
  // A mode given at creation would be cut by the umask.
  if (mode !== null && mode !== statSync(path).mode) chmodSync(path, mode);
}

/** Parsing keeps only the last of a repeated key, and rounds long numbers. */
function lossInRewriting(text: string, rewritten: string): string | null {
  const tokens = (json: string): RegExpExecArray[] => [...json.matchAll(STRING_OR_NUMBER)];
  const keyCount = (json: string): number => tokens(json).filter(([, , colon]) => colon).length;
  if (keyCount(text) !== keyCount(rewritten)) return 'has the same key twice in one object';
  const digits = (number: string): string => number.replaceAll(/e.*|\D/gi, '').replaceAll(/^0+|0+$/g, '');
  const rounded = tokens(text).find(([token, string]) => !string && digits(token) !== digits(`${Number(token)}`));
  return rounded ? `has a number that rewriting would round (${rounded[0]})` : null;
}
