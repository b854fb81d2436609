// Tells apart the things that are meant to lie over a page: popups, notices, bars and screens.
import { DECLARED } from '../../dom/controls.ts';
import { type Box, heightOf, shareIn, viewport, widthOf } from './box.ts';
import { apartFrom, chainOf, isOutOfFlow, type Part } from './layout.ts';

const DIALOG = 'dialog, [role$=dialog], [aria-modal=true]';
const POPUP = `${DIALOG}, [popover], [role=menu], [role=listbox], [role=tooltip]`;
const POPUP_NAME =
  /menu|drop|pop(up|over|per)|modal|dialog|drawer|offcanvas|flyout|picker|calendar|suggest|autocomplete|results|lightbox|sheet|tray/i;
const NOTICE = '[role=alert], [role=status], [role=tooltip], [aria-live]';
const NOTICE_NAME = /toast|snack|notif|tooltip|tippy|cookie|consent/i;
/** How deep in its positioned wrappers a popup may stand. */
const WRAPPERS = 3;
/** A layer over this share of the viewport is a screen, and one along this share of a side is a bar. */
const NEARLY_ALL = 0.85;

export const namesOf = ({ id, classList }: Element): string => `${String(id)} ${classList.value}`;

/** Libraries position a wrapper, and put the role or the class on its only child. */
function withContent({ element }: Part): Element[] {
  const chain = [element];
  while (chain.length <= WRAPPERS && chain.at(-1)!.childElementCount === 1) chain.push(chain.at(-1)!.children[0]!);
  return chain;
}

export const isScreen = (box: Box): boolean => shareIn(viewport(), box) >= NEARLY_ALL;

/** A header, footer or sidebar that stays in place. */
export const isBar = ({ position, rect }: Part): boolean =>
  /fixed|sticky/.test(position) &&
  (widthOf(rect) >= innerWidth * NEARLY_ALL || heightOf(rect) >= innerHeight * NEARLY_ALL);

/** A toast, a tooltip or a cookie banner. */
export const isNotice = (part: Part): boolean =>
  isOutOfFlow(part) &&
  (part.parent?.element.matches(NOTICE) ||
    withContent(part).some((each) => each.matches(NOTICE) || NOTICE_NAME.test(namesOf(each))));

/** A menu, dialog or drawer, by its role or its name. A header across the page may be named a menu, and is none. */
export function isPopup(part: Part): boolean {
  if (!isOutOfFlow(part)) return false;
  if (part.element.closest(DIALOG) || withContent(part).some((each) => each.matches(DIALOG))) return true;
  if (isBar(part) && part.rect.top <= 0 && heightOf(part.rect) < innerHeight / 4) return false;
  return withContent(part).some((each) => each.matches(POPUP) || POPUP_NAME.test(namesOf(each)));
}

/** What floats over a page by design, though its markup may say so only by a shadow, or by the controls on it. */
export const isFloating = (part: Part): boolean =>
  isPopup(part) ||
  isNotice(part) ||
  (isOutOfFlow(part) && !isBar(part) && (part.style.boxShadow !== 'none' || !!part.element.querySelector(DECLARED)));

/** Placed by a script among many, as on a map, in a diagram, an editor or a virtual list. */
export function isPlacedByScript(part: Part): boolean {
  if (part.position !== 'absolute') return false;
  const isPlaced = (element: Element): boolean =>
    /transform|translate|left|top|inset/.test(element.getAttribute('style') ?? '');
  const { element } = part;
  const isTwin = (other: Element | null): boolean => !!other?.className && other.className === element.className;
  const hasTwin = isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling);
  return /translate/.test(element.getAttribute('style') ?? '') || (isPlaced(element) && hasTwin);
}

/** Hidden from assistive technology, as decoration is, and as the page behind a dialog is. */
export const isSetAside = (part: Part): boolean =>
  chainOf(part).some(({ element }) => element.matches('[aria-hidden=true], [inert]'));

/** Whether scrolling can bring a box of `part` out from under `cover`, and leave it in view. */
export function canScrollClear(part: Part, box: Box, cover: Part): boolean {
  const [own, other] = [apartFrom(part, cover), apartFrom(cover, part)];
  if (other.some(({ position }) => position === 'sticky') && !own.some(({ position }) => position === 'fixed'))
    return true;
  const isFixed = (chain: Part[]): boolean => chain.some(({ position }) => position === 'fixed');
  const scrollers = chainOf(part.clipper, 'clipper')
    .filter((pane) => /auto|scroll/.test(pane.style.overflow) && !chainOf(cover.clipper, 'clipper').includes(pane))
    .map(({ element }) => element);
  if (isFixed(other) && !isFixed(own)) scrollers.push(document.scrollingElement ?? document.documentElement);
  const { rect } = other.findLast(isOutOfFlow) ?? cover;
  return scrollers.some(
    ({ scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth }) =>
      (box.top + scrollTop >= rect.bottom - heightOf(box) / 2 && rect.bottom < innerHeight) ||
      (box.bottom - (scrollHeight - clientHeight - scrollTop) <= rect.top + heightOf(box) / 2 && rect.top > 0) ||
      (scrollWidth > clientWidth && (scrollLeft !== 0 || rect.left > 0)),
  );
}
