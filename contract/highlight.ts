import { createCssVariablesTheme, createHighlighterCore, type LanguageInput } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';

/** A run of text and its CSS colour, which is one of the `--shiki-` variables. */
export type Token = [text: string, colour: string | undefined];

/** Each grammar, and the names and file extensions that stand for it. */
const LANGUAGES: [name: string, aliases: string, load: LanguageInput][] = [
  ['tsx', 'jsx javascript js mjs cjs', () => import('shiki/langs/tsx.mjs')],
  ['typescript', 'ts mts cts', () => import('shiki/langs/typescript.mjs')],
  ['python', 'py pyi', () => import('shiki/langs/python.mjs')],
  ['shellscript', 'bash sh zsh shell', () => import('shiki/langs/shellscript.mjs')],
  ['json', 'jsonc jsonl ipynb', () => import('shiki/langs/json.mjs')],
  ['yaml', 'yml', () => import('shiki/langs/yaml.mjs')],
  ['toml', '', () => import('shiki/langs/toml.mjs')],
  ['markdown', 'md mdx', () => import('shiki/langs/markdown.mjs')],
  ['html', 'htm vue svelte', () => import('shiki/langs/html.mjs')],
  ['css', 'scss less', () => import('shiki/langs/css.mjs')],
  ['xml', 'svg', () => import('shiki/langs/xml.mjs')],
  ['sql', '', () => import('shiki/langs/sql.mjs')],
  ['go', 'golang', () => import('shiki/langs/go.mjs')],
  ['rust', 'rs', () => import('shiki/langs/rust.mjs')],
  ['java', '', () => import('shiki/langs/java.mjs')],
  ['kotlin', 'kt kts', () => import('shiki/langs/kotlin.mjs')],
  ['swift', '', () => import('shiki/langs/swift.mjs')],
  ['c', 'h cpp cc hpp c++', () => import('shiki/langs/c.mjs')],
  ['csharp', 'cs', () => import('shiki/langs/csharp.mjs')],
  ['ruby', 'rb', () => import('shiki/langs/ruby.mjs')],
  ['php', '', () => import('shiki/langs/php.mjs')],
  ['docker', 'dockerfile', () => import('shiki/langs/docker.mjs')],
  ['diff', 'patch', () => import('shiki/langs/diff.mjs')],
];
const MAX_CHARACTERS = 200_000;
const MAX_LINE_LENGTH = 1000;

const theme = createCssVariablesTheme({ name: 'reprise' });
const highlighter = createHighlighterCore({
  themes: [theme],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** Tokens by line, for the window and for exports alike. `hint` is a language's name or a file's path. Null if it stays plain. */
export async function highlight(code: string, hint: string): Promise<Token[][] | null> {
  const word =
    hint
      .toLowerCase()
      .split(/[./\\]/)
      .at(-1) ?? '';
  const [lang, , load] =
    LANGUAGES.find(([name, aliases]) => word !== '' && (name === word || aliases.split(' ').includes(word))) ?? [];
  if (!lang || !load || code.length > MAX_CHARACTERS) return null;
  const shiki = await highlighter;
  if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(load);
  const lines = shiki.codeToTokensBase(code, { lang, theme: 'reprise', tokenizeMaxLineLength: MAX_LINE_LENGTH });
  return lines.map((line) => line.map(({ content, color }) => [content, color]));
}
