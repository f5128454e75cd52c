export type Shell = 'posix' | 'powershell';

/** A program to run, as data: only `formatCommand` turns it into text for a shell. */
export interface ShellCommand {
  directory?: string;
  /** A variable that is undefined here is unset for the program. */
  env: Record<string, string | undefined>;
  argv: string[];
}

export const LOCAL_SHELL: Shell = process.platform === 'win32' ? 'powershell' : 'posix';

export function quote(word: string, shell: Shell): string {
  if (/^[\w/.:-]+$/.test(word)) return word;
  // PowerShell also ends a string at a curly quote. Fish, unlike sh, reads backslashes inside quotes.
  return shell === 'powershell'
    ? `'${word.replaceAll(/['‘’‚‛]/g, '$&$&')}'`
    : `'${word.replaceAll(/['\\]/g, "'\\$&'")}'`;
}

export function formatCommand({ directory, env, argv }: ShellCommand, shell: Shell = LOCAL_SHELL): string {
  const words = argv.map((word) => quote(word, shell));
  const variables = Object.entries(env);
  if (shell === 'posix') {
    const set = variables.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${quote(value, shell)}`));
    const unset = variables.flatMap(([name, value]) => (value === undefined ? `env -u ${name}` : []));
    const run = [...set, ...unset, ...words].join(' ');
    return directory === undefined ? run : `cd ${quote(directory, shell)} && ${run}`;
  }
  // An assignment needs its quotes even around a plain word.
  const assignments = variables.map(
    ([name, value]) =>
      `$env:${name} = ${value === undefined ? '$null' : quote(value, shell).replace(/^[^'].*/, "'$&'")}`,
  );
  const move =
    directory === undefined ? [] : [`Set-Location -LiteralPath ${quote(directory, shell)} -ErrorAction Stop`];
  return [...move, ...assignments, `& ${words.join(' ')}`].join('; ');
}
