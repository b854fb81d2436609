// Finds a page that is wider than its window, and the element that makes it so.
import type { Audit } from './audit.ts';
import { widthOf } from './page/box.ts';
import { chainOf, type Part } from './page/layout.ts';

/** Rounding, a border or another font may add this much. */
const SLACK_PX = 8;
/** An app may scroll in a pane and not in the window. The pane that is this wide and holds the heading is its page. */
const LEAST_PANE_SHARE = 0.9;

export const sidewaysScroll: Audit = ({ parts, texts }) => {
  const [root, body] = parts;
  if (!root) return [];
  const isPageWide = (part: Part): boolean =>
    part.element.scrollWidth > widthOf(part.rect) + SLACK_PX &&
    /auto|scroll/.test(part.style.overflowX) &&
    widthOf(part.rect) >= innerWidth * LEAST_PANE_SHARE &&
    part.style.scrollSnapType === 'none';
  const pane = chainOf(parts.find(({ element }) => element.localName === 'h1')?.clipper, 'clipper').find(isPageWide);
  const { scrollWidth, scrollLeft } = pane?.element ?? document.scrollingElement ?? root.element;
  // A scroll bar's width is left out, as `100vw` includes it on some machines only.
  const width = Math.round(pane ? widthOf(pane.rect) : innerWidth);
  const { overflowX } = (pane ?? (root.style.overflowX === 'visible' && body ? body : root)).style;
  if (scrollWidth <= width + SLACK_PX || /hidden|clip/.test(overflowX)) return [];

  const start = (pane?.rect.left ?? 0) - scrollLeft;
  const sticksOut = ({ left, right }: Part['rect']): boolean =>
    right > start + width + SLACK_PX || (left < start - SLACK_PX && root.style.direction === 'rtl');
  const isFree = (part: Part): boolean =>
    part.clipper === pane && !chainOf(part).some(({ position }) => !pane && position === 'fixed');
  const widest =
    parts.find((part) => sticksOut(part.rect) && isFree(part)) ??
    texts.find(({ part, lines }) => lines.some(sticksOut) && isFree(part))?.part;
  const sizes = `${scrollWidth}px of content in ${width}px`;
  const problem = [widest ? `makes the page scroll sideways: ${sizes}` : `scrolls sideways: ${sizes}`];
  const prop =
    widest &&
    (/^(auto|0px)$/.test(widest.style.minWidth)
      ? widest.style.whiteSpace === 'normal'
        ? 'width'
        : 'white-space'
      : 'min-width');
  return [{ element: widest?.element, path: location.pathname, problem, styles: widest && [[widest.element, prop!]] }];
};
