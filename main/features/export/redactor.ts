import type { ExportOptions } from '../../../contract/operations/export.ts';
import { escapePattern } from '../../../contract/words.ts';
import { withoutControls } from '../../system/plain-text.ts';
import { isOpaqueField } from './scan-session.ts';
import { matchesIn, type Secret } from './secret-patterns.ts';

const REDACTED = '[REDACTED]';
const SHORTEST_STUB = 4;
const LONGEST_STUB = 400;
/** Where a title, a summary or a branch's name was cut short. */
const CUT = /…| \(Branch(?: \d+)?\)/g;
const MAX_DEPTH = 500;
const STRUCTURAL = new Set(['kind', 'type', 'role', 'status', 'tone']);

export type Rewrite = (text: string) => string;

export function createRedactor(
  secrets: Map<string, Secret>,
  { keep, remove, shortenHome }: ExportOptions,
  homes: string[],
): Rewrite {
  const replacements = new Map<string, string>();
  const wanted: Secret[] = [
    ...[...secrets].filter(([id]) => !keep.includes(id)).map(([, secret]) => secret),
    { kind: '', values: remove.filter(Boolean) },
  ];
  for (const { values, context: [before, after] = ['', ''] } of wanted) {
    for (const value of values) {
      // The same value inside JSON, or inside a URL.
      for (const spelling of [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())])
        replacements.set(before + spelling + after, before + REDACTED + after);
    }
  }
  const literals = [...replacements.keys()].toSorted((a, b) => b.length - a.length);
  const secret = literals.length === 0 ? null : new RegExp(literals.map(escapePattern).join('|'), 'g');
  const home =
    shortenHome && homes.length > 0 ? new RegExp(`(?:${homes.map(escapePattern).join('|')})(?![\\w.-])`, 'g') : null;
  const redact: Rewrite = (text) =>
    secret
      ? withoutStubs(
          text.replaceAll(secret, (found) => replacements.get(found) ?? REDACTED),
          literals,
        )
      : text;
  return (text) => {
    let result = redact(text);
    // A colour code can sit inside a secret, as grep's does. Such a text gives up its colours.
    if (result.includes('\u001b')) {
      const plain = withoutControls(result);
      const redacted = redact(plain);
      if (redacted !== plain) result = redacted;
    }
    return home ? result.replaceAll(home, '~') : result;
  };
}

/** A text that was cut short can end in the first part of a secret. */
function withoutStubs(text: string, literals: string[]): string {
  let result = '';
  let from = 0;
  for (const { index } of matchesIn(text, CUT)) {
    const part = text.slice(from, index);
    const start = literals.reduce((first, literal) => Math.min(first, stubStart(part, literal)), Infinity);
    result += start === Infinity ? part : part.slice(0, start) + REDACTED;
    from = index;
  }
  return result + text.slice(from);
}

function stubStart(text: string, literal: string): number {
  if (literal.length <= SHORTEST_STUB) return Infinity;
  const head = literal.slice(0, SHORTEST_STUB);
  for (let at = text.indexOf(head, text.length - LONGEST_STUB); at !== -1; at = text.indexOf(head, at + 1))
    if (literal.startsWith(text.slice(at))) return at;
  return Infinity;
}

/** A copy of a JSON value with every string, and every name, rewritten. */
export function rewriteStrings<Value>(value: Value, rewrite: Rewrite): Value {
  const visit = (owner: object, name: string, child: unknown, depth: number): unknown => {
    if (typeof child === 'string')
      return isOpaqueField(owner, name, child) || (name === 'images' && child.startsWith('data:'))
        ? child
        : rewrite(child);
    if (typeof child !== 'object' || child === null) return child;
    if (depth > MAX_DEPTH) return REDACTED;
    if (Array.isArray(child)) return child.map((item) => visit(child, name, item, depth + 1));
    // A secret that happens to be a word must not rename the fields that the format is made of.
    return Object.fromEntries(
      Object.entries(child).map(([key, item]) => [
        /^[a-zA-Z_]+$/.test(key) ? key : rewrite(key),
        STRUCTURAL.has(key) && typeof item === 'string' && /^[a-z_-]+$/.test(item)
          ? item
          : visit(child, key, item, depth + 1),
      ]),
    );
  };
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only the contents of strings change
  return visit({}, '', value, 0) as Value;
}
