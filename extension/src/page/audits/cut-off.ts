// Finds text that the edge of a box or of the window cuts, where no scrolling, ellipsis or control shows the rest.
import { DECLARED } from '../dom/controls.ts';
import type { Audit, Proposal } from './audit.ts';
import { areaOf, type Box, EVERYWHERE, heightOf, intersect, shareIn, viewport, widthOf } from './page/box.ts';
import { isPopup, isSetAside, namesOf } from './page/layers.ts';
import { apartFrom, chainOf, hasWords, isOutOfFlow, type Part, type TextRun } from './page/layout.ts';

/** Other fonts make a text a little wider or higher, and a line's box is higher than its letters. */
const LEAST_LOST = { ofWidth: 0.15, px: 14, ofHeight: 0.4 };
const MOVES_CONTENT =
  /carousel|slide|swipe|marquee|ticker|scroll|track|viewport|virtual|editor|progress|tabs|truncat|clamp/i;
const SHOWS_REST = /more|expand|show|read|all\b|next|prev|[‹›←→…]/i;

interface Edge {
  box: Box;
  /** Missing for the window. */
  part?: Part;
}

/** The boxes beyond which nothing of an element can be brought into view, innermost first. */
function edgesAround(part: Part, page: Box): Edge[] {
  const edges: Edge[] = [];
  let open = { x: true, y: true };
  const add = (box: Box, x: boolean, y: boolean, owner?: Part): void => {
    const [across, down] = [x && open.x ? box : EVERYWHERE, y && open.y ? box : EVERYWHERE];
    edges.push({ part: owner, box: { left: across.left, right: across.right, top: down.top, bottom: down.bottom } });
  };
  for (const clipper of chainOf(
    part.inside === (part.clipper?.inside ?? EVERYWHERE) ? part.clipper : part,
    'clipper',
  )) {
    const { overflowX, overflowY } = clipper.style;
    add(clipper.rect, /hidden|clip/.test(overflowX), /hidden|clip/.test(overflowY), clipper);
    open = { x: open.x && !/auto|scroll/.test(overflowX), y: open.y && !/auto|scroll/.test(overflowY) };
  }
  add(chainOf(part).some(({ position }) => position === 'fixed') ? viewport() : page, true, true);
  return edges;
}

/** What scrolling the page can reach. */
function pageBox([root, body]: Part[]): Box {
  const { overflowX } = (root!.style.overflowX === 'visible' && body ? body : root!).style;
  if (/hidden|clip/.test(overflowX)) return { ...viewport(), top: -scrollY, bottom: Infinity };
  return { ...EVERYWHERE, top: -scrollY, left: (body ?? root!).style.direction === 'rtl' ? -Infinity : -scrollX };
}

/** Some of the text shows, and a good part of one line doesn't. */
function isCut({ lines }: TextRun, edge: Box): boolean {
  const loses = (line: Box): boolean => {
    const left = intersect(line, edge);
    const lostWidth = widthOf(line) - widthOf(left);
    return (
      heightOf(left) < heightOf(line) * (1 - LEAST_LOST.ofHeight) ||
      lostWidth > Math.max(LEAST_LOST.px, widthOf(line) * LEAST_LOST.ofWidth)
    );
  };
  return lines.some(loses) && lines.some((line) => shareIn(line, edge) > LEAST_LOST.ofWidth);
}

/** Whether the box shortens its text on purpose, or moves it by script, as a carousel does. */
function isMeantToCut(part: Part, clipper: Part | undefined): boolean {
  const between = apartFrom(part, clipper).filter(({ element }) => !element.matches('html, body'));
  const isShortened = ({ element, style }: Part): boolean =>
    style.textOverflow !== 'clip' ||
    style.webkitLineClamp !== 'none' ||
    style.maskImage !== 'none' ||
    element.hasAttribute('title') ||
    MOVES_CONTENT.test(namesOf(element).replace(/\S*(overflow|scrollbar|tracking)-\S*/g, '')) ||
    getComputedStyle(element, '::after').backgroundImage.includes('gradient');
  const isMoved = (each: Part): boolean =>
    each.style.transform !== 'none' ||
    each.style.translate !== 'none' ||
    each.element.getAnimations().length > 0 ||
    (each.position !== 'static' && !!clipper && /left|top/.test(each.element.getAttribute('style') ?? ''));
  if (isSetAside(part) || [...between, ...(clipper ? [clipper] : [])].some(isShortened) || between.some(isMoved))
    return true;
  if (!clipper) return false;
  const { element } = clipper;
  const offersRest = [...(element.parentElement ?? element).querySelectorAll(DECLARED)].some(
    (control) =>
      !element.contains(control) &&
      (control.hasAttribute('aria-expanded') || SHOWS_REST.test(control.ariaLabel ?? control.textContent)),
  );
  const isIconOnly = widthOf(clipper.rect) < Number.parseFloat(part.style.fontSize) * 2;
  return offersRest || isIconOnly || element.scrollTop !== 0 || element.scrollLeft !== 0;
}

function proposal(element: Element, text: string | undefined, { part }: Edge): Proposal {
  if (!part)
    return {
      element,
      text,
      problem: ["is cut off by the window's edge, and no scrolling shows the rest"],
      cause: 'window',
    };
  const problem = part.element === element ? ['is cut off by its own box'] : ['is cut off by ', part.element];
  return {
    element,
    text,
    problem,
    styles: [[part.element, /hidden|clip/.test(part.style.overflowX) ? 'overflow-x' : 'overflow-y']],
    cause: part.element.classList.value || part.element,
  };
}

/** A menu or dialog may lose whole items, which no cut line gives away. */
function cutPopup(popup: Part, parts: Part[], page: Box): Proposal[] {
  const edge = edgesAround(popup, page).find(
    ({ part, box }) => part !== popup && shareIn(popup.rect, box) < 1 - LEAST_LOST.ofWidth,
  );
  if (!edge || isSetAside(popup) || shareIn(popup.rect, edge.box) < LEAST_LOST.ofWidth || edge.part?.element.scrollTop)
    return [];
  const isLost = (part: Part): boolean =>
    part.element.matches(DECLARED) &&
    areaOf(part.rect) > 1 &&
    part.style.visibility === 'visible' &&
    shareIn(part.rect, popup.rect) > 0.5 &&
    shareIn(part.rect, edge.box) < 0.5 &&
    chainOf(part).includes(popup);
  return parts.some(isLost) ? [proposal(popup.element, undefined, edge)] : [];
}

export const cutOff: Audit = ({ parts, texts }) => {
  const page = pageBox(parts);
  const inTexts = texts.flatMap((run) => {
    const room = intersect(run.part.inside, intersect(page, viewport()));
    if (!hasWords(run.text) || run.lines.every((line) => shareIn(line, room) === 1)) return [];
    const edge = edgesAround(run.part, page).find(({ box }) =>
      run.lines.some((line) => shareIn(line, box) < 1 - LEAST_LOST.ofWidth),
    );
    return edge && isCut(run, edge.box) && !isMeantToCut(run.part, edge.part)
      ? proposal(run.part.element, run.text, edge)
      : [];
  });
  const popups = parts.filter((part) => isOutOfFlow(part) && part.isShown && isPopup(part));
  return [...popups.flatMap((popup) => cutPopup(popup, parts, page)), ...inTexts];
};
