import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RepriseError } from '../../../contract/errors.ts';
import { readJsonFile } from '../../claude/json-file.ts';
import { isPackaged, ownCommand } from '../../system/locations.ts';
import { formatCommand } from '../../system/shell-words.ts';
import { writeAtomically } from '../../system/write-file.ts';
import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from '../../transcript/json.ts';

const MARK = '# reprise';
const TIMEOUT_SECONDS = 5;

/** The CLI runs hooks in a POSIX shell on every system. If Reprise is gone, the hook still succeeds. */
function hookEntry(env: NodeJS.ProcessEnv): JsonObject {
  const command = formatCommand(
    { env: isPackaged(env) ? {} : { ELECTRON_RUN_AS_NODE: '1' }, argv: [...ownCommand(env), 'hook'] },
    'posix',
  );
  return {
    matcher: 'resume',
    hooks: [{ type: 'command', command: `${command} 2>/dev/null || true ${MARK}`, timeout: TIMEOUT_SECONDS }],
  };
}

const isOurs = (hook: unknown): boolean => asString(asObject(hook).command)?.endsWith(MARK) ?? false;
const entriesOf = (settings: JsonObject): unknown[] => asArray(asObject(settings.hooks).SessionStart);

export function isHookInstalled(store: string): boolean {
  return entriesOf(readJsonFile(join(store, 'settings.json'))).some((entry) =>
    asArray(asObject(entry).hooks).some(isOurs),
  );
}

/** Keeps the file's other settings, indentation, line endings, byte order mark, mode and any link to it. */
export async function setHookInstalled(store: string, on: boolean, env: NodeJS.ProcessEnv): Promise<void> {
  const named = join(store, 'settings.json');
  const path = existsSync(named) ? realpathSync(named) : named;
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const settings = parseJson(text.trim() || '{}');
  if (!isObject(settings))
    throw new RepriseError('bad-settings', `${named} is not a valid JSON object, so it was left as it is.`);
  if (!isObject(settings.hooks ?? {}) || !Array.isArray(asObject(settings.hooks).SessionStart ?? []))
    throw new RepriseError(
      'bad-settings',
      `The hooks in ${named} are not in Claude Code’s format, so it was left as it is.`,
    );

  const others = entriesOf(settings).flatMap((entry) => {
    const hooks = asArray(asObject(entry).hooks);
    if (!hooks.some(isOurs)) return [entry];
    return hooks.every(isOurs) ? [] : [{ ...asObject(entry), hooks: hooks.filter((hook) => !isOurs(hook)) }];
  });
  const entries = on ? [...others, hookEntry(env)] : others;
  const hooks = { ...asObject(settings.hooks), SessionStart: entries.length > 0 ? entries : undefined };
  const json = JSON.stringify(
    { ...settings, hooks: Object.values(hooks).some(Boolean) ? hooks : undefined },
    null,
    /^[ \t]+/m.exec(text)?.[0] ?? 2,
  );
  const body = text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
  const whole = text.trim() === '' ? `${body}\n` : text.replace(text.trim(), () => body);
  await writeAtomically(path, whole, { replace: true, mode: existsSync(path) ? statSync(path).mode : 0o600 });
}

/** A plugin that holds only the hook, for one launch of the CLI. Returns its folder. */
export async function writeHookPlugin(home: string, env: NodeJS.ProcessEnv): Promise<string> {
  const folder = join(home, 'changed-files-plugin');
  await writeAtomically(join(folder, '.claude-plugin', 'plugin.json'), JSON.stringify({ name: 'reprise' }), {
    replace: true,
  });
  await writeAtomically(
    join(folder, 'hooks', 'hooks.json'),
    JSON.stringify({ hooks: { SessionStart: [hookEntry(env)] } }),
    { replace: true },
  );
  return folder;
}
