// Recognises a consent wall or a tour. Some visitors get one and some don't, so its gestures are optional, and it is
// left out of every snapshot: no other step's check may depend on it.
import { ancestry, markupParent } from '../page/dom/tree.ts';
import { isShown } from '../page/dom/visibility.ts';
import { resolveSelector } from '../page/selectors/resolve.ts';
import type { Gestures } from './gestures.ts';
import { noteCheck } from './outside.ts';

/** The ids and classes of common consent managers and tour libraries. */
const BY_NAME =
  /cookie-?(banner|consent|notice|bar|law)|consent-?(banner|manager)|onetrust|cookiebot|didomi|usercentrics|osano-cm|cc-window|shepherd-element|introjs-tooltip|driver-popover|joyride/i;
const LAYER = /cookie|consent|gdpr|tour|onboard|banner|modal|popup|popover/i;
const CONSENT =
  /\b(use|uses|accept|allow|reject|manage)\b.{0,40}\bcookies|\bcookie (policy|settings|preferences)|\bprivacy (choices|preferences)|\b(verwende|utilis|utiliza|gebruik)\w*.{0,40}\bcookie/is;
const AGREES = /accept|agree|allow|reject|decline|got it|^ok|akzeptier|zustimm|acept|accett|aceit|akkoord/i;
const TOUR = /\b(skip|start|end|take) (the |a |this )?(tour|intro|walkthrough|tutorial)\b/i;
/** These say less, so they count only on what a page shows by itself. */
const POSTPONES = /^(skip|got it|no,? thanks|not now|(maybe|remind me) later)[.!]?$/i;
/** A person who clicks on these words has asked for what follows, and it is then no interruption. */
const ASKS_FOR_IT = /cookie|privacy|consent|tour|tutorial/i;
/** A banner without a telling name stands this close to the root. */
const DEEPEST_BANNER = 5;
/** More text than this is a page, not a notice. */
const LONGEST_NOTICE = 2000;

const namesOf = (element: Element): string => `${element.getAttribute('id')} ${element.getAttribute('class')}`;

function isLayer(element: Element): boolean {
  if (element.matches('html, body')) return element.localName === 'body' && window !== top;
  if (element.matches('dialog, [popover], [role$=dialog]') || BY_NAME.test(namesOf(element))) return true;
  const isLikely =
    LAYER.test(namesOf(element)) || (element.childElementCount > 0 && depthOf(element) <= DEEPEST_BANNER);
  return isLikely && /^(fixed|sticky)$/.test(getComputedStyle(element).position);
}

function depthOf(element: Element): number {
  let depth = 0;
  for (let outer = markupParent(element); outer && depth <= DEEPEST_BANNER; outer = markupParent(outer)) depth++;
  return depth;
}

export class Interruptions {
  readonly #gestures: Gestures;
  /** Decided once each time that a layer comes into view. */
  readonly #decided = new WeakMap<Element, boolean>();
  #checked: unknown;

  constructor(gestures: Gestures) {
    this.#gestures = gestures;
  }

  is(element: Element): boolean {
    if (!isLayer(element)) return false;
    if (!element.checkVisibility({ visibilityProperty: true })) {
      this.#decided.delete(element);
      return false;
    }
    const decided = this.#decided.get(element) ?? this.#decide(element);
    if (decided !== undefined) this.#decided.set(element, decided);
    return decided ?? false;
  }

  /** Undefined while it has nothing of a wall or a tour: its content may be yet to come. */
  #decide(layer: Element): boolean | undefined {
    const content = layer.shadowRoot ?? layer;
    const text = content.textContent;
    // A library may also mark the page, or what it points at, with its name.
    const isNamed = BY_NAME.test(namesOf(layer)) && !content.querySelector('main, nav, h1');
    const isPartOfApp = (): boolean =>
      text.length > LONGEST_NOTICE ||
      (!layer.matches('dialog, [role$=dialog], body') && content.querySelector('h1') !== null) ||
      content.querySelector(
        'main, nav, textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=button], [type=submit])',
      ) !== null;
    if (!isNamed && isPartOfApp()) return undefined;
    const labels = Array.from(content.querySelectorAll('button, a, [role=button]'), ({ textContent }) =>
      textContent.trim(),
    );
    const { last } = this.#gestures;
    const isByItself = !last || last.step?.optional === true;
    const isConsent = CONSENT.test(text) && labels.some((label) => AGREES.test(label));
    const isTour = labels.some((label) => TOUR.test(label) || (isByItself && POSTPONES.test(label)));
    if (!isNamed && !isConsent && !isTour) return undefined;
    return isByItself || !ASKS_FOR_IT.test(last.target?.selector ?? '');
  }

  holds(element: Element): boolean {
    return ancestry(element).some((outer) => this.is(outer));
  }

  /** No snapshot shows that a gesture sent its wall away. Call it as the next gesture begins. */
  checkDismissal(): void {
    const { last } = this.#gestures;
    if (!last?.step?.optional || !last.element || !last.target || isShown(last.element) || this.#checked === last)
      return;
    this.#checked = last;
    if (resolveSelector(last.target.selector).some(isShown)) return;
    noteCheck(this.#gestures, { action: 'expect_hidden', selector: last.target.selector });
  }
}
