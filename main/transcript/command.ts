import { taggedText } from './content.ts';

export interface Command {
  role: 'slash' | 'shell' | 'output';
  text: string;
}

const OUTPUT_TAGS = ['local-command-stdout', 'local-command-stderr', 'bash-stdout', 'bash-stderr'];

/** A command line of the transcript, without the CLI's tags. */
export function readCommand(text: string): Command {
  if (text.startsWith('<command-')) {
    const name = taggedText(text, 'command-name') ?? taggedText(text, 'command-message') ?? '';
    return { role: 'slash', text: `/${name.replace(/^\//, '')} ${taggedText(text, 'command-args') ?? ''}`.trim() };
  }
  if (text.startsWith('<bash-input>')) return { role: 'shell', text: taggedText(text, 'bash-input') ?? '' };
  const outputs = OUTPUT_TAGS.map((tag) => taggedText(text, tag)).filter((output) => output !== null);
  return { role: 'output', text: outputs.length === 0 ? text : outputs.filter(Boolean).join('\n') };
}
