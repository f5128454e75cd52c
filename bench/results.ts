export interface Result {
  measure: string;
  value: number;
  unit?: string;
  /** The most that it should be. */
  target?: number;
  /** Peers or a floor, by name, from the same run. One that gave no figure is left out. */
  against?: Record<string, number | null | undefined>;
}

const results: Result[] = [];
const figure = (value: number): string =>
  value >= 99.5 ? Math.round(value).toLocaleString('en') : value.toPrecision(2);

function toRow({ measure, value, unit = 'ms', target, against = {} }: Result): string {
  const verdict = target === undefined ? '' : `${figure(target)} ${unit}${value > target ? ', **missed**' : ''}`;
  const peers = Object.entries(against).flatMap(([name, theirs]) => (theirs ? [{ name, theirs }] : []));
  const beside = peers.map(({ name, theirs }) => `${name}: ${figure(theirs)} ${unit}`).join('; ');
  const ratios = peers.map(({ theirs }) => `${(theirs / value).toFixed(1)}×`).join('; ');
  return `| ${measure} | ${figure(value)} ${unit} | ${verdict} | ${beside} | ${ratios} |`;
}

export function record(result: Result): void {
  results.push(result);
  console.error(toRow(result));
}

export function table(): string {
  return [
    '| Measure | Reprise | Target | Beside it | Theirs ÷ ours |',
    '|---|---|---|---|---|',
    ...results.map(toRow),
  ].join('\n');
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export async function repeat<Value>(times: number, measure: (round: number) => Promise<Value>): Promise<Value[]> {
  const values: Value[] = [];
  for (let round = 0; round < times; round++) values.push(await measure(round));
  return values;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function fail(cause: string): never {
  throw new Error(`The benchmark cannot go on: ${cause}.`);
}
