import type { ExportOptions } from '../../../contract/operations/export.ts';
import { escapePattern } from '../../../contract/words.ts';
import { withoutControls } from '../../system/plain-text.ts';
import { isOpaqueField, isPlainName } from './scan-session.ts';
import { isSecretName, matchesIn, type Secret } from './secret-patterns.ts';

const REDACTED = '[REDACTED]';
const SHORTEST_STUB = 4;
const LONGEST_STUB = 400;
/** Where a title, a summary, a spilled output's preview or a branch's name was cut short. */
const CUT = /…|(?<!\n)\n+\.\.\.| \(Branch(?: \d+)?\)/g;
const MAX_DEPTH = 500;
const STRUCTURAL = new Set(['kind', 'type', 'role', 'status', 'tone']);

export type Rewrite = (text: string) => string;

interface Span {
  from: number;
  to: number;
  replacement: string;
}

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
      for (const spelling of spellingsOf(value)) replacements.set(before + spelling + after, before + REDACTED + after);
    }
  }
  const literals = [...replacements.keys()].toSorted((a, b) => b.length - a.length);
  const secret = new RegExp(literals.map(escapePattern).join('|'), 'g');
  const home =
    shortenHome && homes.length > 0 ? new RegExp(`(?:${homes.map(escapePattern).join('|')})(?![\\w.-])`, 'g') : null;

  // Both kinds are found in the text as it came, since taking out one can hide the other.
  function redact(text: string): string {
    const wholes = Array.from(matchesIn(text, secret), ({ index, 0: found }): Span => ({
      from: index,
      to: index + found.length,
      replacement: replacements.get(found) ?? REDACTED,
    }));
    return replaceSpans(text, [...wholes, ...stubsIn(text, literals)]);
  }

  /** A colour code can sit inside a secret, as grep's does, and UTF-16 puts NULs there. Such a text gives them up. */
  function redactThroughControls(text: string): string {
    const [redacted, plain] = [redact(text), withoutControls(text)];
    if (plain === text) return redacted;
    const redactedPlain = redact(plain);
    return withoutControls(redacted) === redactedPlain ? redacted : redactedPlain;
  }

  return (text) => {
    const result = literals.length === 0 ? text : redactThroughControls(text);
    return home ? result.replaceAll(home, '~') : result;
  };
}

/** As it is, inside JSON, inside a URL, inside Markdown, and without its control characters. */
function spellingsOf(value: string): string[] {
  const plain = withoutControls(value);
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    value.replaceAll(/[_*]/g, '\\$&'),
    plain.length < SHORTEST_STUB ? value : plain,
  ];
}

/** A span that starts inside another is swallowed by it. */
function replaceSpans(text: string, spans: Span[]): string {
  let result = '';
  let done = 0;
  for (const { from, to, replacement } of spans.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    if (from >= done) result += text.slice(done, from) + replacement;
    done = Math.max(done, to);
  }
  return result + text.slice(done);
}

/** A text that was cut short can end in the first part of a secret. */
function stubsIn(text: string, literals: string[]): Span[] {
  return [...matchesIn(text, CUT)].flatMap(({ index }) => {
    const offset = Math.max(0, index - LONGEST_STUB);
    const part = text.slice(offset, index);
    const start = literals.reduce((first, literal) => Math.min(first, stubStart(part, literal)), Infinity);
    return start === Infinity ? [] : { from: offset + start, to: index, replacement: REDACTED };
  });
}

function stubStart(text: string, literal: string): number {
  if (literal.length <= SHORTEST_STUB) return Infinity;
  const head = literal.slice(0, SHORTEST_STUB);
  for (let at = text.indexOf(head); at !== -1; at = text.indexOf(head, at + 1))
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
    if (typeof child === 'number' && isSecretName(name) && rewrite(String(child)) !== String(child)) return REDACTED;
    if (typeof child !== 'object' || child === null) return child;
    if (depth > MAX_DEPTH) return REDACTED;
    if (Array.isArray(child)) return child.map((item) => visit(child, name, item, depth + 1));
    // A secret that happens to be a word must not rename the fields that the format is made of.
    return Object.fromEntries(
      Object.entries(child).map(([key, item]) => [
        isPlainName(key) ? key : rewrite(key),
        STRUCTURAL.has(key) && typeof item === 'string' && /^[a-z_-]+$/.test(item)
          ? item
          : visit(child, key, item, depth + 1),
      ]),
    );
  };
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only the contents of strings change
  return visit({}, '', value, 0) as Value;
}
