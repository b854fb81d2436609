// Reads what the audits need of a page in one walk: the shown elements, their clipping, and their lines of text.
import { collapseSpace } from '@witness/shared-schema/pattern';
import { DECLARED } from '../../dom/controls.ts';
import { builtInText } from '../../dom/text.ts';
import { isElement, isText, renderedChildren } from '../../dom/tree.ts';
import { type Clips, pageClips, unreadable, visibilityWithin } from '../../dom/visibility.ts';
import { areaOf, type Box, EVERYWHERE, intersect } from './box.ts';
import { colorOf } from './colors.ts';

/** Bounds the time on a huge page: after this many elements, only those within a screen of the viewport are read. */
const MOST_READ_ANYWHERE = 2500;
export const MEDIA = 'img, svg, canvas, video, iframe, frame, embed, object';

/** An element that is rendered. */
export interface Part {
  element: Element;
  style: CSSStyleDeclaration;
  position: string;
  rect: Box;
  /** What its ancestors' overflow leaves of `rect`, as they are scrolled now. */
  box: Box;
  /** Where its content can show. */
  inside: Box;
  parent?: Part;
  /** The nearest ancestor whose overflow applies to it. */
  clipper?: Part;
  /** Its place in the order of the document. */
  index: number;
  /** Multiplied by its ancestors'. */
  opacity: number;
  /** The alpha of its background; 1 for a picture. */
  fill: number;
  /** False where only its descendants may show. */
  isShown: boolean;
}

/** The text that stands directly in one element. */
export interface TextRun {
  part: Part;
  text: string;
  /** Without clipping. */
  lines: Box[];
}

export interface Layout {
  parts: Part[];
  /** Without the text that is meant for screen readers. */
  texts: TextRun[];
  controls: Part[];
}

interface Around {
  clips: Clips;
  /** The ancestor that clips a child, by the child's `position`. */
  clippers: Partial<Record<'flow' | 'absolute' | 'fixed', Part>>;
  parent?: Part;
}

export const isOutOfFlow = ({ position }: Part): boolean => position === 'absolute' || position === 'fixed';
export const isInTopLayer = (part: Part): boolean => isOutOfFlow(part) && part.element.matches(':modal, :popover-open');
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** The part and its ancestors, innermost first; or with `clipper`, those that clip it. */
export function chainOf(part: Part | undefined, link: 'parent' | 'clipper' = 'parent'): Part[] {
  const chain: Part[] = [];
  for (let each = part; each; each = each[link]) chain.push(each);
  return chain;
}

/** The part and those of its ancestors that don't hold the other one. */
export function apartFrom(part: Part, other: Part | undefined): Part[] {
  const shared = new Set(chainOf(other));
  return chainOf(part).filter((outer) => !shared.has(outer));
}

/** Where the element's overflow lets its content show. The root's and the body's belong to the viewport. */
function overflowBox({ element, style, rect }: Part): Box | undefined {
  if (style.overflow === 'visible' || /^(inline|contents|table-row)/.test(style.display.replace('inline-', ''))) return;
  if (element === document.documentElement) return;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return;
  const [across, down] = [style.overflowX, style.overflowY].map((value) => (value === 'visible' ? EVERYWHERE : rect));
  return { left: across!.left, right: across!.right, top: down!.top, bottom: down!.bottom };
}

function isFarAway(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && (bottom < -innerHeight || top > 2 * innerHeight);
}

export function readLayout(isForeign: (element: Element) => boolean): Layout {
  const layout: Layout = { parts: [], texts: [], controls: [] };
  const range = document.createRange();
  const linesOf = (node: Text): Box[] => (range.selectNodeContents(node), [...range.getClientRects()]);

  function visit(element: Element, { clips, clippers, parent }: Around): void {
    if (isForeign(element) || (layout.parts.length >= MOST_READ_ANYWHERE && isFarAway(element))) return;
    const visibility = visibilityWithin(element, clips);
    if (visibility.hiddenWithContent) return;
    const { style, rect } = visibility;
    const { position } = style;
    const isMedia = element.matches(MEDIA);
    const part: Part = {
      element,
      style,
      position,
      rect,
      box: rect,
      inside: EVERYWHERE,
      parent,
      index: layout.parts.length,
      opacity: (parent?.opacity ?? 1) * Number(style.opacity),
      fill: isMedia ? 1 : colorOf(style.backgroundColor)[3],
      isShown: !visibility.hiddenItself,
    };
    const outer = isInTopLayer(part) ? {} : clippers;
    part.clipper = outer[position === 'absolute' || position === 'fixed' ? position : 'flow'];
    const [room, own] = [part.clipper?.inside ?? EVERYWHERE, overflowBox(part)];
    part.box = intersect(rect, room);
    part.inside = own ? intersect(own, room) : room;
    layout.parts.push(part);
    if (part.isShown && areaOf(rect) > 1 && element.matches(DECLARED)) layout.controls.push(part);
    if (isMedia || builtInText(element) !== undefined) return;

    const children = [...renderedChildren(element)];
    const nodes = children.filter((node): node is Text => isText(node) && node.data.trim() !== '');
    if (nodes.length > 0 && !unreadable(element, visibility)) {
      const lines = nodes.flatMap(linesOf).filter((line) => areaOf(line) > 1);
      if (lines.length > 0)
        layout.texts.push({ part, lines, text: collapseSpace(nodes.map(({ data }) => data).join(' ')) });
    }
    if (!children.some(isElement)) return;
    const flow = own ? part : part.clipper;
    const holdsFixed = style.transform !== 'none' || style.translate !== 'none';
    const within = {
      flow,
      absolute: holdsFixed || position !== 'static' ? flow : outer.absolute,
      fixed: holdsFixed ? flow : outer.fixed,
    };
    for (const child of children) {
      if (isElement(child)) visit(child, { clips: visibility.inside, clippers: within, parent: part });
    }
  }

  visit(document.documentElement, { clips: pageClips(document), clippers: {} });
  return layout;
}

/** What can be seen of a run's lines, as its panes are scrolled now. */
export const shownLines = ({ part, lines }: TextRun): Box[] =>
  lines.map((line) => intersect(line, part.inside)).filter((line) => areaOf(line) > 1);
