import { type Form, inForm, type Sighting } from '../../transcript/sightings.ts';
import { applyEdit } from './apply-edit.ts';
import { lineCount } from './line-diff.ts';

/** Text that Claude takes to be in a file. */
export interface View {
  /** `lines` are whole lines, each with its newline; a `fragment` can start and end anywhere. */
  shape: 'whole' | 'lines' | 'fragment';
  text: string;
  /** The first line's number, where it is known. */
  start: number | null;
  /** Keys of the rows that showed it. */
  rows: string[];
  /** The trimmed lines around an edit, which tell its place. None on a side means that the file ends there. */
  neighbours?: { above: string[]; below: string[] };
}

/** What Claude believes of one file. */
export interface Picture {
  /** Oldest first. */
  views: View[];
  form: Form;
  /** The whole file when last seen, if the transcript tells, whether or not Claude saw all of it. */
  content: string | null;
  totalLines: number | null;
  image: Extract<Sighting, { kind: 'image' }> | null;
}

export interface RowSighting {
  row: string;
  sighting: Sighting;
}

type Lines = Extract<Sighting, { kind: 'lines' }>;

const NOTHING: Picture = { views: [], form: 'exact', content: null, totalLines: null, image: null };

export function replay(sightings: RowSighting[]): Picture {
  return sightings.reduce(see, NOTHING);
}

function see(picture: Picture, { row, sighting }: RowSighting): Picture {
  switch (sighting.kind) {
    case 'whole':
      return wholePicture(sighting.form, inForm(sighting.form, sighting.text), [row]);
    case 'lines':
      return (sighting.isCut ? seeCutLine : seeLines)(picture, sighting, row);
    case 'edit':
      return applyEdit(picture, sighting, row);
    case 'image':
      return { ...NOTHING, image: sighting };
    default:
      return picture;
  }
}

export function wholePicture(form: Form, text: string, rows: string[]): Picture {
  return {
    ...NOTHING,
    form,
    views: [{ shape: 'whole', text, start: 1, rows }],
    content: form === 'exact' ? text : null,
  };
}

function seeCutLine(picture: Picture, { text, start, totalLines }: Lines, row: string): Picture {
  const others = picture.views.filter((view) => view.shape !== 'fragment' || view.start !== start);
  return {
    ...picture,
    content: picture.content?.includes(text) ? picture.content : null,
    totalLines,
    views: [...others, { shape: 'fragment', text, start, rows: [row] }],
  };
}

function seeLines(picture: Picture, { text, start, totalLines }: Lines, row: string): Picture {
  const reachesEnd = totalLines !== null && start + lineCount(text) > totalLines;
  // The empty line that follows a file's last newline is no line of its own.
  const lines = (reachesEnd || totalLines === null) && (text === '' || text.endsWith('\n')) ? text : `${text}\n`;
  const known = picture.content?.split('\n');
  const agrees =
    (totalLines ?? known?.length) === known?.length && `${known?.slice(start - 1).join('\n')}\n`.startsWith(lines);
  const content = agrees ? picture.content : null;
  let view: View = { shape: 'lines', text: lines, start, rows: [row] };
  const others: View[] = [];
  for (const other of picture.views.toReversed()) {
    const joined =
      totalLines !== null && totalLines === picture.totalLines ? (join(other, view) ?? join(view, other)) : null;
    if (joined) view = joined;
    else others.unshift(other);
  }
  // Pages that add up to the file are as good as one read of it, but for whether it ends in a newline.
  const coversAll = totalLines !== null && view.start === 1 && (reachesEnd || lineCount(view.text) > totalLines);
  if (coversAll) return wholePicture('exact', view.text.split('\n').slice(0, totalLines).join('\n'), view.rows);
  return {
    ...picture,
    content,
    totalLines: totalLines ?? picture.totalLines,
    views: lines === '' ? others : [...others, view],
  };
}

/** One view for two that meet or overlap, and agree. */
function join(first: View, second: View): View | null {
  if (first.shape !== 'lines' || second.shape !== 'lines' || first.start === null || second.start === null) return null;
  const lines = first.text.split(/(?<=\n)/);
  const at = second.start - first.start;
  if (at < 0 || at > lines.length) return null;
  const overlap = lines.slice(at).join('');
  const text = overlap.startsWith(second.text)
    ? first.text
    : second.text.startsWith(overlap)
      ? first.text + second.text.slice(overlap.length)
      : null;
  return text === null ? null : { ...first, text, rows: [...first.rows, ...second.rows] };
}
