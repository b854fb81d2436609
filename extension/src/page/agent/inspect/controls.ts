// Finds the visible controls of a page: buttons, links, fields, and elements that were made clickable.
import { DECLARED } from '../../dom/controls.ts';
import { isElement, isTag, ancestry, renderedChildren } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';

/** What stands in these belongs to the one control. */
const WHOLE = 'a[href], button, select, textarea, summary, [contenteditable]:not([contenteditable=false])';
/** Bounds the walk on a huge page. */
const MOST_ELEMENTS = 30_000;

/** The elements under `root` as they are rendered, shadow trees included. `enter` may keep the walk out of one. */
export function* walk(root: Element, enter: (element: Element) => boolean = () => true): Generator<Element> {
  const waiting = [root];
  for (let count = 0; waiting.length > 0 && count < MOST_ELEMENTS; count++) {
    const element = waiting.pop()!;
    yield element;
    if (!enter(element)) continue;
    for (const child of [...renderedChildren(element)].toReversed()) if (isElement(child)) waiting.push(child);
  }
}

const hasBox = (element: Element): boolean => {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && element.checkVisibility({ visibilityProperty: true });
};

/** What a person aims at to use a declared control. A styled checkbox is often a transparent input, or its label. */
function faceOf(control: Element): Element | undefined {
  if (!isTag(control, 'input') || !/^(checkbox|radio|file)$/.test(control.type)) {
    return isShown(control) ? control : undefined;
  }
  if (hasBox(control) && isShown(control)) return control;
  const label = [...(control.labels ?? [])].find(isShown);
  return label ?? (hasBox(control) && control.parentElement && isShown(control.parentElement) ? control : undefined);
}

/** A div or span that was made clickable, which only its handler or its cursor tells. */
function looksClickable(element: Element): boolean {
  if (element.matches('html, body, label') || ancestry(element).some((outer) => outer.matches(DECLARED))) return false;
  const isPointed = (each?: Element): boolean => !!each && getComputedStyle(each).cursor === 'pointer';
  const isOffered = (element as HTMLElement).onclick || (isPointed(element) && !isPointed(ancestry(element)[1]));
  return !!isOffered && !(element.shadowRoot ?? element).querySelector(DECLARED) && isShown(element);
}

/** The controls that a person could see, in the order of the page. */
export function findControls(root: Element): Element[] {
  const found = new Set<Element>();
  const isOpen = (element: Element): boolean => !element.matches(WHOLE) && getComputedStyle(element).display !== 'none';
  for (const element of walk(root, isOpen)) {
    const face = element.matches(DECLARED) ? faceOf(element) : looksClickable(element) && element;
    if (face) found.add(face);
  }
  return [...found];
}

/** The field behind a label; otherwise the element itself. */
export const fieldOf = (element: Element): Element => (isTag(element, 'label') && element.control) || element;

/** Where a click on the element would lead by the markup alone: a link's address, or its form's. */
export function destinationOf(element: Element): string | undefined {
  const outer = ancestry(element).find((each) => each.matches('a[href], button, input[type=submit]'));
  if (!outer) return undefined;
  const form = (outer as HTMLButtonElement).type === 'submit' ? (outer as HTMLButtonElement).form : undefined;
  const written =
    outer.getAttribute('href') ?? (form && (outer.getAttribute('formaction') ?? form.getAttribute('action')));
  return typeof written === 'string' && URL.canParse(written, document.baseURI)
    ? new URL(written, document.baseURI).href
    : undefined;
}
