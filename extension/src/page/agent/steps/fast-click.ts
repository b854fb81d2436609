// Lets a click skip Playwright's wait on a page that is known to be still.
import { isDisabled } from '../../dom/state.ts';
import { ancestry } from '../../dom/tree.ts';
import { isUncovered } from './input.ts';
import type { PageState } from '../page-state.ts';

const PRESS_EVENTS = 'pointerdown mousedown pointerup mouseup click auxclick contextmenu'.split(' ');

interface Aiming {
  /** Whether the element can be clicked at once. If so, a press that lands elsewhere is kept from the page. */
  aim(element: Element, at: { x: number; y: number } | undefined): Promise<boolean>;
  /** Ends that, and tells whether a press was kept from the page. */
  wasMissed(): boolean;
}

/** Playwright watches a target for two frames to see whether it moves. On a page known to be still, a click needn't wait. */
export function aimOperations(state: PageState): Aiming {
  let target: Element | undefined;
  let isMissed = false;

  function blockIfMissed(event: Event): void {
    if (!event.isTrusted) return;
    if (target) {
      const { clientX, clientY } = event as MouseEvent;
      // A target that has been removed has a root that finds nothing.
      const hit = (target.getRootNode() as Document).elementFromPoint?.(clientX, clientY);
      isMissed = !ancestry(hit).includes(target) || isDisabled(target);
      target = undefined;
    }
    if (!isMissed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Before the page's scripts run, so as to come before their listeners; and again later, as `document.write` removes them.
  const listen = (): void => PRESS_EVENTS.forEach((type) => addEventListener(type, blockIfMissed, true));
  listen();

  return {
    async aim(element, at) {
      const isClear =
        (await state.isStill()) &&
        element.isConnected &&
        isUncovered(element, at) &&
        ancestry(element).every((outer) => outer.getAnimations().length === 0 && !outer.matches('svg, marquee'));
      listen();
      [target, isMissed] = [isClear ? element : undefined, false];
      return isClear;
    },
    wasMissed() {
      const answer = isMissed;
      [target, isMissed] = [undefined, false];
      return answer;
    },
  };
}
