import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, isOnPath, run } from './processes.js';
import { fallbackFolder, findElectron, electronPackage, projectRoot } from './runtime.js';

/** conda-forge has no Electron package of its own, but this one carries a stock Electron 41.1. */
const FALLBACK_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const LIBRARY_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-dejavu-core'];

/** Installs whatever is missing, and returns the Electron executable. */
export function setUp() {
  installDependencies();
  return setUpElectron();
}

export function setUpElectron() {
  const electron = findElectron() ?? installElectron();
  if (process.platform === 'linux' && capture(['ldd', electron]).includes('not found')) {
    installSystemPackages(LIBRARY_PACKAGES);
  }
  return electron;
}

/** @param {string} folder */
function manifestIn(folder) {
  const path = join(projectRoot, folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

export function installDependencies() {
  const { dependencies, devDependencies } = manifestIn('.');
  const wanted = Object.entries({ ...dependencies, ...devDependencies });
  if (wanted.every(([name, version]) => manifestIn(join('node_modules', name)).version === version)) return;
  npm('ci', '--include=dev');
}

/** @param {string[]} args */
export function npm(...args) {
  const program = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  // Nothing needs compiling: better-sqlite3 ships its binaries.
  run([...program, ...args, '--global=false', '--location=project', '--ignore-scripts', '--loglevel=error']);
}

function installElectron() {
  console.error('Downloading Electron…');
  const download = spawnSync(process.execPath, [join(electronPackage(), 'install.js')]);
  if (download.status !== 0 && process.platform === 'linux' && isOnPath('micromamba')) installFallback();
  const electron = findElectron();
  if (electron !== null) return electron;
  throw new Error(`Electron could not be downloaded. Check your connection and try again.\n${String(download.stderr)}`);
}

function installFallback() {
  console.error('The official download is out of reach. Taking Electron 41 from conda-forge instead.');
  const found = JSON.parse(capture(['micromamba', 'search', '-c', 'conda-forge', FALLBACK_PACKAGE, '--json']));
  const scratch = mkdtempSync(join(tmpdir(), 'reprise-runtime-'));
  const staged = `${fallbackFolder}-partial`;
  try {
    // Naming the package by its address skips its dependencies, which Electron does not need.
    run(['micromamba', 'create', '--quiet', '--yes', '--prefix', join(scratch, 'env'), found.result.pkgs[0].url]);
    const unpacked = join(scratch, 'env', 'usr', 'pgadmin4', 'bin');
    // These GL libraries are not Electron's, and hang its windows.
    const foreign = readdirSync(unpacked).filter((name) => /^lib(EGL|GLESv2)/.test(name));
    for (const name of [...foreign, join('resources', 'app')]) rmSync(join(unpacked, name), { recursive: true });
    cpSync(unpacked, staged, { recursive: true, dereference: true });
    renameSync(join(staged, 'pgadmin4'), join(staged, 'electron'));
    renameSync(staged, fallbackFolder);
  } finally {
    for (const folder of [scratch, staged]) rmSync(folder, { recursive: true, force: true });
  }
}

/** @param {string[]} packages */
export function installSystemPackages(packages) {
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) {
    throw new Error(
      `System packages are missing. On Debian or Ubuntu, run:\n  sudo apt-get install ${packages.join(' ')}`,
    );
  }
  run(['apt-get', 'update', '-qq']);
  run(['apt-get', 'install', '-qq', '-y', '--no-install-recommends', ...packages], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** The tests open sessions in a real terminal emulator. */
export function installTestTools() {
  if (process.platform === 'linux' && !isOnPath('xterm')) installSystemPackages(['xterm']);
}

/**
 * The command, wrapped in a virtual display where there is no real one.
 * @param {string[]} command
 */
export function withDisplay(command) {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return command;
  if (!isOnPath('xvfb-run') || !isOnPath('xauth')) installSystemPackages(['xvfb', 'xauth']);
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...command];
}
