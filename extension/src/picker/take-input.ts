// Keeps the person's input from the app while they pick an element.
import { overlay } from '../capture/overlay.ts';

const POINTER_EVENTS = ['down', 'up', 'move', 'over', 'out', 'enter', 'leave'].flatMap((phase) => [
  `pointer${phase}`,
  `mouse${phase}`,
]);
const CLICK_EVENTS = ['click', 'auxclick', 'dblclick', 'contextmenu', 'dragstart', 'touchstart', 'touchend'];
/** Not the wheel: the page must still scroll while an element is picked. */
const TAKEN = [...POINTER_EVENTS, ...CLICK_EVENTS, 'keydown', 'keypress', 'keyup'];

/** Until `signal` aborts, the person's input goes to `take`, and neither to the app nor to the recorder. */
export function takeInput(take: (event: Event) => void, signal: AbortSignal): void {
  const intercept = (event: Event): void => {
    if (!event.isTrusted || !TAKEN.includes(event.type)) return;
    event.stopImmediatePropagation();
    if (!event.type.startsWith('touch')) event.preventDefault();
    take(event);
  };
  // The recorder's listeners come before any of the app's. These serve where it isn't running.
  for (const type of TAKEN) addEventListener(type, intercept, { capture: true, signal });
  const shared = overlay();
  shared.onInput = intercept;
  signal.addEventListener('abort', () => {
    if (shared.onInput === intercept) shared.onInput = undefined;
  });
}
