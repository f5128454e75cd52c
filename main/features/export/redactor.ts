import type { ExportOptions } from '../../../contract/operations/export.ts';
import { escapePattern } from '../../../contract/words.ts';
import { isOpaqueField } from './scan-session.ts';
import type { Secret } from './secret-patterns.ts';

const REDACTED = '[REDACTED]';
const SHORTEST_STUB = 4;
const MAX_DEPTH = 500;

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
  return (text) => {
    const redacted = secret
      ? withoutStub(
          text.replaceAll(secret, (found) => replacements.get(found) ?? REDACTED),
          literals,
        )
      : text;
    return home ? redacted.replaceAll(home, '~') : redacted;
  };
}

/** A title or summary that was cut short can end in the first part of a secret. */
function withoutStub(text: string, literals: string[]): string {
  if (!text.endsWith('…')) return text;
  for (let start = Math.max(0, text.length - 400); start < text.length - SHORTEST_STUB; start++) {
    const stub = text.slice(start, -1);
    if (literals.some((literal) => literal.startsWith(stub))) return `${text.slice(0, start)}${REDACTED}…`;
  }
  return text;
}

/** A copy of a JSON value with every string, and every name, rewritten. */
export function rewriteStrings<Value>(value: Value, rewrite: Rewrite): Value {
  const visit = (name: string, child: unknown, depth: number): unknown => {
    if (typeof child === 'string')
      return isOpaqueField(name, child) || (name === 'images' && child.startsWith('data:')) ? child : rewrite(child);
    if (typeof child !== 'object' || child === null) return child;
    if (depth > MAX_DEPTH) return REDACTED;
    if (Array.isArray(child)) return child.map((item) => visit(name, item, depth + 1));
    // A secret that happens to be a word must not rename the fields that the format is made of.
    return Object.fromEntries(
      Object.entries(child).map(([key, item]) => [
        /^[a-zA-Z_]+$/.test(key) ? key : rewrite(key),
        STRUCTURAL.has(key) && typeof item === 'string' && /^[a-z_-]+$/.test(item) ? item : visit(key, item, depth + 1),
      ]),
    );
  };
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only the contents of strings change
  return visit('', value, 0) as Value;
}

const STRUCTURAL = new Set(['kind', 'type', 'role', 'status', 'tone']);
