import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReprise } from '../../../e2e/harness/library.ts';
import { writeFile } from '../../../e2e/harness/scratch.ts';

test('installing and removing the hook leaves settings.json as it was', async () => {
  const { scratch, call } = openReprise();
  const settings = { model: 'opus', hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'mine' }] }] } };
  const text = `\uFEFF${JSON.stringify(settings, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  const path = writeFile(join(scratch.store, 'settings.json'), text);
  for (const on of [true, true]) await call('settings.setHook', { store: 1, on });
  expect(JSON.parse(readFileSync(path, 'utf8').trim()).hooks.SessionStart).toHaveLength(2);
  await call('settings.setHook', { store: 1, on: false });
  expect(readFileSync(path, 'utf8')).toBe(text);
  for (const odd of ['{ broken', '{"hooks":["mine"]}', '{"hooks":{"SessionStart":{"command":"mine"}}}']) {
    writeFile(path, odd);
    await expect(call('settings.setHook', { store: 1, on: true })).rejects.toThrow('left as it is');
  }
});

test.each([
  ['not valid UTF-8', Buffer.from('{"env":{"NAME":"José"}}', 'latin1')],
  ['the same key twice', Buffer.from('{"env":{"A":"1"},"env":{"B":"2"}}')],
  ['would round (12345678901234567891)', Buffer.from('{"id":12345678901234567891}')],
])('settings that cannot be rewritten without loss are refused: %s', async (cause, bytes) => {
  const { scratch, call } = openReprise();
  const path = writeFile(join(scratch.store, 'settings.json'), bytes);
  await expect(call('settings.setHook', { store: 1, on: true })).rejects.toThrow(cause);
  expect(readFileSync(path)).toEqual(bytes);
});

test('the hook keeps every value and a mode that the umask would cut', async () => {
  const { scratch, call } = openReprise();
  const text = String.raw`{"a":[1.50,-2,1e3,0.001],"b":{"a":"\"a\": 1\\"},"2":true}`;
  const path = writeFile(join(scratch.store, 'settings.json'), text);
  chmodSync(path, 0o666);
  const { mode } = statSync(path);
  for (const on of [true, false]) await call('settings.setHook', { store: 1, on });
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(JSON.parse(text));
  expect(statSync(path).mode).toBe(mode);
});

test('a link to nothing is refused and kept', async () => {
  const { scratch, call } = openReprise();
  mkdirSync(scratch.store, { recursive: true });
  const path = join(scratch.store, 'settings.json');
  symlinkSync(join(scratch.home, 'dotfiles', 'settings.json'), path);
  await expect(call('settings.setHook', { store: 1, on: true })).rejects.toThrow('is a link to nothing');
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
});
