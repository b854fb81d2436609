// Finds text and controls that something opaque is painted over, unless that is meant to lie over the page.
import { DECLARED } from '../dom/controls.ts';
import type { Audit, Proposal } from './audit.ts';
import { areaOf, type Box, indexByRow, intersect, shareIn, viewport } from './page/box.ts';
import {
  canScrollClear,
  isBar,
  isFloating,
  isNotice,
  isPlacedByScript,
  isPopup,
  isScreen,
  isSetAside,
} from './page/layers.ts';
import { apartFrom, chainOf, hasWords, isOutOfFlow, MEDIA, type Part, shownLines } from './page/layout.ts';
import { isPaintedOver } from './page/paint-order.ts';

/** Badges and stacked avatars cover less of what they stand on. */
const LEAST_SHARE = 0.5;
const OPAQUE = 0.9;
const WHOLLY = 0.95;
/** Smaller controls are the hidden inputs behind drawn ones. */
const LEAST_CONTROL_AREA = 150;
/** How many levels above a field its own decoration may branch off. */
const WIDGET_DEPTH = 3;
const DISMISSES = /accept|agree|allow|close|dismiss|got it|^\s*(ok|[×✕✖x])\s*$/i;

const canBeDismissed = ({ element }: Part): boolean =>
  [...element.querySelectorAll(DECLARED)].some((each) => DISMISSES.test(each.ariaLabel ?? each.textContent));

/** Slides, tabs or cards of one kind that are kept on top of each other. */
const areTwins = ({ element, rect }: Part, other: Part): boolean =>
  element.localName === other.element.localName &&
  element.classList[0] === other.element.classList[0] &&
  shareIn(rect, other.rect) > OPAQUE;

/** Whether a page's author means `upper` to lie over this box of `lower`. */
export function isMeantToLieOver(upper: Part, lower: Part, box: Box, parts: Part[]): boolean {
  const [above, below] = [apartFrom(upper, lower), apartFrom(lower, upper)];
  const [top, bottom] = [above.at(-1), below.at(-1)];
  // One holds the other.
  if (!top || !bottom) return true;
  if (above.some((part) => isPopup(part) || isNotice(part)) || isSetAside(lower)) return true;
  if (areTwins(top, bottom) || canScrollClear(lower, box, upper)) return true;
  const layer = above.findLast(isOutOfFlow);
  if (layer && isScreen(layer.rect))
    return layer.element.matches(MEDIA) || !!layer.element.querySelector(`${DECLARED}, img, video, canvas, iframe`);
  if (layer && isBar(layer) && canBeDismissed(layer)) return true;

  const popup = below.findLast(isFloating);
  // A drawer may wait behind the page, which slides away to show it.
  if (popup && isPopup(popup))
    return (
      above.some(isFloating) ||
      (shareIn(viewport(), upper.rect) > LEAST_SHARE && shareIn(popup.rect, upper.rect) > WHOLLY)
    );
  const hidden = below.findLast(isOutOfFlow);
  if (hidden && shareIn(hidden.rect, upper.rect) > WHOLLY && !(layer && isBar(layer))) return true;
  if ([...above, ...below].some(isPlacedByScript) || above.some(isFloating)) return true;
  if (
    below.length <= WIDGET_DEPTH &&
    lower.element.matches('input, select, textarea') &&
    top.parent?.element !== document.body
  )
    return true;
  if (!layer) return false;
  if (layer.position === 'fixed') {
    const isBackdrop = (part: Part): boolean =>
      isOutOfFlow(part) &&
      part.fill > 0 &&
      isScreen(part.box) &&
      isPaintedOver(part, lower) &&
      isPaintedOver(layer, part);
    const isDrawer =
      !!layer.element.id &&
      !!document.querySelector(`[aria-expanded=true][aria-controls="${CSS.escape(layer.element.id)}"]`);
    return !isBar(layer) || isDrawer || parts.some(isBackdrop);
  }
  const host = top.parent!;
  const hasContent = upper.element.matches(MEDIA) || hasWords(layer.element.textContent);
  const isTooltip =
    !host.element.matches('html, body, main') && top !== layer && top.element.matches(':hover, :focus-within');
  // Such as a photo over its owner's initials.
  return isTooltip || (hasContent && shareIn(host.rect, layer.rect) > OPAQUE);
}

export const covered: Audit = ({ parts, texts, controls }) => {
  const isOpaque = ({ element, isShown, fill, opacity, box }: Part): boolean =>
    isShown && fill * opacity >= OPAQUE && areaOf(box) > 1 && !element.matches('html, body, svg, canvas');
  const opaqueAt = indexByRow(parts.filter(isOpaque));
  const content = [
    ...texts.filter(({ text }) => hasWords(text)).map((run) => ({ ...run, boxes: shownLines(run) })),
    ...controls
      .filter(({ box, element }) => areaOf(box) >= LEAST_CONTROL_AREA && !hasWords(element.textContent))
      .map((part) => ({ part, text: undefined, boxes: [part.box] })),
  ];
  return content.flatMap(({ part, text, boxes }): Proposal | [] => {
    for (const box of boxes) {
      const over = opaqueAt(box).filter(
        (other) =>
          other !== part &&
          shareIn(box, other.box) >= LEAST_SHARE &&
          isPaintedOver(other, part) &&
          !chainOf(part).includes(other),
      );
      const [cover] = over;
      if (!cover || over.some((other) => isMeantToLieOver(other, part, box, parts))) continue;
      const [upper, lower] = [apartFrom(cover, part), apartFrom(part, cover)].map((chain) =>
        chain.findLast(({ position }) => position !== 'static'),
      );
      const { element } = upper ?? cover;
      const pixelTests: Proposal['pixelTests'] = [
        { element: part.element, box: intersect(box, cover.box), hides: 'element', isSeen: false },
      ];
      if (isScreen(cover.box) && upper) {
        return {
          element,
          problem: ['lies over the whole page'],
          mayBeLoading: true,
          styles: [[element, 'position']],
          pixelTests,
          cause: element,
        };
      }
      const levels = [upper, lower].flatMap((layer) => (layer && layer.style.zIndex !== 'auto' ? layer.element : []));
      return {
        element: part.element,
        text,
        problem: ['is covered by ', element],
        styles: [
          ...(upper?.style.zIndex === 'auto' ? [[element, 'position']] : []),
          ...levels.map((layer) => [layer, 'z-index']),
        ] as Proposal['styles'],
        pixelTests,
        cause: element,
      };
    }
    return [];
  });
};
