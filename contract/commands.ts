export interface CommandSpec {
  label: string;
  menu: 'File' | 'Edit' | 'Session' | 'View' | 'Go' | 'Help';
  /** In Electron's accelerator syntax. */
  keys?: string;
}

/** What the menu, the palette and the shortcut sheet offer. The renderer gives each its action. */
export const commandSpecs = {
  newSession: { label: 'New Session…', menu: 'File', keys: 'CmdOrCtrl+N' },
  importFile: { label: 'Import a Bundle or Transcript…', menu: 'File', keys: 'CmdOrCtrl+O' },
  export: { label: 'Export…', menu: 'File', keys: 'CmdOrCtrl+E' },
  backUp: { label: 'Back Up the Library…', menu: 'File' },
  settings: { label: 'Settings…', menu: 'File', keys: 'CmdOrCtrl+,' },
  search: { label: 'Search Sessions', menu: 'Edit', keys: 'CmdOrCtrl+Shift+F' },
  find: { label: 'Find in Session', menu: 'Edit', keys: 'CmdOrCtrl+F' },
  compose: { label: 'Continue Session', menu: 'Session', keys: 'CmdOrCtrl+L' },
  terminal: { label: 'Open in Terminal', menu: 'Session', keys: 'CmdOrCtrl+T' },
  copyCommand: { label: 'Copy Resume Command', menu: 'Session' },
  rename: { label: 'Rename…', menu: 'Session', keys: 'CmdOrCtrl+R' },
  branch: { label: 'Branch…', menu: 'Session', keys: 'CmdOrCtrl+Shift+B' },
  explore: { label: 'Explore Approaches…', menu: 'Session' },
  compare: { label: 'Compare…', menu: 'Session' },
  compact: { label: 'Compact…', menu: 'Session' },
  clear: { label: 'Clear…', menu: 'Session' },
  startFresh: { label: 'Start Fresh with a Summary…', menu: 'Session' },
  launchOptions: { label: 'Launch Options…', menu: 'Session' },
  pin: { label: 'Pin or Unpin', menu: 'Session', keys: 'CmdOrCtrl+D' },
  tag: { label: 'Tag…', menu: 'Session' },
  archive: { label: 'Archive or Unarchive', menu: 'Session', keys: 'CmdOrCtrl+Shift+E' },
  forget: { label: 'Forget…', menu: 'Session' },
  palette: { label: 'Command Palette…', menu: 'View', keys: 'CmdOrCtrl+K' },
  proseOnly: { label: 'Show Prose Only', menu: 'View', keys: 'CmdOrCtrl+Shift+P' },
  sidePanel: { label: 'Show or Hide the Side Panel', menu: 'View', keys: 'CmdOrCtrl+I' },
  hiddenSessions: { label: 'Show or Hide Automated Sessions', menu: 'View' },
  back: { label: 'Back', menu: 'Go', keys: 'CmdOrCtrl+[' },
  forward: { label: 'Forward', menu: 'Go', keys: 'CmdOrCtrl+]' },
  previousPrompt: { label: 'Previous Prompt', menu: 'Go', keys: 'Alt+Up' },
  nextPrompt: { label: 'Next Prompt', menu: 'Go', keys: 'Alt+Down' },
  allProjects: { label: 'All Projects', menu: 'Go', keys: 'CmdOrCtrl+1' },
  thisRepository: { label: 'This Repository', menu: 'Go', keys: 'CmdOrCtrl+2' },
  thisWorktree: { label: 'This Worktree', menu: 'Go', keys: 'CmdOrCtrl+3' },
  thisBranch: { label: 'Only This Branch', menu: 'Go', keys: 'CmdOrCtrl+B' },
  shortcuts: { label: 'Keyboard Shortcuts', menu: 'Help', keys: 'CmdOrCtrl+/' },
  diagnostics: { label: 'Diagnostics…', menu: 'Help' },
} satisfies Record<string, CommandSpec>;

export type CommandId = keyof typeof commandSpecs;

export const commandList: (CommandSpec & { id: CommandId })[] = Object.keys(commandSpecs)
  .filter((id): id is CommandId => id in commandSpecs)
  .map((id) => ({ id, ...commandSpecs[id] }));
