// Finds a page that has more below and can't be scrolled though nothing is open, as when a dialog has left it locked.
import type { Audit } from './audit.ts';
import { areaOf, heightOf, intersect, middleOf, viewport } from './page/box.ts';
import { isNotice, isPopup } from './page/layers.ts';
import { chainOf, hasWords, isOutOfFlow, type Part } from './page/layout.ts';

/** An app that fills the window may overshoot it by a margin or a footer. */
const LEAST_HIDDEN_PX = 80;
/** Such an app may also keep its slides or sections below the window, and bring them in by script. */
const WINDOW_SLACK_PX = 2;

function lockOf(root: Part, body: Part): [Element, string] | undefined {
  if (body.position === 'fixed' && !/auto|scroll/.test(body.style.overflowY)) return [body.element, 'position'];
  const owner = root.style.overflowY === 'visible' ? body : root;
  return /hidden|clip/.test(owner.style.overflowY) ? [owner.element, 'overflow-y'] : undefined;
}

export const noScroll: Audit = ({ parts }) => {
  const [root, body] = parts;
  const lock = root && body?.element === document.body && lockOf(root, body);
  if (!lock) return [];
  const isFullScreen = ({ rect }: Part): boolean => Math.abs(heightOf(rect) - innerHeight) <= WINDOW_SLACK_PX;
  const isInFlow = (part: Part): boolean =>
    !isOutOfFlow(part) && part.style.transform === 'none' && !(isFullScreen(part) && part.rect.top > WINDOW_SLACK_PX);
  const isOutOfReach = (part: Part): boolean =>
    part.rect.bottom > innerHeight + LEAST_HIDDEN_PX && !part.clipper && chainOf(part).slice(0, -2).every(isInFlow);
  const hasText = ({ element, style }: Part): boolean =>
    element.childElementCount === 0 && hasWords(element.textContent) && style.visibility === 'visible';
  if (!parts.some((part) => isOutOfReach(part) && hasText(part))) return [];

  const [x, y] = middleOf(viewport());
  const isInMiddle = ({ box }: Part): boolean => box.left < x && box.right > x && box.top < y && box.bottom > y;
  const isOpen = (part: Part): boolean =>
    part.isShown &&
    areaOf(intersect(part.box, viewport())) > 0 &&
    (part.fill > 0 || part.element.matches('[role$=dialog]')) &&
    chainOf(part)
      .slice(0, -2)
      .some((outer) => isPopup(outer) || ((outer.position === 'fixed' || isNotice(outer)) && isInMiddle(part)));
  if (parts.some(isOpen)) return [];
  return [
    {
      problem: ["has more below, but can't be scrolled, though no dialog is open"],
      styles: [lock],
      path: location.pathname,
      mayBeLoading: true,
    },
  ];
};
