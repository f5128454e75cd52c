import type { Hunk } from '../../contract/views/conversation.ts';
import type { Conversation } from './conversation.ts';
import { type Entry, Flag } from './entry.ts';
import { asArray, asNumber, asObject, asString, type JsonObject, parseJson } from './json.ts';
import { EDITING_TOOLS, hunksOf, spillName, type ToolExchange, toolExchange } from './tools.ts';

export interface Replacement {
  oldString: string;
  newString: string;
  all: boolean;
}

/** How a whole file was shown: as it is, without the space around it, as instructions, or as notebook cells. */
export type Form = 'exact' | 'trimmed' | 'instructions' | 'notebook';

/** What one line of a transcript showed Claude of one file. Texts have LF endings and no byte order mark. */
export type Sighting =
  /** `before` is what a Write replaced: empty if it created the file. */
  | { kind: 'whole'; form: Form; text: string; before?: string | null }
  /** `isCut` says that the text is only the start of one long line. */
  | { kind: 'lines'; text: string; start: number; totalLines: number | null; isCut?: boolean }
  | { kind: 'edit'; replacements: Replacement[]; before: string | null; patch: Hunk[] | null }
  /** A large image is resized, and then `base64` is not the file's bytes. */
  | { kind: 'image'; base64: string; size: number | null }
  | { kind: 'opaque' };

const FILE_ATTACHMENTS = new Set(['file', 'already_read_file', 'nested_memory', 'edited_text_file']);
const NUMBERED_LINE = /^ *(\d+)(?:[\t→](.*))?$/s;
const DEFAULT_READ_LINES = 2000;
/** The CLI cuts within a line only when that line fills a read by itself, which a shorter one cannot. */
const LONG_LINE = 1000;

/** The CLI drops one CR from the end of each line, even the last. Dropping them all makes its copy and the disk agree. */
export function normalise(text: string): string {
  return withLineFeeds(text, /(?<!\r)\r+(?=\n|$)/g);
}

/** A CR that ends a piece of a file need not end a line. */
const normalisePiece = (text: string): string => withLineFeeds(text, /(?<!\r)\r+(?=\n)/g);

function withLineFeeds(text: string, strayReturns: RegExp): string {
  const bare = text.replace(/^\uFEFF/, '');
  return bare.includes('\r') ? bare.replaceAll(strayReturns, '') : bare;
}

/** The paths, as recorded, of the files that an entry shows. Parses its line only for instructions. */
export function pathsShownBy(conversation: Conversation, entry: Entry): string[] {
  if (entry.kind === 'attachment') {
    if (entry.label === 'instructions')
      return instructionFiles(conversation, entry).flatMap(({ path }) => asString(path) ?? []);
    return entry.path !== '' && FILE_ATTACHMENTS.has(entry.label) ? [entry.path] : [];
  }
  if (entry.kind !== 'tool_use' || entry.path === '') return [];
  const result = conversation.partner(entry);
  const showsFile = entry.label === 'Read' || entry.label === 'Bash' || EDITING_TOOLS.has(entry.label);
  return showsFile && result && !(result.flags & Flag.error) ? [entry.path] : [];
}

export function sightingsIn(conversation: Conversation, entry: Entry, path: string): Sighting[] {
  if (entry.kind === 'tool_use') return toolSightings(toolExchange(conversation, entry));
  const { content, snippet } = asObject(conversation.record(entry).attachment);
  switch (entry.label) {
    case 'instructions':
      return memory(instructionFiles(conversation, entry).find((file) => file.path === path));
    case 'nested_memory':
      return memory(content);
    case 'edited_text_file':
      return numberedRuns(asString(snippet) ?? '');
    default:
      return readSightings(asObject(content));
  }
}

function instructionFiles(conversation: Conversation, entry: Entry): JsonObject[] {
  return asArray(asObject(conversation.record(entry).attachment).files).map(asObject);
}

function memory(file: unknown): Sighting[] {
  const { rawContent, content } = asObject(file);
  return typeof rawContent === 'string' ? whole('trimmed', rawContent) : whole('instructions', content);
}

function whole(form: Form, text: unknown): Sighting[] {
  return typeof text === 'string' ? [{ kind: 'whole', form, text: normalise(text) }] : [{ kind: 'opaque' }];
}

function toolSightings(exchange: ToolExchange): Sighting[] {
  const { call, result } = exchange;
  if (!call || !result) return [];
  const detail = asObject(result.detail);
  switch (call.name) {
    case 'Read':
      return result.detail === undefined ? printedRead(call.input, result) : readSightings(detail);
    case 'Write':
      return whole('exact', detail.content ?? call.input.content).map((written) => ({
        ...written,
        before: detail.type === 'create' ? '' : asString(detail.originalFile),
      }));
    case 'NotebookEdit':
      return whole('notebook', typeof detail.updated_file === 'string' ? notebookText(detail.updated_file) : null);
    case 'Bash': {
      const isPartial =
        spillName(exchange) !== null ||
        detail.interrupted === true ||
        /\[\d+ (lines|characters) truncated\]/.test(result.text);
      return isPartial || detail.backgroundTaskId !== undefined
        ? [{ kind: 'opaque' }]
        : whole('trimmed', detail.stdout ?? result.text);
    }
    default: {
      const patch = asArray(detail.structuredPatch).length > 0 ? hunksOf(exchange) : null;
      const edits = call.name === 'Edit' ? [call.input] : asArray(detail.edits ?? call.input.edits).map(asObject);
      const before = asString(detail.originalFile) ?? asString(detail.originalFileContents);
      const replacements = edits.map((edit) => replacementOf(edit, detail, patch));
      return [{ kind: 'edit', replacements, before: before && normalise(before), patch }];
    }
  }
}

function replacementOf(input: JsonObject, detail: JsonObject, patch: Hunk[] | null): Replacement {
  const oldString = normalisePiece(asString(detail.oldString) ?? asString(input.old_string) ?? '');
  const newString = normalisePiece(asString(detail.newString) ?? asString(input.new_string) ?? '');
  return {
    oldString,
    newString: /[‘’“”]/.test(oldString) ? withWrittenQuotes(newString, patch) : newString,
    all: (detail.replaceAll ?? input.replace_all) === true,
  };
}

/** Where the old text has curly quotes the CLI curls those of the new, which only its patch shows. */
function withWrittenQuotes(text: string, patch: Hunk[] | null): string {
  const straight = (line: string): string => line.replaceAll(/[‘’]/g, "'").replaceAll(/[“”]/g, '"');
  const written = (patch ?? []).flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('-'));
  const candidates = written.toSorted((a, b) => Number(b.startsWith('+')) - Number(a.startsWith('+')));
  return text.replaceAll(/\S(?:.*\S)?/g, (part) => {
    const line = candidates.find((each) => straight(each).includes(straight(part)));
    const at = line === undefined ? 0 : straight(line).indexOf(straight(part));
    return line?.slice(at, at + part.length) ?? part;
  });
}

function readSightings({ type, file: described }: JsonObject): Sighting[] {
  const file = asObject(described);
  if (type === 'file_unchanged') return [];
  if (type === 'image')
    return [{ kind: 'image', base64: asString(file.base64) ?? '', size: asNumber(file.originalSize) }];
  if (type === 'notebook') return whole('notebook', cellsText(asArray(file.cells)));
  if (typeof file.content !== 'string') return [{ kind: 'opaque' }];
  const start = Math.max(1, asNumber(file.startLine) ?? 1);
  if (start === 1 && file.numLines === file.totalLines && file.truncatedByTokenCap !== true)
    return whole('exact', file.content);
  const isCut = file.truncatedByTokenCap === true && file.numLines === 1 && file.content.length > LONG_LINE;
  return [{ kind: 'lines', text: normalise(file.content), start, totalLines: asNumber(file.totalLines), isCut }];
}

/** A subagent's Read often has no structured copy, only the numbered text that the model got. */
function printedRead(input: JsonObject, { text, images }: NonNullable<ToolExchange['result']>): Sighting[] {
  const [image] = images;
  if (image) return [{ kind: 'image', base64: image.slice(image.indexOf(',') + 1), size: null }];
  const [run] = numberedRuns(text);
  if (run === undefined) return [{ kind: 'opaque' }];
  const lines = run.text.split('\n').length;
  const isWhole =
    run.start === 1 &&
    lines < (asNumber(input.limit) ?? DEFAULT_READ_LINES) &&
    lines === text.trimEnd().split('\n').length;
  return isWhole ? whole('trimmed', run.text) : [run];
}

function numberedRuns(text: string): Extract<Sighting, { kind: 'lines' }>[] {
  const runs: { start: number; lines: string[] }[] = [];
  for (const line of text.replaceAll('\r\n', '\n').split('\n')) {
    const [, number, content = ''] = NUMBERED_LINE.exec(line) ?? [];
    const run = runs.at(-1);
    if (run && run.start + run.lines.length === Number(number)) run.lines.push(content);
    else if (number !== undefined) runs.push({ start: Number(number), lines: [content] });
  }
  return runs.map(({ start, lines }) => ({
    kind: 'lines',
    text: normalise(lines.join('\n')),
    start,
    totalLines: null,
  }));
}

/** A notebook's cells as text. The run count stands in for a cell's outputs. */
export function notebookText(json: string): string {
  return cellsText(asArray(asObject(parseJson(normalise(json))).cells));
}

function cellsText(cells: unknown[]): string {
  const texts = cells.map(asObject).map(({ cellType, cell_type, execution_count, source }) => {
    const run = asNumber(execution_count);
    return `# %% ${asString(cellType ?? cell_type)}${run ? ` [${run}]` : ''}\n${asString(source) ?? asArray(source).map(asString).join('')}\n`;
  });
  return texts.join('');
}

/** A file's text as it would be recorded in this form. */
export function inForm(form: Form, text: string): string {
  if (form === 'exact') return text;
  const bare =
    form === 'instructions' ? text.replace(/^---\n[^]*?\n---\n/, '').replaceAll(/^<!--[^]*?-->\n*/gm, '') : text;
  return `${bare.replace(/^\s*\n/, '').trimEnd()}\n`;
}
