import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkdown } from './markdown.ts';

const flatten = (nodes) => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
const textOf = (markdown) =>
  flatten(parseMarkdown(markdown))
    .map((node) => (typeof node === 'string' ? node : (node.code ?? '')))
    .join('');
const tagged = (markdown, tag) => flatten(parseMarkdown(markdown)).filter((node) => node.tag === tag);

test('reads lists, tasks, tables and code', () => {
  expect(tagged('3. a\n4. b', 'ol')).toMatchObject([{ attributes: { start: 3 } }]);
  expect(textOf('- [x] done\n- [ ] open')).toBe('☑ done☐ open');
  expect(textOf('- [x] loose\n\n- [ ] list')).toBe('☑ loose☐ list');
  expect(tagged('a|b\n-|-:\n1|2', 'td').map(({ attributes }) => attributes)).toEqual([{}, { 'data-align': 'right' }]);
  expect(tagged('- item\n  ```ts title\n  a < b\n  ```', 'li')[0].children).toEqual([
    'item',
    { code: 'a < b\n', language: 'ts' },
  ]);
});

test('only a web address is a link, and a file name is not one', () => {
  const links = tagged('https://a.example/x [b](http://b.example) [c](javascript:x) [d](file:///d) README.md', 'a');
  expect(links.map(({ attributes }) => attributes.href)).toEqual(['https://a.example/x', 'http://b.example']);
  expect(textOf('![cat](https://a.example/cat.png) <b>x</b>')).toBe('[image: cat] <b>x</b>');
});

test('hides nothing that was said', () => {
  expect(textOf('[^1]: aside')).toContain('aside');
  for (const depth of [40, 98, 99, 100, 5000])
    for (const mark of ['> ', '- ']) expect(textOf(`${mark.repeat(depth)}deep`)).toContain('deep');
});

test('emphasis nested thousands deep stays text', () => {
  const text = `${'*a '.repeat(7000)}b${' a*'.repeat(7000)}`;
  expect(parseMarkdown(text)).toEqual([{ code: text, language: '' }]);
});

test('no text gives an element that could run or fetch anything', async () => {
  const pieces = ['[', '](', ')', '![', '<', '>', 'javascript:', 'https://a.b', '"', '\n', '*', '`', '|', '- ', 'img'];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
      for (const { tag, attributes } of flatten(parseMarkdown(parts.join(''))).filter((node) => node.tag)) {
        expect(tag).toMatch(/^(p|a|span|em|strong|s|code|[uo]l|li|h[1-6r]|br|blockquote|t(able|head|body|[rhd]))$/);
        expect(attributes.href ?? 'https://').toMatch(/^https?:\/\//);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
