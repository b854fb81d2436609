// Listens to the person's input, and hands each event to the part of the recorder that deals with it.
import type { Activity } from '../page/activity/track.ts';
import { isDevTool } from '../page/dom/dev-tools.ts';
import { ancestry, focusedElement, isElement } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import { Hovers } from './hover.ts';
import { Keyboard } from './keyboard.ts';
import type { Listeners } from './listeners.ts';
import { validationListeners } from './outside.ts';
import { overlay } from './overlay.ts';
import { recordPick } from './pickers.ts';
import { Pointer } from './pointer.ts';
import { Scrolls } from './scroll.ts';
import type { Secrets } from './secrets.ts';
import { isFileField, isPickedField, isPlainField, targetOf } from './targets.ts';
import type { RecordedErrors } from './recorded-errors.ts';
import { Touches } from './touch.ts';
import { Typing } from './typing.ts';
import { recordUpload } from './uploads.ts';
import { viewportListeners } from './viewport.ts';

/** Not recorded, but the picker must be able to keep them from the app. */
const PICKER_ONLY = ['mousedown', 'mouseup', 'mousemove', 'mouseover', 'mouseout', 'auxclick', 'keypress'];

const SAME_TASK_MS = 12;

export interface InputOptions {
  activity: Activity;
  gestures: Gestures;
  secrets: Secrets;
  errors: RecordedErrors;
  state: { paused: boolean; driven: boolean; isInputScripted: boolean };
  signal: AbortSignal;
}

/** Listens on the window, in the capture phase and before the page does, so that no page can keep an event from it. */
export function captureInput({ activity, gestures, secrets, errors, state, signal }: InputOptions): {
  hovers: Hovers;
  scrolls: Scrolls;
} {
  const hovers = new Hovers(gestures, signal);
  const touches = new Touches(gestures);
  const scrolls = new Scrolls(gestures, signal);
  const keyboard = new Keyboard(gestures, new Typing(gestures, secrets), secrets);
  let chooserOpenedBy: unknown;
  const fields: Listeners = {
    input(event) {
      const field = targetOf(event);
      if (!isFileField(field)) return field && recordPick(gestures, secrets, field);
      recordUpload(gestures, {
        files: [...(field.files ?? [])],
        element: field,
        isByLastClick: chooserOpenedBy === gestures.last,
      });
    },
    drop(event) {
      const files = [...(event.dataTransfer?.files ?? [])];
      const element = targetOf(event);
      const isFromOutside = gestures.last?.step?.action !== 'drag' || !gestures.watcher.isRecent;
      if (files.length > 0 && isFromOutside && !isFileField(element))
        recordUpload(gestures, { files, element, isDrop: true });
    },
    blur({ target }) {
      // The frame is the focused element only once this event is over.
      if (target === window)
        setTimeout(() => {
          const frame = focusedElement();
          if (frame?.matches('iframe, frame'))
            gestures.send({ type: 'entered-frame', selector: gestures.name(frame).selector });
        });
    },
    error: ({ target }) => void (isElement(target) && errors.unloaded(target)),
    securitypolicyviolation: () => errors.violated(),
  };
  const parts = [
    touches.listeners,
    scrolls.listeners,
    hovers.listeners,
    new Pointer(gestures, hovers, touches).listeners,
    validationListeners(gestures),
    keyboard.listeners,
    viewportListeners(gestures),
    fields,
  ];

  /** A driving program sets a native picker's value by script. The page's own scripts do so only in answer to something. */
  const isDriven = (event: Event, element: Element | undefined): boolean =>
    state.driven &&
    event.type === 'input' &&
    element !== undefined &&
    (isPickedField(element) || isFileField(element)) &&
    activity.cause().via === 'input' &&
    Date.now() - gestures.watcher.inputAt > SAME_TASK_MS &&
    document.readyState === 'complete';

  function dispatch(event: Event): void {
    const { onInput, hosts } = overlay();
    if (onInput && event instanceof UIEvent) return onInput(event);
    if (state.paused || hosts.has(event.target as Element)) return;
    if (isElement(event.target) && ancestry(event.target).some(isDevTool)) return;
    if (!event.isTrusted) {
      const element = event.type === 'click' || event.type === 'input' ? targetOf(event) : undefined;
      if (event.type === 'click' && isFileField(element)) {
        chooserOpenedBy = gestures.last;
        gestures.watcher.note();
      }
      // A password manager's events are untrusted too, but don't come from the page's own world.
      const isFilledIn = event.type === 'input' && element && isPlainField(element) && !state.isInputScripted;
      // Chromium marks the end of a composition as untrusted. Alone it adds nothing: it needs typing in progress.
      if (event.type !== 'compositionend' && !isFilledIn && !isDriven(event, element)) return;
    }
    for (const listeners of parts) (listeners[event.type as keyof Listeners] as EventListener | undefined)?.(event);
  }

  const types = new Set([...parts.flatMap(Object.keys), ...PICKER_ONLY]);
  const listen = (): void => {
    for (const type of types)
      addEventListener(type, dispatch, { capture: true, passive: /wheel|touch|scroll/.test(type), signal });
  };
  listen();
  // `document.open()`, with which editors write their frames, removes every listener.
  const rewrites = new MutationObserver(listen);
  rewrites.observe(document, { childList: true });
  signal.addEventListener('abort', () => rewrites.disconnect());
  return { hovers, scrolls };
}
