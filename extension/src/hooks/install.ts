// Wraps the page's dialogs, console and other built-in functions, and tells the recorder of their use.
import { limitConsole } from '../page/agent/console-limit.ts';
import { intercept } from '../page/activity/intercept.ts';
import { followFocus } from '../page/activity/focus.ts';
import { followOutsideEffects } from '../page/activity/outside-effects.ts';
import { trackActivity } from '../page/activity/track.ts';
import { openChannel } from './channel.ts';
import { consoleError, exception } from './error-words.ts';
import { followPermissions } from './permissions.ts';
import type { HookCall, HookEvent } from './protocol.ts';
import { evidenceOf } from './request-evidence.ts';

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
  const activity = trackActivity((outcome) => {
    evidenceOf(outcome).then(
      (request) => request && send({ type: 'request', request }),
      (error: unknown) => send({ type: 'internal-error', message: String(error) }),
    );
  }, true);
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
  const tellLogged = (values: unknown[]): void => send({ type: 'error', error: consoleError(values) });
  const tellThrown = guarded((thrown: unknown) => send({ type: 'error', error: exception(thrown) }));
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
    followOutsideEffects(guarded((effect) => send({ type: 'outside', effect }))),
    followPermissions(guarded((step) => send({ type: 'allowed', step }))),
    intercept(EventTarget.prototype, 'dispatchEvent', (proceed, args) => {
      if ((args[0] as Event | undefined)?.type === 'input') send({ type: 'scripted-input' });
      return proceed(...args);
    }),
    after(window, 'close', () => send({ type: 'closing' })),
    after(console, 'error', tellLogged),
    after(console, 'assert', ([holds, ...args]) => holds || tellLogged(args.length > 0 ? args : ['console.assert'])),
    followFocus(() => send({ type: 'focused' })),
    after(HTMLElement.prototype, 'click', followPicker),
    after(HTMLInputElement.prototype, 'showPicker', followPicker),
  ];
  // Under `witness record`, each message would also go to the runner, ahead of the recording. A replay thins them alike.
  if (navigator.webdriver) limitConsole();
  addEventListener('error', (event) => event.isTrusted && tellThrown(event.error ?? event.message), {
    signal,
  });
  addEventListener('unhandledrejection', (event) => event.isTrusted && tellThrown(event.reason), {
    signal,
  });

  channel.onMessage = guarded(({ method, args }: HookCall) => {
    send({ type: 'answer', value: Reflect.apply(activity[method], activity, args) });
    if (method !== 'stop') return;
    listening.abort();
    for (const restore of undo.toReversed()) restore();
  });
}
