import type { Command } from './command.ts';
import { exportCommand } from './commands/export.ts';
import { importCommand } from './commands/import.ts';
import { listCommand } from './commands/list.ts';
import { showCommand } from './commands/show.ts';

export const commands = new Map<string, Command>([
  ['import', importCommand],
  ['list', listCommand],
  ['show', showCommand],
  ['export', exportCommand],
]);
