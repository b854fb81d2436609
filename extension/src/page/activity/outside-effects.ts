// Tells what a page puts outside its document: text on the clipboard, and notifications.
import { focusedElement } from '../dom/tree.ts';
import { followInstances, intercept } from './intercept.ts';

export interface OutsideEffect {
  kind: 'clipboard' | 'notification';
  text: string;
}

function selectedText(): string {
  const { value, selectionStart, selectionEnd } = (focusedElement() ?? {}) as Partial<HTMLInputElement>;
  return typeof selectionStart === 'number' ? value!.slice(selectionStart, selectionEnd!) : String(getSelection());
}

async function plainTextOf([item]: ClipboardItem[]): Promise<string | undefined> {
  return item?.types.includes('text/plain') ? (await item.getType('text/plain')).text() : undefined;
}

/** The real clipboard is never read: all the replays in one browser share it. Returns the undo. */
export function followOutsideEffects(onEffect: (effect: OutsideEffect) => void): () => void {
  const copied = (text: unknown): void =>
    void (text !== undefined && onEffect({ kind: 'clipboard', text: `${text as string}` }));
  const notified = (title: unknown): void => onEffect({ kind: 'notification', text: String(title) });
  // A page that is not secure has neither of these.
  const clipboard = (globalThis.Clipboard?.prototype ?? {}) as Clipboard;
  const registration = (globalThis.ServiceWorkerRegistration?.prototype ?? {}) as ServiceWorkerRegistration;
  const onSuccess = <Host extends object>(
    host: Host,
    name: keyof Host,
    tell: (first: never) => unknown,
  ): (() => void) =>
    intercept(host, name, (proceed, args) =>
      (proceed(...args) as Promise<void>).then(() => void tell(args[0] as never)),
    );
  let isSetByHandler = false;

  const undo = [
    onSuccess(clipboard, 'writeText', (text) => copied(String(text))),
    onSuccess(clipboard, 'write', (items) => plainTextOf(items).then(copied)),
    onSuccess(registration, 'showNotification', notified),
    followInstances('Notification', ({ title }) => notified(title)),
    intercept(DataTransfer.prototype, 'setData', (proceed, args) => {
      proceed(...args);
      if (!/^(copy|cut)$/.test(window.event?.type ?? '') || !/^text(\/plain)?$/i.test(String(args[0]))) return;
      isSetByHandler = true;
      copied(args[1]);
    }),
    intercept(Document.prototype, 'execCommand', (proceed, args) => {
      if (!/^(copy|cut)$/i.test(String(args[0]))) return proceed(...args);
      const selected = selectedText();
      isSetByHandler = false;
      const isDone = proceed(...args);
      if (isDone && !isSetByHandler) copied(selected);
      return isDone;
    }),
  ];
  return () => undo.forEach((restore) => restore());
}
