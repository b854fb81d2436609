// Focuses a field, pastes into it and selects its text, for keyboard steps.
import { isDisabled, valueOf } from '../../dom/state.ts';
import { controlOf, focusedElement, holds, isElement, isTag, isText, renderedChildren } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';
import { nextFrame } from '../clock.ts';

type Field = HTMLInputElement | HTMLTextAreaElement;

export interface Focusing {
  replace?: boolean;
  append?: boolean;
}

export interface Focus {
  /** Why keys would not reach the element. */
  problem?: string;
  readOnly?: boolean;
  isEmpty?: boolean;
  /** The key that does what no script could: rich editors and some inputs keep their selection to themselves. */
  press?: string;
}

const FOCUSABLE = 'input, textarea, select, button, a[href], [contenteditable], [tabindex]';
const isField = (element: Element): element is Field => isTag(element, 'input') || isTag(element, 'textarea');

function* descendants(element: Element): Generator<Node> {
  for (const child of renderedChildren(element)) {
    yield child;
    if (isElement(child)) yield* descendants(child);
  }
}

function hasFocus(element: Element): boolean {
  const focused = focusedElement();
  if (!focused) return false;
  // In a rich editor the focus is on the editing host, and the caret in the element.
  return holds(element, focused) || ((element as HTMLElement).isContentEditable && holds(focused, element));
}

function giveFocus(element: Element): boolean {
  const inner = [...descendants(element)].filter((node) => isElement(node) && node.matches(FOCUSABLE));
  const host = (element as HTMLElement).isContentEditable ? element.closest('[contenteditable]') : null;
  return [element, host, ...inner].some((candidate) => {
    (candidate as HTMLElement | null)?.focus?.();
    return hasFocus(element);
  });
}

export function focus(given: Element, { replace, append }: Focusing): Focus {
  const element = controlOf(given);
  const hadFocus = hasFocus(element);
  if (!hadFocus && !giveFocus(element)) {
    if (isDisabled(element)) return { problem: 'is disabled' };
    return { problem: isShown(element) ? "can't take the focus" : 'is not visible' };
  }
  const focused = (focusedElement() ?? element) as HTMLElement;
  // A frame remembers its active element while another frame has the keyboard.
  if (window !== window.top) {
    if (focused === document.body) window.focus();
    focused.focus({ preventScroll: true });
  }
  const toEnd = append || !hadFocus;
  if (isField(focused)) {
    const state = { readOnly: focused.readOnly, isEmpty: focused.value === '' && !focused.validity.badInput };
    const end = focused.value.length;
    // A field that selects its content on focus means it to be typed over.
    const keepsSelection = !append && focused.selectionStart !== focused.selectionEnd;
    if (replace) focused.select();
    else if (!toEnd || keepsSelection || state.isEmpty) return state;
    else if (focused.selectionStart !== null) focused.setSelectionRange(end, end);
    else if (/^(email|number)$/.test(focused.type)) return { ...state, press: 'LineEnd' };
    return state;
  }
  if (!focused.isContentEditable) return {};
  if (replace) return { press: 'ControlOrMeta+a' };
  if (toEnd) getSelection()?.modify('move', 'forward', 'documentboundary');
  return {};
}

/** Focuses a field for plain text with all of it selected, so that what is inserted next replaces it. False for any other. */
export function selectPlainField(field: Element): boolean {
  const isPlain = isField(field) && /^(text(area)?|search|email|password|tel|url)$/.test(field.type);
  if (!isPlain || !field.matches(':read-write:not([aria-readonly=true])')) return false;
  field.select();
  field.focus();
  return focusedElement() === field;
}

/** True when the text is still to be inserted. */
export function paste(_root: Element, { text, html }: { text: string; html?: string }): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  if (html !== undefined) clipboardData.setData('text/html', html);
  const event = new ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true });
  // Firefox drops the constructor's clipboardData.
  Object.defineProperty(event, 'clipboardData', { value: clipboardData });
  const focused = (focusedElement() ?? document.body) as HTMLElement;
  if (!focused.dispatchEvent(event)) return false;
  return !(html !== undefined && focused.isContentEditable && document.execCommand('insertHTML', false, html));
}

/** Returns how many characters there are, and selects only if that is enough. */
export async function selectText(element: Element, { start, end }: { start: number; end: number }): Promise<number> {
  const nodes = [...descendants(element)].filter(isText);
  const length = valueOf(element)?.length ?? nodes.reduce((sum, node) => sum + node.length, 0);
  if (Math.max(start, end) > length) return length;
  if (!hasFocus(element) && (isField(element) || (element as HTMLElement).isContentEditable)) giveFocus(element);
  const locate = (offset: number, isStart: boolean): [Node, number] => {
    for (const node of nodes) {
      if (offset < node.length || (offset === node.length && !isStart)) return [node, offset];
      offset -= node.length;
    }
    return [nodes.at(-1) ?? element, nodes.at(-1)?.length ?? 0];
  };
  if (!isField(element)) getSelection()?.setBaseAndExtent(...locate(start, start < end), ...locate(end, end < start));
  else if (element.selectionStart === null) element.select();
  else element.setSelectionRange(Math.min(start, end), Math.max(start, end), end < start ? 'backward' : 'forward');
  await nextFrame();
  return length;
}
