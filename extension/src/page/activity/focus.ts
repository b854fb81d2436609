// Tells when the page's script moves the focus.
import { intercept } from './intercept.ts';

/** Tells when the page's own script moves the focus, as opposed to the person or a program that drives the page. */
export function followFocus(onMoved: () => void): () => void {
  const tell = (proceed: (...args: unknown[]) => unknown, args: unknown[]): void => {
    proceed(...args);
    onMoved();
  };
  const undo = [
    intercept(HTMLElement.prototype, 'focus', tell),
    intercept(HTMLInputElement.prototype, 'select', tell),
    intercept(HTMLDialogElement.prototype, 'showModal', tell),
  ];
  return () => undo.forEach((restore) => restore());
}
