import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

const MAX_PASSES = 4;
/** Parsing takes far more than linear time on some texts. */
const MAX_PARSED_CHARACTERS = 100_000;
const SIMPLE_FENCE = /^```\w*\n(?:(?! *```).*\n)*```$/gm;
const END = '\n\nend';

const isParsable = (text: string): boolean =>
  text.length <= MAX_PARSED_CHARACTERS && !/^[\s>]{200}|(?:[>*+-] ?){200}|\[{200}/m.test(text);

/** A fence longer than any run of backticks inside it. */
export function fenced(text: string, language = ''): string {
  const fence = '`'.repeat((text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${/^[\w+-]{1,12}$/.test(language) ? language : ''}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Text that shows as it was typed. */
export function escapeMarkdown(text: string): string {
  return text
    .replaceAll(/[\\`*_[\]<>&|~$#]/g, '\\$&')
    .replaceAll(
      /^(\s*)(?:([-+=])|(\d+)([.)]))/gm,
      (_, space, mark, number = '', dot) => `${space}${number}\\${mark ?? dot}`,
    );
}

/** Claude's own Markdown, with raw HTML, images and odd links turned into text, and no fence left open. */
export function containMarkdown(text: string): string {
  // The first test rules out HTML, which could hide the start of a fence from the second.
  if (!/<|\][(:]/.test(text) && !/```|~~~/.test(text.replaceAll(SIMPLE_FENCE, ''))) return text;
  let current = text;
  // Escaping HTML changes how what follows is read, so it is read again until nothing is left.
  for (let pass = 0; pass < MAX_PASSES && isParsable(current); pass++) {
    const tree = fromMarkdown(current + END, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
    const offsets = [...new Set(offsetsToEscape(tree, current))].toSorted((a, b) => a - b);
    const last = tree.children.at(-1);
    if (offsets.length > 0)
      current = [0, ...offsets].map((from, index) => current.slice(from, offsets[index])).join('\\');
    else if (last?.type === 'code')
      current += `\n${/`{3,}|~{3,}/.exec(current.slice(last.position?.start.offset))?.[0]}`;
    else return current;
  }
  return fenced(text);
}

function offsetsToEscape(node: Nodes, text: string): number[] {
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  if (node.type === 'html')
    return Array.from(
      text.slice(start, end).matchAll(/(?<!\\)(?:\\\\)*</g),
      (match) => start + match.index + match[0].length - 1,
    );
  const isOddLink =
    (node.type === 'link' || node.type === 'definition') &&
    /^\s*[a-z][\w+.-]*:/i.test(node.url) &&
    !/^(https?|mailto):/i.test(node.url);
  const own = node.type === 'image' || node.type === 'imageReference' ? [start + 1] : isOddLink ? [start] : [];
  return [...own, ...('children' in node ? node.children.flatMap((child) => offsetsToEscape(child, text)) : [])];
}
