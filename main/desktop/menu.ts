import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type CommandId, commandList, type CommandSpec } from '../../contract/commands.ts';

type Item = MenuItemConstructorOptions;

export function installMenu(runCommand: (command: CommandId) => void): void {
  const menu = (label: CommandSpec['menu'], ...roles: Item['role'][]): Item => {
    const commands = commandList
      .filter((command) => command.menu === label)
      // The page handles the keys, since it knows what has the focus.
      .map(({ id, label, keys }): Item => ({
        id,
        label,
        accelerator: keys,
        registerAccelerator: false,
        click: () => runCommand(id),
      }));
    const standard: Item[] = roles.length === 0 ? [] : [{ type: 'separator' }, ...roles.map((role) => ({ role }))];
    return { label, submenu: [...commands, ...standard] };
  };
  const isMac = process.platform === 'darwin';
  const onMac = (role: Item['role']): Item[] => (isMac ? [{ role }] : []);
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac('appMenu'),
      menu('File', isMac ? 'close' : 'quit'),
      menu('Edit', 'undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'),
      menu('Session'),
      menu('View', 'zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'),
      menu('Go'),
      ...onMac('windowMenu'),
      menu('Help'),
    ]),
  );
}
