import { X } from 'lucide-react';
import { Fragment, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../contract/errors.ts';
import { Button, IconButton } from './button.tsx';
import { Fault } from './states.tsx';
import { DialogToastHost, showFault } from './toasts.tsx';

const useDialog = create<{ content: ReactNode; opened: number }>(() => ({ content: null, opened: 0 }));

export function openDialog(content: ReactNode): void {
  useDialog.setState(({ opened }) => ({ content, opened: opened + 1 }));
}

export function closeDialog(): void {
  // Closing it first gives the focus back to where it was.
  document.querySelector('dialog')?.close();
  useDialog.setState({ content: null });
}

export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

export function DialogHost() {
  const { content, opened } = useDialog();
  return <Fragment key={opened}>{content}</Fragment>;
}

/** What an action returns when it did nothing, and the dialog is still wanted. */
export const STAY_OPEN = Symbol('stay open');

interface DialogProps {
  title: string;
  size?: 'wide' | 'full';
  /** The dialog closes when `run` succeeds, and shows the cause when it fails. */
  action?: { label: string; run: () => Promise<unknown>; danger?: boolean; disabled?: boolean };
  /** Closing the dialog stops its action. Otherwise one that has begun goes on. */
  stopsOnClose?: boolean;
  /** Goes at the start of the footer. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, size, action, stopsOnClose, aside, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [outcome, setOutcome] = useState<{ busy?: boolean; error?: string }>({});
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current
      ?.querySelector<HTMLElement>('.dialog-body :is(input:not([type]), textarea), [type=submit]:not(.danger)')
      ?.focus();
  }, []);

  async function submit(): Promise<void> {
    if (!action || action.disabled || outcome.busy) return;
    const { opened } = useDialog.getState();
    setOutcome({ busy: true });
    try {
      if ((await action.run()) === STAY_OPEN) setOutcome({});
      else if (useDialog.getState().opened === opened) closeDialog();
    } catch (error) {
      if (dialog.current) setOutcome({ error: messageOf(error) });
      else showFault(error);
    }
  }

  return (
    <dialog ref={dialog} className={`dialog ${size ?? ''}`} aria-labelledby={titleId} onCancel={closeDialog}>
      <form
        onChange={() => outcome.error !== undefined && setOutcome({})}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <div className="dialog-head line">
          <h2 id={titleId} className="grow clip">
            {title}
          </h2>
          <IconButton icon={X} label="Close" onClick={closeDialog} />
        </div>
        <div className="dialog-body stack" tabIndex={action ? undefined : 0}>
          {children}
        </div>
        <Fault>{outcome.error}</Fault>
        {action && (
          <div className="dialog-foot line">
            <div className="grow line">{aside}</div>
            <Button onClick={closeDialog}>{outcome.busy && !stopsOnClose ? 'Hide' : 'Cancel'}</Button>
            <Button
              type="submit"
              tone={action.danger ? 'danger' : 'primary'}
              disabled={action.disabled === true || outcome.busy}
            >
              {action.label}
            </Button>
          </div>
        )}
      </form>
      <DialogToastHost />
    </dialog>
  );
}
