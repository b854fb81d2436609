// Keeps the listeners that the page adds, as no script can ask an element for them.
import { intercept } from '../../activity/intercept.ts';

export interface AddedListener {
  type: string;
  listener: unknown;
}

/** Bounds memory on a page that adds a listener at every render. */
const LISTENERS_KEPT = 200;

const added = new WeakMap<object, AddedListener[]>();

/** Must run before the page's scripts. `own` is the agent's listener. */
export function followListeners(own: unknown): void {
  intercept(EventTarget.prototype, 'addEventListener', (proceed, args, self) => {
    const [[type, listener], target] = [args, (self ?? window) as object];
    const result = proceed(...args);
    const list = added.get(target) ?? added.set(target, []).get(target)!;
    if (listener !== own && list.length < LISTENERS_KEPT) list.push({ type: String(type), listener });
    return result;
  });
}

/** Also those that have been removed since. */
export const listenersOn = (target: object): AddedListener[] => added.get(target) ?? [];
