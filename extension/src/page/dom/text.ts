// Reads the text that a person can see in an element.
import { collapseSpace } from '@witness/shared-schema/pattern';
import { inScreenOrder as sortByScreen } from './screen-order.ts';
import { isElement, isTag, isText, renderedChildren } from './tree.ts';
import { isShown, visibilityWithin, type Visibility, visibilityOf, unreadable } from './visibility.ts';

const NOT_TEXT = new Set(['script', 'style', 'template', 'noscript']);
/** What stands in these is a fallback or a default, and is not drawn. */
const CONTENT_NOT_DRAWN = new Set(['canvas', 'iframe', 'video', 'audio', 'object', 'textarea', 'progress', 'meter']);

/** Whether a person reads a break between this element's text and its neighbours'. */
export const breaksText = (element: Element, display: string): boolean =>
  isTag(element, 'br') || !/^(inline|contents|ruby|none)/.test(display) || element.localName === 'text';

/** The text that a control draws itself, in place of its children's. */
export function builtInText(element: Element): string | undefined {
  if (isTag(element, 'select')) {
    return ` ${[...element.options].flatMap((option) => (option.hidden ? [] : option.label)).join(' ')} `;
  }
  if (isTag(element, 'input')) return /^(button|submit|reset)$/.test(element.type) ? element.value : '';
  return CONTENT_NOT_DRAWN.has(element.localName) ? '' : undefined;
}

function gather(element: Element, visibility: Visibility, inScreenOrder: boolean): string {
  if (visibility.hiddenWithContent) return '';
  const isReadable = !unreadable(element, visibility);
  const builtIn = builtInText(element);
  let text = isReadable ? (builtIn ?? '') : '';
  const children = builtIn === undefined ? renderedChildren(element) : [];
  for (const child of inScreenOrder ? sortByScreen([...children], visibility.style) : children) {
    if (isElement(child)) text += gather(child, visibilityWithin(child, visibility.inside), inScreenOrder);
    else if (isReadable && isText(child)) text += child.data;
  }
  return breaksText(element, visibility.style.display) ? ` ${text} ` : text;
}

function gatherAll(node: Node): string {
  if (isText(node)) return node.data;
  if (!isElement(node) || NOT_TEXT.has(node.localName)) return '';
  const text = [...renderedChildren(node)].map(gatherAll).join('');
  return breaksText(node, getComputedStyle(node).display) ? ` ${text} ` : text;
}

/** The text that a person could see in an element: white space collapsed, before text-transform. */
export function visibleText(element: Element, { includeHidden = false, inScreenOrder = false } = {}): string {
  if (includeHidden || isTag(element, 'title')) return collapseSpace(gatherAll(element));
  if (isTag(element, 'textarea')) return isShown(element) ? collapseSpace(element.value) : '';
  if (element.matches('option, optgroup')) return isShown(element) ? collapseSpace(gatherAll(element)) : '';
  return collapseSpace(gather(element, visibilityOf(element), inScreenOrder));
}
