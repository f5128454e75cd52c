// npm runs this before packing, and when it installs from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './compile.js';
import { projectRoot } from './runtime.js';
import { installDependencies } from './setup.js';

const {
  npm_config_global: isGlobal,
  npm_config_global_prefix: prefix = '',
  _PACOTE_NO_PREPARE_: isInnerInstall,
} = process.env;

/** Given `--global` and a git URL, npm first links its temporary clone into the global folder, and then deletes the clone. */
function undoLinkToClone() {
  const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'reprise');
  const isClone = /git-clone[^\\/]*[\\/]?$/.test(projectRoot);
  if (
    !isClone ||
    !existsSync(target) ||
    !lstatSync(target).isSymbolicLink() ||
    realpathSync(target) !== realpathSync(projectRoot)
  )
    return;
  unlinkSync(target);
  mkdirSync(target);
}

// That inner install runs this twice at once, and npm runs it once more before it packs the clone.
if (!(isGlobal && isInnerInstall)) {
  undoLinkToClone();
  installDependencies();
  build();
}
