import { build, ELECTRON_VITE, packageFolder } from './compile.js';
import { run } from './processes.js';
import { projectRoot, windowFlags } from './runtime.js';
import { installTestTools, setUp, withDisplay } from './setup.js';

const VITEST = 'node_modules/vitest/vitest.mjs';
const PLAYWRIGHT = [process.execPath, 'node_modules/@playwright/test/cli.js'];
/** The engine runs on Electron's own Node, so the tests and benchmarks that load it do too. */
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/**
 * The npm scripts that need the set-up.
 * @param {string} electron
 * @param {string[]} args
 * @returns {Record<string, (() => void)[]>}
 */
function tasks(electron, args) {
  const pack = () => packageFolder(electron);
  const unit = () => run([electron, VITEST, 'run', '--project', 'unit', ...args], AS_NODE);
  const playwright = (/** @type {string} */ project) => () =>
    run(withDisplay([...PLAYWRIGHT, 'test', `--project=${project}`, ...args]));
  const window = playwright('window');
  const script = (/** @type {string} */ path) => () => run(withDisplay([electron, path, ...args]), AS_NODE);
  const flags = windowFlags(electron);
  return {
    build: [build],
    start: [build, () => run([electron, projectRoot, ...flags, ...args])],
    dev: [() => run([...ELECTRON_VITE, 'dev', '--watch', '--', ...flags], { ELECTRON_EXEC_PATH: electron })],
    test: [installTestTools, build, unit, window],
    unit: [build, unit],
    window: [installTestTools, build, window],
    stores: [build, () => run([electron, VITEST, 'run', '--project', 'stores', ...args], AS_NODE)],
    package: [build, pack],
    install: [build, pack, playwright('install')],
    bench: [build, script('bench/index.ts')],
    screenshots: [build, script('e2e/screenshots.ts')],
  };
}

try {
  const [name = '', ...args] = process.argv.slice(2);
  const steps = tasks(setUp(), args)[name];
  if (steps === undefined) throw new Error(`There is no task named "${name}".`);
  for (const step of steps) step();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
