// Works out which element an event was meant for, and where in it the pointer was.
import type { Modifier, Point } from '@witness/shared-schema';
import { ownTexts } from '../page/selectors/search.ts';
import { holds, isElement, isTag, ancestry } from '../page/dom/tree.ts';

export const IS_APPLE = /Mac|iP/.test(navigator.platform);

const NATIVE_CONTROLS = 'button, a[href], input, select, textarea, label, summary';
const CONTROL_ROLES = 'button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch slider';
export const CONTROLS = [NATIVE_CONTROLS, ...CONTROL_ROLES.split(' ').map((role) => `[role=${role}]`)].join(', ');
/** A control larger than this many levels is a panel that happens to have a role. */
const DEEPEST_IN_CONTROL = 7;
const TYPED_INTO = /^(text|search|email|url|tel|password|number)$/;
/** The browser draws a picker for these, and only the value that it gives is recorded. */
const PICKED = /^(range|color|date|time|datetime-local|month|week)$/;

export type PlainField = HTMLInputElement | HTMLTextAreaElement;

export const isPlainField = (element: Element): element is PlainField =>
  isTag(element, 'textarea') || (isTag(element, 'input') && TYPED_INTO.test(element.type));

export const isPickedField = (element: Element): boolean =>
  isTag(element, 'input') ? PICKED.test(element.type) : element.closest('select') !== null;

/** An option of a select that shows several at once. The page gets its clicks, as it doesn't a dropdown's. */
export const isInListBox = (element: Element): boolean =>
  element.matches('select:is([multiple], [size]):not([size="1"], [size="0"]) option');
export const isFileField = (element: Element | null | undefined): element is HTMLInputElement =>
  element?.matches('input[type=file]') ?? false;

/** The outermost element of the rich-text editor that the element is in. */
export function editorOf(element: Element): HTMLElement | undefined {
  const chain = ancestry(element) as HTMLElement[];
  const isEditor = (each: HTMLElement): boolean =>
    each.isContentEditable || Boolean((each as { editContext?: unknown }).editContext);
  const outside = chain.findIndex((each) => !isEditor(each));
  const editable = outside < 0 ? chain : chain.slice(0, outside);
  return editable.findLast((each) => !isTag(each, 'html'));
}

/** The field or editor that typing at the element goes into. */
export const fieldOf = (element: Element): Element | undefined =>
  isPlainField(element) ? (element.readOnly ? undefined : element) : editorOf(element);

export function targetOf(event: Event): Element | undefined {
  return event.composedPath().find(isElement) as Element | undefined;
}

export function elementAt(point: Point, root: Document | ShadowRoot = document): Element | undefined {
  const found = root.elementFromPoint(point.x, point.y) ?? undefined;
  return found?.shadowRoot && found.shadowRoot !== root && found.getRootNode() === root
    ? (elementAt(point, found.shadowRoot) ?? found)
    : found;
}

/** What the person meant by pointing at an element: the button, not the icon in it; the drawing, not a line of it. */
export function intendedTarget(hit: Element): Element {
  const editor = editorOf(hit);
  if (editor) return editor;
  if (isInListBox(hit)) return hit;
  const chain = ancestry(hit).slice(0, DEEPEST_IN_CONTROL);
  const control = chain.find((element) => element.matches(CONTROLS));
  if (control) return control;
  const shown = chain.find((element) => element.localName !== 'slot') ?? hit;
  const icon = hit.closest('svg');
  const { width = Infinity, height = Infinity } = icon?.getBoundingClientRect() ?? {};
  return icon && width <= 64 && height <= 64 ? icon : shown;
}

export function offsetIn(element: Element, { x, y }: Point): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: Math.round(x - left), y: Math.round(y - top) };
}

export function middleOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

const NEAR_PX = 3;

export const positionUnlessMiddle = (element: Element, point: Point): Point | undefined =>
  distance(middleOf(element), point) <= NEAR_PX ? undefined : offsetIn(element, point);

/** Where in the element to point; undefined when its middle does as well, which survives a change of layout. */
export function positionIn(element: Element, hit: Element, point: Point): Point | undefined {
  const atMiddle = elementAt(middleOf(element));
  const isMiddleReachable =
    atMiddle !== undefined &&
    (holds(element, atMiddle) || holds(atMiddle, element)) &&
    (intendedTarget(atMiddle) === element || atMiddle.shadowRoot !== null);
  const isLeaf = element.matches(NATIVE_CONTROLS) || (element.localName === 'svg' && element !== hit);
  const isSamePart = atMiddle === hit || ownTexts(hit).length > 0;
  const isSurface = element.matches('canvas, [role=slider], input[type=image]') || editorOf(element) !== undefined;
  const isWorded = element.matches(CONTROLS) || ownTexts(element).length > 0;
  const { width, height } = element.getBoundingClientRect();
  const isSmall = Math.max(width, height) <= 48;
  const isAnywhere = !isSurface && isMiddleReachable && (isLeaf || isSmall || (isWorded && isSamePart));
  return isAnywhere ? undefined : positionUnlessMiddle(element, point);
}

/** The platform's shortcut key is written so that it means the same on every other. */
export function modifiersOf({
  altKey,
  ctrlKey,
  metaKey,
  shiftKey,
}: MouseEvent | KeyboardEvent): Modifier[] | undefined {
  const [shortcut, other] = IS_APPLE ? [metaKey, ctrlKey] : [ctrlKey, metaKey];
  const held = [
    shortcut && 'ControlOrMeta',
    other && (IS_APPLE ? 'Control' : 'Meta'),
    altKey && 'Alt',
    shiftKey && 'Shift',
  ];
  return held.some(Boolean) ? (held.filter(Boolean) as Modifier[]) : undefined;
}

export const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
