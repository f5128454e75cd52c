export interface Result {
  measure: string;
  value: number;
  unit?: string;
  /** The most that it should be. */
  target?: number;
  /** A peer or a floor, measured in this run unless its name says otherwise. */
  against?: [name: string, value: number];
}

const results: Result[] = [];
const figure = (value: number): string =>
  value >= 99.5 ? Math.round(value).toLocaleString('en') : value.toPrecision(2);

function toRow({ measure, value, unit = 'ms', target, against }: Result): string {
  const verdict = target === undefined ? '' : `${figure(target)} ${unit}${value > target ? ', **missed**' : ''}`;
  const peer =
    against && !Number.isNaN(against[1])
      ? `${against[0]}: ${figure(against[1])} ${unit} | ${(against[1] / value).toFixed(1)}×`
      : ' | ';
  return `| ${measure} | ${figure(value)} ${unit} | ${verdict} | ${peer} |`;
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
