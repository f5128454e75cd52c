import { commandList } from '../../contract/commands.ts';
import { onEvent } from '../client/engine.ts';
import { isDialogOpen } from '../ui/dialog.tsx';
import { undoLast } from '../ui/toasts.tsx';
import { isTypingIn } from '../ui/typing.ts';
import { acceleratorOf } from './accelerators.ts';
import { runCommand } from './actions.tsx';
import { focusOn, openSession } from './navigation.ts';

export function listenForCommands(): void {
  onEvent('desktop.command', ({ command }) => isDialogOpen() || runCommand(command));
  onEvent('desktop.open', ({ session }) => openSession(session));
  window.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || isDialogOpen()) return;
    const pressed = acceleratorOf(event);
    const isTyping = isTypingIn(event.target);
    const command = commandList.find(({ keys }) => keys === pressed);
    if (command) runCommand(command.id);
    else if (!isTyping && pressed === 'CmdOrCtrl+Z') undoLast();
    else if (!isTyping && event.key === '/') focusOn('search');
    else return;
    event.preventDefault();
  });
}
