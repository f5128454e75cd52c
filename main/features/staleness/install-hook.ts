import { join } from 'node:path';
import { readJsonFile } from '../../claude/json-file.ts';
import { isPackaged, ownCommand } from '../../system/locations.ts';
import { formatCommand } from '../../system/shell-words.ts';
import { writeAtomically } from '../../system/write-file.ts';
import { asArray, asObject, asString, isObject, type JsonObject } from '../../transcript/json.ts';
import { refusal, updateSettings } from './settings-file.ts';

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

export async function setHookInstalled(store: string, on: boolean, env: NodeJS.ProcessEnv): Promise<void> {
  const path = join(store, 'settings.json');
  await updateSettings(path, (settings) => {
    if (!isObject(settings.hooks ?? {}) || !Array.isArray(asObject(settings.hooks).SessionStart ?? []))
      throw refusal(path, 'has hooks that are not in Claude Code’s format');
    return withOurEntry(settings, on ? hookEntry(env) : null);
  });
}

function withOurEntry(settings: JsonObject, ours: JsonObject | null): JsonObject {
  const others = entriesOf(settings).flatMap((entry) => {
    const hooks = asArray(asObject(entry).hooks);
    if (!hooks.some(isOurs)) return [entry];
    return hooks.every(isOurs) ? [] : [{ ...asObject(entry), hooks: hooks.filter((hook) => !isOurs(hook)) }];
  });
  const entries = ours ? [...others, ours] : others;
  const hooks = { ...asObject(settings.hooks), SessionStart: entries.length > 0 ? entries : undefined };
  return { ...settings, hooks: Object.values(hooks).some(Boolean) ? hooks : undefined };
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
