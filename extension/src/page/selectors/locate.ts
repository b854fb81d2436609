// Finds the most stable selectors that match an element and no other.
import { isVolatile } from '@witness/shared-schema/evidence';
import { CELLS } from './engines.ts';
import { beginAriaCaches, endAriaCaches, isElementVisible } from 'ivya/utils';
import { ancestry, markupParent } from '../dom/tree.ts';
import { COST, type Unstable, ownQueries, type Query, rowQueries, ROWS } from './queries.ts';
import { roleOf, type Scope, Search } from './search.ts';

/** A Playwright selector that was seen to match its element and no other. */
export interface Located {
  selector: string;
  /** See COST. */
  cost: number;
}

export interface LocateOptions {
  unstable?: Unstable;
  /** For a text check, which must not find its element by that same text. */
  withoutText?: boolean;
  /** How many different selectors to look for. */
  wanted?: number;
  /** For something that each row shows on hover: it is alone only because its twins are hidden. */
  inRow?: boolean;
  search?: Search;
}

/** Up to this cost a selector names its element; above it, it only happens to match nothing else. */
export const STABLE_COST = COST.className + 8;
const SCOPING_COST = 6;
/** A weak name, such as a tag, is much safer within a row or a panel than on the whole page. */
const SCOPED_WEAK_COST = COST.role - 6;
const MOST_SCOPES = 2;
const MOST_ANCESTORS = 12;
const MOST_QUERIES = 6;
/** Hidden twins, as in a closed menu or a mobile layout, are looked past up to this many. */
const MOST_HIDDEN_TWINS = 8;

/** For a caller that has not watched the page: dates, ids and the like name nothing. */
function unstableByLook(): Unstable {
  const locale = document.documentElement.lang || navigator.language;
  const circumstances = { now: new Date(), locale, host: location.host, typed: [] };
  return { text: (text) => isVolatile(text, circumstances) };
}

function firstFew(elements: Iterable<Element>, most: number): Element[] {
  const few: Element[] = [];
  for (const element of elements) if (few.push(element) >= most) break;
  return few;
}

class Locator {
  readonly #anchors = new Map<Element, Located | undefined>();
  readonly #search: Search;
  readonly #unstable: Unstable;
  readonly #target: Element;
  readonly #except: Element | undefined;

  constructor(target: Element, { search = new Search(), unstable = unstableByLook(), withoutText }: LocateOptions) {
    this.#search = search;
    this.#unstable = unstable;
    this.#target = target;
    this.#except = withoutText ? target : undefined;
  }

  /** The query as a selector part, if within the scope it finds this element alone. */
  #alone(query: Query, element: Element, scope: Scope): string | undefined {
    let [isFound, twins] = [false, 0];
    for (const match of query.find(this.#search, scope)) {
      if (match === element) isFound = true;
      else if (isElementVisible(match) || ++twins > MOST_HIDDEN_TWINS) return undefined;
    }
    if (!isFound) return undefined;
    if (twins === 0) return query.source;
    return isElementVisible(element) ? `${query.source} >> visible=true` : undefined;
  }

  #queries(element: Element): Query[] {
    const isWithoutText = this.#except !== undefined && ancestry(this.#except, markupParent).includes(element);
    // A row is named with `:has-text`, which reads as what it is.
    const own = ownQueries(
      element,
      this.#unstable,
      isWithoutText || (element !== this.#target && element.matches(`${ROWS}, ${CELLS}`)),
    );
    return own.length > MOST_QUERIES ? [...own.slice(0, MOST_QUERIES - 1), own.at(-1)!] : own;
  }

  /** Sturdiest first; as lazy as that order allows, because every candidate costs a search of the page. */
  *candidates(element: Element, scopes: number, asRow: boolean): Generator<Located> {
    const rows = asRow ? rowQueries(element, this.#unstable, this.#except) : [];
    const queries = [...this.#queries(element), ...rows].toSorted((one, other) => one.cost - other.cost);
    let waiting: Located[] = [];
    for (const query of queries) {
      const least = Math.min(query.cost, SCOPED_WEAK_COST + SCOPING_COST);
      yield* waiting.filter(({ cost }) => cost <= least);
      waiting = waiting.filter(({ cost }) => cost > least);
      const selector = this.#alone(query, element, element.ownerDocument);
      if (selector && query.cost === least) yield { selector, cost: query.cost };
      else if (selector) waiting.push({ selector, cost: query.cost });
      const scoped = scopes > 0 && (!selector || query.cost > STABLE_COST) && this.#scoped(query, element, scopes - 1);
      if (scoped) waiting.push(scoped);
      waiting.sort((one, other) => one.cost - other.cost);
    }
    yield* waiting;
  }

  inRow(element: Element): Located | undefined {
    const [query] = this.#queries(element);
    const scoped = element.closest(ROWS) && this.#scoped(query!, element, MOST_SCOPES - 1);
    return scoped && /:has|row=/.test(scoped.selector) ? scoped : undefined;
  }

  #scoped(query: Query, element: Element, scopes: number): Located | undefined {
    let best: Located | undefined;
    for (const [depth, outer] of ancestry(element, markupParent).slice(1, MOST_ANCESTORS).entries()) {
      const inner = outer.matches('html, body') ? undefined : this.#alone(query, element, outer);
      if (!inner) break;
      const anchor = this.#anchor(outer, scopes);
      if (!anchor) continue;
      const isSmall = depth < 3 && outer.childElementCount < 8;
      const ownCost = query.cost > STABLE_COST && isSmall ? query.cost - COST.tag + SCOPED_WEAK_COST + 10 : query.cost;
      const cost = Math.max(ownCost, anchor.cost) + SCOPING_COST;
      if (!best || cost < best.cost) best = { selector: `${anchor.selector} >> ${inner}`, cost };
      if (anchor.cost <= Math.max(ownCost, COST.attribute + 2)) break;
    }
    return best;
  }

  #anchor(element: Element, scopes: number): Located | undefined {
    if (!this.#anchors.has(element)) {
      const [best] = this.candidates(element, scopes, true);
      this.#anchors.set(element, best && best.cost <= COST.tag + SCOPING_COST ? best : undefined);
    }
    return this.#anchors.get(element);
  }

  /** The last resort: the element's place among its like, under the nearest ancestor that has a name. */
  byPosition(element: Element): Located {
    const outer = ancestry(element, markupParent)
      .slice(1)
      .find((ancestor) => !ancestor.matches('html, body') && this.#anchor(ancestor, MOST_SCOPES - 1));
    const prefix = outer ? `${this.#anchors.get(outer)?.selector} >> ` : '';
    for (const query of this.#queries(element)) {
      const index = firstFew(query.find(this.#search, outer ?? element.ownerDocument), Infinity).indexOf(element);
      if (index >= 0) return { selector: `${prefix}${query.source} >> nth=${index}`, cost: COST.position };
    }
    return { selector: CSS.escape(element.localName), cost: COST.position };
  }
}

/** Verified selectors for an element of the page, sturdiest first. There is always one. */
export function locate(element: Element, options: LocateOptions = {}): [Located, ...Located[]] {
  const { wanted = 1 } = options;
  const locator = new Locator(element, options);
  const found: Located[] = [];
  beginAriaCaches();
  try {
    const scoped = options.inRow && locator.inRow(element);
    if (scoped) return [scoped];
    const isRow = !options.withoutText && ownQueries(element, {}, false)[0]!.cost > COST.text;
    for (const candidate of locator.candidates(element, MOST_SCOPES, isRow)) {
      if (found.push(candidate) >= wanted) break;
    }
    const [best = locator.byPosition(element), ...others] = found;
    return [best, ...others];
  } finally {
    endAriaCaches();
  }
}

export const selectorFor = (element: Element, options?: LocateOptions): string => locate(element, options)[0].selector;

/** What a fallback's match must be, to count as the same kind of thing. */
export const kindOfElement = (element: Element): string => roleOf(element) ?? element.localName;

/** A selector for something that has been hidden or removed, which now matches nothing that `isShown`. */
export function locateGone(
  element: Element,
  isShown: (element: Element) => boolean,
  { search = new Search(), unstable = {} }: LocateOptions = {},
): Located | undefined {
  const query = ownQueries(element, unstable, false).find(
    ({ cost, find }) =>
      cost <= COST.className &&
      firstFew(find(search, document), MOST_HIDDEN_TWINS).every(
        (match, at) => at < MOST_HIDDEN_TWINS - 1 && !isShown(match),
      ),
  );
  return query && { selector: query.source, cost: query.cost };
}
