// npm runs this before packing, and when it installs from a git URL.
import { build } from './compile.js';
import { installDependencies } from './setup.js';

installDependencies();
build();
