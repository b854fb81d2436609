// Decides whether a person can see an element, and says what hides it if not.
import { isTransparent } from './color.ts';
import { isDevTool } from './dev-tools.ts';
import { isTurnedAway } from './facing.ts';
import { isElement, isTag, isText, ancestry, renderedChildren } from './tree.ts';

/** Which element hides something, and by what. */
export interface Concealment {
  by: Element;
  reason: string;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The area outside which content is cut off, and the element that cuts it. */
interface Clip extends Box {
  by: Element;
}

/** What an element's ancestors do to it. Positioned elements escape some clips, so each kind has its own. */
export interface Clips {
  flow: Clip;
  absolute: Clip;
  fixed: Clip;
}

export interface Visibility {
  style: CSSStyleDeclaration;
  rect: DOMRect;
  /** Set when neither the element nor anything in it can be seen. */
  hiddenWithContent?: Concealment;
  /** Set when its own box and text can't be seen, though a descendant's might. */
  hiddenItself?: Concealment;
  inside: Clips;
}

const NEVER_SHOWN = new Set(['script', 'style', 'template', 'noscript', 'head']);
const NEVER_DRAWN_IN_SVG = new Set(['title', 'desc', 'metadata', 'defs', 'symbol', 'clipPath', 'mask']);
/** The old way to put a picture in the place of a text. */
const INDENT_OFF_PAGE_PX = -999;
/** Less changes no pixel by one level of 255. */
const FAINTEST_OPACITY = 0.002;
/** Screen-reader-only text stands in a box of one pixel. */
const SMALLEST_VISIBLE_PX = 1.5;

export function pageClips(owner: Document): Clips {
  const { scrollX = 0, scrollY = 0, innerWidth = 0, innerHeight = 0 } = owner.defaultView ?? {};
  const by = owner.documentElement;
  const isRtl = getComputedStyle(owner.body ?? by).direction === 'rtl';
  // Scrolling reaches whatever lies after the page's start, and nothing before it.
  const flow = { by, left: isRtl ? -Infinity : -scrollX, top: -scrollY, right: Infinity, bottom: Infinity };
  return { flow, absolute: flow, fixed: { by, left: 0, top: 0, right: innerWidth, bottom: innerHeight } };
}

function overlaps(clip: Box, box: Box): boolean {
  const isOpen = clip.right - clip.left >= SMALLEST_VISIBLE_PX && clip.bottom - clip.top >= SMALLEST_VISIBLE_PX;
  return isOpen && box.right > clip.left && box.left < clip.right && box.bottom > clip.top && box.top < clip.bottom;
}

function clipInside(element: Element, style: CSSStyleDeclaration, rect: DOMRect, outer: Clip): Clip {
  const { overflowX, overflowY } = style;
  if (overflowX === 'visible' && overflowY === 'visible') return outer;
  // The root's and the body's overflow belong to the viewport, and an inline box has none.
  if (isTag(element, 'html') || isTag(element, 'body') || (style.display === 'inline' && element.localName !== 'svg')) {
    return outer;
  }
  const span = (overflow: string, [start, end]: number[], [outerStart, outerEnd]: number[]): number[] => {
    if (overflow === 'visible') return [outerStart, outerEnd] as number[];
    const cut = [Math.max(start!, outerStart!), Math.min(end!, outerEnd!)] as const;
    const canScroll = overflow !== 'hidden' && overflow !== 'clip' && cut[1] - cut[0] >= SMALLEST_VISIBLE_PX;
    return canScroll ? [-Infinity, Infinity] : [...cut];
  };
  const [left = 0, right = 0] = span(overflowX, [rect.left, rect.right], [outer.left, outer.right]);
  const [top = 0, bottom = 0] = span(overflowY, [rect.top, rect.bottom], [outer.top, outer.bottom]);
  return { by: element, left, top, right, bottom };
}

/** A polygon whose corners all stand on one upright or level line, as at the start of a wipe. */
function isLine(clipPath: string): boolean {
  const corners = /^polygon\(([^()]*)\)/.exec(clipPath)?.[1]?.replace(/\b0%/g, '0px').split(', ') ?? [];
  return [0, 1].some((axis) => new Set(corners.map((corner) => corner.split(' ')[axis])).size === 1);
}

function clipsAll(clipPath: string): boolean {
  if (clipPath === 'none') return false;
  const sides = /^inset\(([^)r]*)/.exec(clipPath)?.[1]?.trim().split(' ');
  if (!sides) return /^circle\(0(px|%)/.test(clipPath) || isLine(clipPath);
  const [top = 0, right = top, bottom = top, left = right] = sides.map((side) =>
    side.endsWith('%') ? Number.parseFloat(side) : 0,
  );
  return top + bottom >= 100 || left + right >= 100;
}

function whyHiddenWithContent(element: Element, style: CSSStyleDeclaration): string | undefined {
  if (style.display === 'none') return element.hasAttribute('hidden') ? 'the hidden attribute' : 'display: none';
  if (NEVER_SHOWN.has(element.localName) || NEVER_DRAWN_IN_SVG.has(element.localName))
    return `a <${element.localName}> element`;
  if (isDevTool(element)) return 'being a tool of the dev server';
  if (style.display === 'contents') return undefined;
  if (Number(style.opacity) < FAINTEST_OPACITY) return 'opacity: 0';
  if (style.filter.includes('opacity(0)')) return 'filter: opacity(0)';
  if (clipsAll(style.clipPath)) return `clip-path: ${style.clipPath}`;
  if (/^(absolute|fixed)$/.test(style.position) && /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue('clip'))) {
    return `clip: ${style.getPropertyValue('clip')}`;
  }
  if (isTurnedAway(element, style)) return 'backface-visibility: hidden';
  if (element.checkVisibility?.() === false) return 'not being rendered, as in a closed <details>';
  return undefined;
}

/** One element's visibility, given what its ancestors do to it. */
export function visibilityWithin(element: Element, around: Clips): Visibility {
  const style = getComputedStyle(element);
  const rect = element.getBoundingClientRect();
  const reason = whyHiddenWithContent(element, style);
  if (reason) return { style, rect, hiddenWithContent: { by: element, reason }, inside: around };

  const { position, transform } = style;
  const isBoxless = style.display === 'contents';
  const isOutOfFlow = position === 'fixed' || position === 'absolute';
  const isInTopLayer = isOutOfFlow && element.matches('dialog[open]:modal, [popover]');
  const outer = isInTopLayer ? pageClips(element.ownerDocument) : around;
  const clip = isOutOfFlow ? outer[position] : outer.flow;
  const flow = isBoxless ? clip : clipInside(element, style, rect, clip);
  const holdsFixed = transform !== 'none';
  const inside = {
    flow,
    absolute: holdsFixed || position !== 'static' ? flow : outer.absolute,
    fixed: holdsFixed ? flow : outer.fixed,
  };
  const isFlat = rect.width === 0 || rect.height === 0;
  if (isFlat && (/^matrix\((0, 0|[^,]+, [^,]+, 0, 0),/.test(transform) || /(^| )0( |$)/.test(style.scale))) {
    return { style, rect, hiddenWithContent: { by: element, reason: 'a scale of 0' }, inside };
  }

  let hiddenItself: Concealment | undefined;
  if (style.visibility !== 'visible') hiddenItself = { by: element, reason: `visibility: ${style.visibility}` };
  else if (!isBoxless && !overlaps(flow, isFlat ? contentBox(element, rect) : rect)) {
    const isOffPage = flow.by === element.ownerDocument.documentElement;
    hiddenItself = isOffPage
      ? { by: element, reason: 'its position outside the page' }
      : { by: flow.by, reason: `overflow: ${getComputedStyle(flow.by).overflow}` };
  }
  return { style, rect, hiddenItself, inside };
}

/** Text overflows a box without width or height, so the content is measured instead. */
function contentBox(element: Element, rect: DOMRect): Box {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const content = element.firstChild ? range.getBoundingClientRect() : rect;
  const { left, top, right, bottom } = content.width + content.height > 0 ? content : rect;
  return { left, top, right: right + 1, bottom: bottom + 1 };
}

/** The element and the ancestors that it is painted with. A modal dialog or a popover is painted apart from its own. */
export function paintedWith(element: Element): Element[] {
  const chain = ancestry(element);
  const top = chain.findIndex((outer) => outer.matches(':modal, :popover-open') && outer.checkVisibility());
  return top < 0 ? chain : chain.slice(0, top + 1);
}

/** Like `visibilityWithin`, from the root down. What hides an ancestor with its content hides the element. */
export function visibilityOf(element: Element): Visibility {
  let around = pageClips(element.ownerDocument);
  let visibility: Visibility | undefined;
  let invisibleFrom: Concealment | undefined;
  for (const current of paintedWith(element).toReversed()) {
    visibility = visibilityWithin(current, around);
    if (visibility.hiddenWithContent) return visibility;
    invisibleFrom = visibility.style.visibility === 'visible' ? undefined : (invisibleFrom ?? visibility.hiddenItself);
    around = visibility.inside;
  }
  return { ...visibility!, hiddenItself: invisibleFrom ?? visibility!.hiddenItself };
}

const paintsItsText = (style: CSSStyleDeclaration): boolean =>
  style.backgroundClip.includes('text') && (style.backgroundImage !== 'none' || !isTransparent(style.backgroundColor));

/** Why the text that stands directly in an element can't be read, if it can't. */
export function unreadable(
  element: Element,
  { style, hiddenWithContent, hiddenItself }: Visibility,
): Concealment | undefined {
  if (hiddenWithContent ?? hiddenItself) return hiddenWithContent ?? hiddenItself;
  if (isTag(element, 'details') && !element.open) return { by: element, reason: 'a closed <details>' };
  if (style.contentVisibility === 'hidden') return { by: element, reason: 'content-visibility: hidden' };
  if (Number.parseFloat(style.textIndent) <= INDENT_OFF_PAGE_PX)
    return { by: element, reason: `text-indent: ${style.textIndent}` };
  if (style.fontSize === '0px') return { by: element, reason: 'font-size: 0' };
  if ('ownerSVGElement' in element) {
    const isUnpainted = element.matches('text, tspan') && style.fill === 'none' && style.stroke === 'none';
    return isUnpainted ? { by: element, reason: 'fill: none' } : undefined;
  }
  // The fill is what paints the letters. It is `color` unless it is set.
  if (!isTransparent(style.webkitTextFillColor)) return undefined;
  const isPainted =
    style.textShadow !== 'none' ||
    Number.parseFloat(style.webkitTextStrokeWidth) > 0 ||
    ancestry(element).some((outer) => paintsItsText(getComputedStyle(outer)));
  return isPainted ? undefined : { by: element, reason: 'a transparent colour' };
}

/** Whether the element's own box shows. An SVG line has no area, but its stroke has. */
export function hasVisibleBox(element: Element, { rect, hiddenWithContent, hiddenItself }: Visibility): boolean {
  if (hiddenWithContent ?? hiddenItself) return false;
  return 'ownerSVGElement' in element ? rect.width + rect.height > 0 : rect.width > 0 && rect.height > 0;
}

function showsAnything(element: Element, visibility: Visibility): boolean {
  if (visibility.hiddenWithContent) return false;
  if (hasVisibleBox(element, visibility)) return true;
  return [...renderedChildren(element)].some((child) =>
    isElement(child)
      ? showsAnything(child, visibilityWithin(child, visibility.inside))
      : isText(child) && child.data.trim() !== '' && !unreadable(element, visibility),
  );
}

/** Why a person could not see the element, even by scrolling; undefined when they could. */
export function concealmentOf(element: Element): Concealment | undefined {
  if (!element.isConnected) return { by: element, reason: 'having left the page' };
  const select = element.matches('option, optgroup') && element.closest('select');
  const shown = select || element;
  const visibility = visibilityOf(shown);
  if (showsAnything(shown, visibility)) return undefined;
  return visibility.hiddenWithContent ?? visibility.hiddenItself ?? { by: element, reason: 'a size of 0' };
}

export const isShown = (element: Element): boolean => !concealmentOf(element);

/** Whether some of the element is in view without scrolling, the page or any pane. */
export function isOnScreen(element: Element): boolean {
  if (!isShown(element)) return false;
  const rect = element.getBoundingClientRect();
  const panes = ancestry(element)
    .slice(1)
    .filter((outer) => !outer.matches('html, body') && /auto|scroll/.test(getComputedStyle(outer).overflow));
  const areas = [pageClips(element.ownerDocument).fixed, ...panes.map((pane) => pane.getBoundingClientRect())];
  return areas.every((area) => overlaps(area, rect));
}
