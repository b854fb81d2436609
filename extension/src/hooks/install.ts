// Wraps the page's dialogs, console and other built-in functions, and tells the recorder of their use.
import { limitConsole } from '../page/agent/console-limit.ts';
import { intercept } from '../page/activity/intercept.ts';
import { followFocus } from '../page/activity/focus.ts';
import { trackActivity } from '../page/activity/track.ts';
import { openChannel } from './channel.ts';
import type { HookCall, HookEvent } from './protocol.ts';

/** As Playwright words the start of a console message or an exception. */
function wordsOf(value: unknown): string {
  if (value instanceof Error) return value.message || value.name;
  return typeof value === 'object' && value !== null ? '' : String(value);
}

/** Runs in the page's own world, and tells the recorder what can't be seen from outside it. */
export function installHooks(): void {
  const channel = openChannel<HookEvent, HookCall>('hooks');
  const { send } = channel;
  /** An error of Witness's goes to the recorder. Thrown here, it would break the page, and count as the page's own. */
  const guarded =
    <Args extends unknown[]>(task: (...args: Args) => unknown) =>
    (...args: Args): void => {
      try {
        task(...args);
      } catch (error) {
        send({ type: 'internal-error', message: String(error) });
      }
    };
  const activity = trackActivity((outcome) => send({ type: 'request', outcome }), true);
  const listening = new AbortController();
  const { signal } = listening;

  const after = <Host extends object>(
    host: Host,
    name: keyof Host,
    tell: (args: unknown[], result: unknown, self: unknown) => void,
  ): (() => void) =>
    intercept(host, name, (proceed, args, self) => {
      const result = proceed(...args);
      guarded(tell)(args, result, self);
      return result;
    });
  const tellError = guarded((source: 'console' | 'exception', ...values: unknown[]) =>
    send({ type: 'error', source, message: values.map(wordsOf).find(Boolean) ?? '' }),
  );
  const followPicker = (_args: unknown[], _result: unknown, input: unknown): void => {
    if (!(input instanceof HTMLInputElement) || input.type !== 'file') return;
    const tell = ({ isTrusted }: Event): void =>
      void (isTrusted && !input.isConnected && send({ type: 'files', files: [...(input.files ?? [])] }));
    input.addEventListener('input', tell, { once: true, signal });
  };

  const undo = [
    ...(['alert', 'confirm', 'prompt'] as const).map((kind) =>
      after(window, kind, ([message = ''], result) => send({ type: 'dialog', kind, message: String(message), result })),
    ),
    ...(['open', 'print'] as const).map((name) => after(window, name, () => send({ type: 'outward' }))),
    after(navigator.clipboard ? Clipboard.prototype : ({} as Clipboard), 'writeText', () => send({ type: 'outward' })),
    after(window, 'close', () => send({ type: 'closing' })),
    after(console, 'error', (args) => tellError('console', ...args)),
    after(console, 'assert', ([holds, ...args]) => holds || tellError('console', ...args, 'console.assert')),
    followFocus(() => send({ type: 'focused' })),
    after(HTMLElement.prototype, 'click', followPicker),
    after(HTMLInputElement.prototype, 'showPicker', followPicker),
  ];
  // Under `witness record`, each message would also go to the runner, ahead of the recording. A replay thins them alike.
  if (navigator.webdriver) limitConsole();
  addEventListener('error', (event) => event.isTrusted && tellError('exception', event.error ?? event.message), {
    signal,
  });
  addEventListener('unhandledrejection', (event) => event.isTrusted && tellError('exception', event.reason), {
    signal,
  });

  channel.onMessage = guarded(({ method, args }: HookCall) => {
    send({ type: 'answer', value: Reflect.apply(activity[method], activity, args) });
    if (method !== 'stop') return;
    listening.abort();
    for (const restore of undo) restore();
  });
}
