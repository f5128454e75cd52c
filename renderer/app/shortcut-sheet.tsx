import { commandList } from '../../contract/commands.ts';
import { Dialog } from '../ui/dialog.tsx';
import { keysLabel } from './accelerators.ts';

const LOCAL_KEYS: [section: string, keys: [label: string, keys: string][]][] = [
  [
    'In the list',
    [
      ['Move', '↑ ↓ or K J'],
      ['Extend the selection', 'Shift+↑ ↓'],
      ['Expand or collapse forks', '→ ←'],
      ['Continue', 'Enter'],
      ['Read', 'Space'],
      ['Search', '/'],
      ['Undo', 'CmdOrCtrl+Z'],
    ],
  ],
  [
    'In the composer',
    [
      ['Send', 'Enter'],
      ['New line', 'Shift+Enter'],
      ['Interrupt', 'Esc'],
      ['Mention a file', '@'],
      ['Run a command', '/'],
    ],
  ],
];

export function ShortcutSheet() {
  const menus = Map.groupBy(
    commandList.filter(({ keys }) => keys),
    ({ menu }) => menu,
  );
  const sections: typeof LOCAL_KEYS = [...menus].map(([menu, commands]) => [
    menu,
    commands.map(({ label, keys = '' }) => [label.replace('…', ''), keys]),
  ]);
  return (
    <Dialog title="Keyboard shortcuts" size="wide">
      <div className="shortcuts">
        {[...LOCAL_KEYS, ...sections].map(([section, entries]) => (
          <section key={section} className="stack tight">
            <h3 className="caption">{section}</h3>
            {entries.map(([label, keys]) => (
              <div key={label} className="line">
                <span className="grow">{label}</span>
                <kbd>{keysLabel(keys)}</kbd>
              </div>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
