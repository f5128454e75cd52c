/** Seeded random numbers, prose and code. Words follow a long-tailed distribution, as in real sessions. */
export function createText(seed: number) {
  let state = seed >>> 0 || 1;
  const random = (): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (limit: number): number => Math.floor(random() * limit);
  const pick = (list: string[]): string => list[Math.floor(list.length ** random()) - 1] ?? '';
  const syllables =
    'ba be co da de fi ga hu ja ke li lo ma ne no pa qui ra re sa ti to ur va wi ze tion ment ing er'.split(' ');
  const vocabulary = [
    ...'the to a of and in is that for it test file with this'.split(' '),
    ...Array.from({ length: 20_000 }, () =>
      Array.from({ length: 2 + below(3) }, () => syllables[below(syllables.length)]).join(''),
    ),
  ];
  const words = (count: number): string => Array.from({ length: count }, () => pick(vocabulary)).join(' ');
  const name = (): string => `${pick(vocabulary)}_${pick(vocabulary)}`;
  const shapes = [
    () => `  const ${name()} = await ${name()}(${name()}, ${below(100)});`,
    () => `  if (${name()} === null) return ${name()};`,
    () => `export function ${name()}(${name()}: string) {`,
    () => `  // ${words(7)}`,
    () => '}',
  ];
  // Code repeats itself, so files draw their lines from one pool.
  const pool = Array.from({ length: 60_000 }, () => shapes[below(shapes.length)]?.() ?? '');
  const hex = (length: number): string => Array.from({ length }, () => below(16).toString(16)).join('');
  return {
    random,
    below,
    words,
    name,
    code: (lines: number): string => `${Array.from({ length: lines }, () => pick(pool)).join('\n')}\n`,
    uuid: (): string => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`,
  };
}

export type Text = ReturnType<typeof createText>;
