// The panel's short messages and errors.
import { Icon } from '@witness/report-ui/parts';
import { createContext, type VNode } from 'preact';
import { useContext, useEffect } from 'preact/hooks';

const TOAST_MS = 7000;

export interface Toast {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  undo?: () => Promise<unknown>;
}

export const Say = createContext<(toast?: Toast) => void>(() => {});

/** Runs something that may fail, and shows why if it does. Gives whether it went well. */
export function useAttempt(): (task: () => Promise<unknown>) => Promise<boolean> {
  const say = useContext(Say);
  return (task) =>
    task().then(
      () => true,
      (error: Error) => (say({ text: error.message, isError: true }), false),
    );
}

export function ToastView({ toast }: { toast?: Toast }): VNode {
  const say = useContext(Say);
  const attempt = useAttempt();
  useEffect(() => {
    const timer = toast && !toast.isError ? setTimeout(() => say(), TOAST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  const undo = async (): Promise<void> => {
    say();
    await toast?.undo?.();
  };
  return (
    <div class="toast-place" role="status">
      {toast && (
        <div class={`card toast ${toast.isError ? 'tone-fail' : ''}`}>
          {toast.isError && <Icon name="warning" />}
          <p tabIndex={toast.isError ? 0 : undefined}>{toast.text}</p>
          {toast.undo && (
            <button class="button" onClick={() => attempt(undo)}>
              Undo
            </button>
          )}
          <button class="button quiet square" aria-label="Dismiss" onClick={() => say()}>
            <Icon name="cross" />
          </button>
        </div>
      )}
    </div>
  );
}
