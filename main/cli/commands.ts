import type { Command } from './command.ts';
import { branchCommand } from './commands/branch.ts';
import { diffCommand } from './commands/diff.ts';
import { doctorCommand } from './commands/doctor.ts';
import { exportCommand } from './commands/export.ts';
import { forgetCommand } from './commands/forget.ts';
import { hookCommand } from './commands/hook.ts';
import { importCommand } from './commands/import.ts';
import { listCommand } from './commands/list.ts';
import { renameCommand } from './commands/rename.ts';
import { restoreCommand } from './commands/restore.ts';
import { resumeCommand } from './commands/resume.ts';
import { searchCommand } from './commands/search.ts';
import { showCommand } from './commands/show.ts';
import { staleCommand } from './commands/stale.ts';

export const commands = new Map<string, Command>([
  ['import', importCommand],
  ['list', listCommand],
  ['show', showCommand],
  ['search', searchCommand],
  ['stale', staleCommand],
  ['rename', renameCommand],
  ['branch', branchCommand],
  ['diff', diffCommand],
  ['export', exportCommand],
  ['restore', restoreCommand],
  ['resume', resumeCommand],
  ['forget', forgetCommand],
  ['hook', hookCommand],
  ['doctor', doctorCommand],
]);
