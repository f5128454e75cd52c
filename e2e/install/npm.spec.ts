import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fallbackFolder, projectRoot } from '../../build/runtime.js';
import { expect, test } from '../harness/fixtures.ts';
import { displayEnv } from '../harness/launch.ts';
import { runProgram } from '../harness/programs.ts';
import { newTranscript } from '../harness/transcripts.ts';

/** npm needs this machine's registry settings. What it installs is run on the scratch machine. */
const npm = (...args) =>
  execFileSync('npm', [...args, '--loglevel=error', '--prefer-offline'], { cwd: projectRoot, encoding: 'utf8' });

const SOURCES = {
  'the packed tarball': (folder) =>
    join(folder, npm('pack', '--ignore-scripts', '--pack-destination', folder).trim().split('\n').at(-1)),
  'a git URL': () => `git+${pathToFileURL(projectRoot).href}`,
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`npm install -g of ${name} gives a working command`, async ({ scratch }) => {
    const prefix = join(scratch.root, 'prefix');
    npm('install', '--global', '--prefix', prefix, sourceIn(scratch.root));
    const command = join(prefix, 'bin', 'reprise');
    symlinkSync(process.execPath, join(prefix, 'bin', 'node'));
    const env = { ...scratch.env, PATH: `${dirname(command)}:${scratch.env.PATH}` };
    const { id } = newTranscript(scratch).turn('Installed').save();
    expect(
      JSON.parse((await runProgram(command, ['rename', id, 'installed', '--json'], env, scratch.home)).stdout),
    ).toEqual({ id, name: 'installed' });

    // The first window would fetch the same Electron again.
    if (existsSync(fallbackFolder)) symlinkSync(fallbackFolder, join(dirname(realpathSync(command)), '..', '.runtime'));
    const window = spawn(command, { env: { ...env, ...displayEnv() }, stdio: 'ignore' });
    const exited = once(window, 'exit');
    await expect
      .poll(() => existsSync(join(env.REPRISE_HOME, 'window', 'Local Storage')))
      .toBe(true)
      .finally(() => window.kill());
    await exited;
  });
}
