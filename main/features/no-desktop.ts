import type { DesktopEnd } from '../../contract/desktop.ts';
import { RepriseError } from '../../contract/errors.ts';

const refuse = (): Promise<never> => Promise.reject(new RepriseError('no-window', 'This needs the Reprise window.'));
const ignore = (): Promise<void> => Promise.resolve();

/** The desktop as the command line has it. */
export const NO_DESKTOP: DesktopEnd = {
  copyText: refuse,
  chooseFolder: refuse,
  chooseFile: refuse,
  chooseSavePath: refuse,
  printPdf: refuse,
  showSample: refuse,
  notify: ignore,
  trackChild: ignore,
  startsAtLogin: () => Promise.resolve(false),
  setActiveTurns: ignore,
};
