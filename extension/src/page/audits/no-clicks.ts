// Finds a page on which no control takes the pointer though nothing is open, as when a dialog has left its lock behind.
import { isDisabled } from '../dom/state.ts';
import { ancestry } from '../dom/tree.ts';
import type { Audit } from './audit.ts';
import { areaOf, type Box, intersect, middleOf, viewport } from './page/box.ts';
import { isNotice, isPopup, isScreen } from './page/layers.ts';
import { chainOf, isOutOfFlow, MEDIA, type Part, shownLines } from './page/layout.ts';

/** A smaller picture on a screen is a spinner. */
const LEAST_PICTURE_PX = 150;

function hitAt(box: Box): Element | null {
  const [x, y] = middleOf(intersect(box, viewport()));
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

const isInView = (box: Box): boolean => areaOf(intersect(box, viewport())) > 1;
const takesPointer = ({ element }: Part, box: Box): boolean => isInView(box) && ancestry(hitAt(box)).includes(element);
/** A toast often comes just as a dialog goes, and says nothing about the page. */
const isOfPage = (part: Part): boolean => !chainOf(part).some(isNotice);

/** Text on a panel is an open popup's. Text straight on a screen is such as "Loading". */
function isOnPanel(part: Part): boolean {
  const chain = chainOf(part);
  const surface = chain.find(({ fill }) => fill > 0);
  return chain.some(isPopup) || (chain.some(isOutOfFlow) && !!surface && !isScreen(surface.rect));
}

export const noClicks: Audit = ({ parts, texts, controls }) => {
  const usable = controls.filter((part) => isInView(part.box) && !isDisabled(part.element) && isOfPage(part));
  const [first] = usable;
  if (!first || usable.some((part) => takesPointer(part, part.box))) return [];
  const isPicture = ({ element, box }: Part): boolean => element.matches(MEDIA) && areaOf(box) > LEAST_PICTURE_PX ** 2;
  const isSomethingOpen =
    document.querySelector(':modal') !== null ||
    parts.some((part) => isPicture(part) && chainOf(part).some(isOutOfFlow) && takesPointer(part, part.box)) ||
    texts.some(
      (run) =>
        isOnPanel(run.part) && isOfPage(run.part) && shownLines(run).some((line) => takesPointer(run.part, line)),
    );
  if (isSomethingOpen) return [];

  const about = { path: location.pathname, mayBeLoading: true };
  const lead = 'takes no clicks, though no dialog is open';
  const holders = chainOf(first).filter(({ element }) => element !== first.element);
  const inert = holders.findLast(({ element }) => element.hasAttribute('inert'));
  if (inert) return [{ ...about, problem: [`${lead}: `, inert.element, ' has the inert attribute'] }];
  const locked = holders.findLast(({ style }) => style.pointerEvents === 'none');
  if (locked && first.style.pointerEvents === 'none') {
    return [{ ...about, problem: [lead], styles: [[locked.element, 'pointer-events']] }];
  }
  const hit = hitAt(first.box);
  const screen = chainOf(parts.find(({ element }) => element === hit)).findLast(
    (part) => isOutOfFlow(part) && isScreen(part.rect) && !holders.includes(part),
  );
  if (!screen) return [];
  const { element } = screen;
  const problem = ['lies over the whole page and takes its clicks, though no dialog is open'];
  return [{ ...about, element, problem, styles: [[element, 'position']], cause: element }];
};
