// Lets a person pick an element with the pointer or the arrow keys.
import { selectorFor } from '../page/selectors/locate.ts';
import { isElement, ancestry, renderedChildren, renderedParent } from '../page/dom/tree.ts';
import { isShown } from '../page/dom/visibility.ts';
import { describeElement } from './describe.ts';
import type { PickerReport } from './messages.ts';
import { showOverlay } from './overlay.ts';
import { takeInput } from './take-input.ts';

/** The longest wait for the pointer's styles to fade from a picked element. */
const UNHOVER_LIMIT_MS = 1000;
const CONTROLS = 'button, a[href], summary, [role=button]';

export interface Picking {
  press(key: string): void;
  end(): void;
}

/** A person who points at an icon or a label's span means the control that holds it. */
function intendedTarget(event: Event): Element | undefined {
  const [target] = event.composedPath();
  if (!isElement(target) || target.matches('iframe, frame')) return undefined;
  if (target === document.documentElement) return document.body;
  const isDecoration = target.closest('svg') !== null || target.textContent.trim() === '';
  const control = target.closest(CONTROLS);
  return control && (isDecoration || control.textContent.trim() === target.textContent.trim()) ? control : target;
}

const shownChildren = (element: Element | null): Element[] =>
  element ? [...renderedChildren(element)].filter(isElement).filter(isShown) : [];

function neighbour(element: Element, key: string): Element | null | undefined {
  if (key === 'ArrowDown') return shownChildren(element)[0];
  if (element === document.body) return undefined;
  if (key === 'ArrowUp') return renderedParent(element);
  const siblings = shownChildren(renderedParent(element));
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[key];
  return distance === undefined ? undefined : siblings[siblings.indexOf(element) + distance];
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** A replay's pointer won't be on the element, so its styles are read once those of `:hover` are gone. */
async function unhovered(element: Element): Promise<void> {
  const deadline = performance.now() + UNHOVER_LIMIT_MS;
  const isFading = (outer: Element): boolean => outer.getAnimations().some((one) => 'transitionProperty' in one);
  do await nextFrame();
  while (
    performance.now() < deadline &&
    (element.matches(':is(:hover):not(body, dialog)') || ancestry(element).some(isFading))
  );
}

export function startPicking(report: (report: PickerReport) => void): Picking {
  const ending = new AbortController();
  const overlay = showOverlay();
  let current: Element | undefined;
  let isChosen = false;

  const point = (element: Element | undefined): void => {
    if (element === current) return;
    current = element;
    overlay.outline(element ? [element] : []);
    if (element) report({ type: 'pointing', selector: selectorFor(element) });
  };

  const choose = async (element: Element): Promise<void> => {
    isChosen = true;
    overlay.cover();
    await unhovered(element);
    report({ type: 'picked', picked: describeElement(element) });
  };

  const press = (key: string): void => {
    if (isChosen) return;
    if (key === 'Escape') report({ type: 'cancelled' });
    else if (key === 'Enter' && current) void choose(current);
    else if (key.startsWith('Arrow')) point(current ? (neighbour(current, key) ?? current) : document.body);
  };

  const take = (event: Event): void => {
    const { type, key = '', button, relatedTarget } = event as Partial<KeyboardEvent & PointerEvent>;
    if (isChosen) return;
    // On release, so that no half of a key press or a click is left over for the app.
    if (type === 'keyup') press(key);
    else if (type === 'pointerover') point(intendedTarget(event));
    else if (type === 'pointerout' && !relatedTarget && window !== top) point(undefined);
    else if (type === 'pointermove' || type === 'pointerdown') point(current ?? intendedTarget(event));
    else if (type === 'pointerup' && button === 0 && current) void choose(current);
  };

  takeInput(take, ending.signal);
  return {
    press,
    end() {
      ending.abort();
      overlay.remove();
    },
  };
}
