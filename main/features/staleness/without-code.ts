const LEFT_OUT = '[code left out]';
/** A fence that starts a line, in any lists and quotes, or that ends a line of prose. */
const OPENING = /^((?:[\s>]|[-*+]\s|\d+[.)]\s)*)(`{3,}(?=[^`]*$)|~{3,})|^(.*?[^`])(`{3,})[\w+-]*\s*$/;
const CLOSING = /^([\s>]*)(`{3,}|~{3,})\s*$/;
const ON_ONE_LINE = /(?<!`)(`{3,})[^`].*?\1/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;

/** Markdown without its code blocks. Unlike a parser, it keeps a fence open over lines that are indented too little. */
export function withoutCode(markdown: string): string {
  const kept: string[] = [];
  let fence: { marks: string; column: number } | null = null;
  let inList = false;
  let inIndentedCode = false;
  for (const line of markdown.split(/\r?\n/)) {
    if (fence) {
      const [, margin = '', marks = ''] = CLOSING.exec(line) ?? [];
      // A shorter or deeper fence belongs to the quoted text.
      if (marks.startsWith(fence.marks) && margin.length < fence.column + 4) fence = null;
      continue;
    }
    const prose = line.replaceAll(ON_ONE_LINE, LEFT_OUT);
    const opening = OPENING.exec(prose);
    const wasIndentedCode: boolean = inIndentedCode;
    if (line.trim() !== '') {
      inIndentedCode = !opening && !inList && INDENTED.test(line) && (wasIndentedCode || !kept.at(-1)?.trim());
      if (!inIndentedCode) inList = LIST_ITEM.test(line) || (inList && /^\s/.test(line));
    }
    if (opening) {
      const lead = opening[1] ?? opening[3] ?? '';
      fence = { marks: opening[2] ?? opening[4] ?? '', column: lead.length };
      kept.push(lead + LEFT_OUT);
    } else if (!inIndentedCode) kept.push(prose);
    else if (!wasIndentedCode) kept.push(LEFT_OUT);
  }
  return kept.join('\n');
}
