import { parseArgs } from 'node:util';
import { errorCode, messageOf } from '../../contract/errors.ts';
import manifest from '../../package.json' with { type: 'json' };
import { withoutControls } from '../system/plain-text.ts';
import { type Command, type Invocation, UsageError } from './command.ts';
import { commands } from './commands.ts';
import { warn, write } from './terminal.ts';

const DONE = 0;
const FAILED = 1;
const WRONG_USAGE = 2;

export async function runCli([name = '', ...args]: string[]): Promise<number> {
  // Each write reports its own failure.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const command = commands.get(name);
  const usage = `Usage: reprise ${name} ${command?.usage}`.trimEnd();
  try {
    if (['help', '--help', '-h'].includes(name)) return await print(help());
    if (name === '--version') return await print(manifest.version);
    if (command === undefined) {
      await warn(`reprise: there is no command "${name}".\n\n${help()}`);
      return WRONG_USAGE;
    }
    const invocation = parseInvocation(command, args);
    if (invocation.flag('help')) return await print(`${usage}\n\n${command.summary}.`);
    const report = await dispatch(command, invocation);
    if (typeof report === 'number') return report;
    await print(invocation.flag('json') ? JSON.stringify(report.json) : withoutControls(report.text()));
    return report.exitCode ?? DONE;
  } catch (error) {
    // A reader such as `head` has seen enough.
    if (errorCode(error) === 'EPIPE') return DONE;
    await warn(`reprise: ${messageOf(error)}${error instanceof UsageError ? `\n${usage}` : ''}`);
    return error instanceof UsageError ? WRONG_USAGE : FAILED;
  }
}

async function dispatch(command: Command, invocation: Invocation) {
  if ('runBare' in command) return command.runBare(invocation);
  const { runWithLibrary } = await import('./with-library.ts');
  return runWithLibrary(command, invocation);
}

function parseInvocation(command: Command, args: string[]): Invocation {
  const types: Record<string, 'string' | 'boolean'> = { ...command.options, json: 'boolean', help: 'boolean' };
  const options = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [fewest, most] = command.operands;
    if (!values.help && positionals.length < fewest) throw new Error('an argument is missing.');
    if (positionals.length > most) throw new Error(`unexpected argument "${positionals[most]}".`);
    return {
      operands: positionals,
      flag: (name) => values[name] === true,
      option: (name) => (typeof values[name] === 'string' ? values[name] : undefined),
    };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function help(): string {
  const lines = [...commands].map(([name, { usage, summary }]) => `  ${name} ${usage}\n      ${summary}`);
  return [
    'Usage: reprise [COMMAND] [--json]\n\nWith no command, opens the window.\n',
    ...lines,
    '\nREF is a session id, a unique id prefix, a name or a generated title.',
  ].join('\n');
}

async function print(text: string): Promise<number> {
  if (text !== '') await write(process.stdout, `${text}\n`);
  return DONE;
}
