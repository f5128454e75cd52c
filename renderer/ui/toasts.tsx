import { X } from 'lucide-react';
import { useId, useLayoutEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../contract/errors.ts';
import { Button, IconButton } from './button.tsx';

interface Toast {
  text: string;
  isFault?: boolean;
  undo?: () => Promise<unknown>;
  open?: () => void;
}

const SHOWN_MS = 8000;
const useToast = create<{ toast: Toast | null; dialog: string | null }>(() => ({ toast: null, dialog: null }));
const dismiss = (): void => useToast.setState({ toast: null });

/** A fault stays until it is dismissed. */
export function showToast(toast: Toast): void {
  useToast.setState({ toast });
  if (!toast.isFault) setTimeout(() => useToast.getState().toast === toast && dismiss(), SHOWN_MS);
}

export function showFault(error: unknown): void {
  showToast({ text: messageOf(error), isFault: true });
}

/** For work that has no place of its own to show a failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch(showFault);
}

export function undoLast(): void {
  const undo = useToast.getState().toast?.undo;
  dismiss();
  if (undo) attempt(undo());
}

export function ToastHost() {
  return useToast(({ dialog }) => dialog === null) && <ToastView />;
}

/** All that is outside a modal dialog is inert, so an open one shows the toast itself. */
export function DialogToastHost() {
  const id = useId();
  // The last thing shown lies on top, so the toast waits for this very dialog to open.
  useLayoutEffect(() => {
    useToast.setState({ dialog: id });
    return () => useToast.setState({ dialog: null });
  }, [id]);
  return useToast(({ dialog }) => dialog === id) && <ToastView />;
}

function ToastView() {
  const { toast } = useToast();
  if (toast === null) return null;
  return (
    <div className="toasts" popover="manual" ref={(element) => element?.showPopover()}>
      <div className="toast line" role={toast.isFault ? 'alert' : 'status'}>
        <span className={`grow wrap ${toast.isFault ? 'bad' : ''}`}>{toast.text}</span>
        {toast.undo && <Button onClick={undoLast}>Undo</Button>}
        {toast.open && (
          <Button
            onClick={() => {
              dismiss();
              toast.open?.();
            }}
          >
            Open
          </Button>
        )}
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </div>
    </div>
  );
}
