// Lets a click go straight to its point, without Playwright's waits, on a page that is known to be still.
import type { Point } from '@witness/shared-schema';
import { isDisabled } from '../../dom/state.ts';
import { ancestry } from '../../dom/tree.ts';
import { isUncovered } from './input.ts';
import type { PageState } from '../page-state.ts';

const PRESS_EVENTS = 'pointerdown mousedown pointerup mouseup click auxclick contextmenu'.split(' ');
/** A navigation begins with the first. A form that is sent fires the second at once, and navigates a task later. */
const LEAVING_EVENTS = ['beforeunload', 'formdata'];

interface Aiming {
  /** Where in the window the element can be clicked at once, if it can. A press that lands elsewhere is kept from the page. */
  aim(element: Element, at: Point | undefined): Promise<Point | undefined>;
  /** Ends that. Tells whether a press was kept from the page, and whether the click may have begun a navigation. */
  endAim(): { isMissed: boolean; mayLeave: boolean };
}

/** The browser's mouse counts from the corner of what is shown, which a zoom or a pan moves. */
const isUnzoomed = (): boolean =>
  visualViewport?.scale === 1 && visualViewport.offsetLeft === 0 && visualViewport.offsetTop === 0;

/** A point of the element's border box, or else its middle. One that is partly out of view is scrolled in, as by Playwright. */
function pointOf(element: Element, at: Point | undefined): Point {
  if (!at) (element as Element & { scrollIntoViewIfNeeded(): void }).scrollIntoViewIfNeeded();
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + (at?.x ?? width / 2), y: top + (at?.y ?? height / 2) };
}

/** Playwright watches a target for two frames to see whether it moves. On a page known to be still, a click needn't wait. */
export function aimOperations(state: PageState): Aiming {
  let target: Element | undefined;
  let [isMissed, mayLeave] = [false, false];
  const noteLeaving = (): void => void (mayLeave = true);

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
        isUnzoomed() &&
        isUncovered(element, at) &&
        ancestry(element).every((outer) => outer.getAnimations().length === 0 && !outer.matches('svg, marquee'));
      [target, isMissed] = [isClear ? element : undefined, false];
      if (!isClear) return undefined;
      listen();
      mayLeave = ancestry(element).some((outer) => outer.matches('a[href], form'));
      for (const type of LEAVING_EVENTS) addEventListener(type, noteLeaving, true);
      return pointOf(element, at);
    },
    endAim() {
      const answer = { isMissed, mayLeave };
      [target, isMissed, mayLeave] = [undefined, false, false];
      for (const type of LEAVING_EVENTS) removeEventListener(type, noteLeaving, true);
      return answer;
    },
  };
}
