import type { Draft } from './views/continue.ts';

export function joinDrafts(drafts: Draft[]): Draft {
  const texts = drafts.map(({ text }) => text).filter(Boolean);
  return { text: texts.join('\n\n'), images: drafts.flatMap(({ images }) => images) };
}
