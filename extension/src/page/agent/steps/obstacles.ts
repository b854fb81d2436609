// Finds what would keep a person from an element that a script could still reach.
import { focusedElement, holds, ancestry } from '../../dom/tree.ts';
import { visibilityOf } from '../../dom/visibility.ts';
import { listenersOn } from '../sources/listeners.ts';

const WHEEL = /^(wheel|mousewheel|DOMMouseScroll)$/;
const LOCKED = /^(hidden|clip)$/;
/** A layer that takes this share of the window, each way, is a screen. A smaller one may be the field's own label. */
const SCREEN_SHARE = 0.9;
/** A code editor keeps the field that takes its keys in a box this narrow. */
const SLIVER_PX = 3;

/** A box that listens to the wheel may scroll by script, whatever its overflow. */
const takesWheel = (target: object | null): boolean =>
  target !== null &&
  (listenersOn(target).some(({ type }) => WHEEL.test(type)) || Boolean((target as HTMLElement).onwheel));

/** Whether the page's overflow keeps a person from scrolling it up and down, as when a dialog has left it locked. */
export function isPageLocked(): boolean {
  const { documentElement: root, body } = document;
  const own = getComputedStyle(root).overflowY;
  const overflow = own === 'visible' && body ? getComputedStyle(body).overflowY : own;
  return LOCKED.test(overflow) && ![window, document, root, body].some(takesWheel);
}

export const PAGE_LOCKED = 'the page is kept from scrolling by overflow: hidden';

/** Playwright scrolls to whatever a script could. Says why a person couldn't. */
export function whyOutOfReach(element: Element): string | undefined {
  const { hiddenItself, rect } = visibilityOf(element);
  const around = ancestry(element);
  if (hiddenItself?.reason.startsWith('overflow') && hiddenItself.by !== element) {
    const scrollers = around.slice(0, around.indexOf(hiddenItself.by) + 2);
    const { offsetWidth } = hiddenItself.by as HTMLElement;
    const isEditorsField = element.matches('textarea') && offsetWidth > 0 && offsetWidth <= SLIVER_PX;
    return isEditorsField || scrollers.some(takesWheel) ? undefined : 'is not visible';
  }
  const isBeyond = rect.height > 0 && (rect.top >= innerHeight || rect.bottom <= 0);
  const isInPane = around.slice(1).some((outer) => /auto|scroll/.test(getComputedStyle(outer).overflowY));
  const isStuck = isBeyond && !isInPane && !hiddenItself && isPageLocked() && !around.some(takesWheel);
  return isStuck ? `is out of view, and ${PAGE_LOCKED}` : undefined;
}

function isInert(field: Element): boolean {
  const nearest = ancestry(field).find((outer) => outer.matches('[inert], dialog:modal'));
  return nearest ? nearest.hasAttribute('inert') : document.querySelector('dialog:modal') !== null;
}

function isScreen(layer: Element): boolean {
  const { width, height } = layer.getBoundingClientRect();
  return width >= innerWidth * SCREEN_SHARE && height >= innerHeight * SCREEN_SHARE;
}

/** Playwright fills a field wherever it stands. Whether a dialog or a screen would keep a person from it. */
export function isWalledOff(field: Element): boolean {
  if (isInert(field)) return true;
  const focused = focusedElement();
  if (focused && holds(field, focused)) return false;
  field.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = field.getBoundingClientRect();
  const stack = (field.getRootNode() as Document).elementsFromPoint(x + width / 2, y + height / 2);
  const above = stack.slice(0, Math.max(0, stack.indexOf(field)));
  return above.some((layer) => isScreen(layer) && !holds(layer, field) && !holds(field, layer));
}
