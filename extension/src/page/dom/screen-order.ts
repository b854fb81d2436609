// Puts an element's children in the order in which a person reads them, whatever CSS has done to the document's.
import { isElement, isText } from './tree.ts';

/** Neighbours may share a border, or a pixel of rounding. */
const OVERLAP_PX = 2;

function boxOf(element: Element): DOMRect {
  if (getComputedStyle(element).display !== 'contents') return element.getBoundingClientRect();
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

const byHeight = (one: DOMRect, other: DOMRect): number =>
  Number(other.bottom <= one.top + OVERLAP_PX) - Number(one.bottom <= other.top + OVERLAP_PX);
const byWidth = (one: DOMRect, other: DOMRect): number =>
  Number(other.right <= one.left + OVERLAP_PX) - Number(one.right <= other.left + OVERLAP_PX);

/** Row by row, or column by column where the content flows that way. Running text keeps its order. */
export function inScreenOrder(children: Node[], style: CSSStyleDeclaration): Node[] {
  const elements = children.filter(isElement);
  const isRunningText =
    children.some((child) => isText(child) && child.data.trim() !== '') ||
    elements.some((element) => getComputedStyle(element).display === 'inline');
  if (isRunningText || style.writingMode !== 'horizontal-tb') return children;
  const flowsDown =
    style.columnCount !== 'auto' ||
    style.columnWidth !== 'auto' ||
    (style.display.endsWith('flex') && style.flexDirection.startsWith('column') && style.flexWrap !== 'nowrap') ||
    (style.display.endsWith('grid') && style.gridAutoFlow.startsWith('column'));
  const sign = style.direction === 'rtl' ? -1 : 1;
  const placed = elements
    .map((element) => ({ element, box: boxOf(element) }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
  const sorted = placed.toSorted(({ box: one }, { box: other }) => {
    const [down, across] = [byHeight(one, other), sign * byWidth(one, other)];
    return flowsDown ? across || down : down || across;
  });
  // What has no box, such as the white space between two, stays where it is.
  const moved = new Map<Node, Node>(placed.map(({ element }, at) => [element, sorted[at]!.element]));
  return children.map((child) => moved.get(child) ?? child);
}
