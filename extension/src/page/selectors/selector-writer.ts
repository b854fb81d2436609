// Writes the selector of a step, with a fallback where the selector may not last.
import type { Target } from '@witness/shared-schema/claims';
import { isShownByHover } from '../dom/rules/interaction.ts';
import { kindOfElement, locate, type Located, STABLE_COST } from './locate.ts';
import { COST, type Unstable } from './queries.ts';
import { Search } from './search.ts';

export type { Target };

/** Finds selectors for one state of the page. */
export class SelectorWriter {
  readonly search: Search;
  readonly unstable: Unstable;
  readonly #found = [new Map<Element, Located>(), new Map<Element, Located>()];

  constructor(unstable: Unstable, shadowRoots?: ShadowRoot[]) {
    this.unstable = unstable;
    this.search = new Search(shadowRoots);
  }

  best(element: Element, withoutText = false): Located {
    const found = this.#found[Number(withoutText)]!;
    if (!found.has(element)) found.set(element, this.all(element, 1, withoutText)[0]);
    return found.get(element)!;
  }

  all(element: Element, wanted: number, withoutText = false): [Located, ...Located[]] {
    return locate(element, {
      search: this.search,
      unstable: this.unstable,
      withoutText,
      wanted,
      inRow: isShownByHover(element),
    });
  }

  isStable = (element: Element, withoutText = false): boolean => this.best(element, withoutText).cost <= STABLE_COST;

  /** A check's target. A class may be renamed, so a selector that rests on one gets fallbacks that don't. */
  target(element: Element, withoutText = false): Target {
    const { selector } = this.best(element, withoutText);
    const usesClass = (source: string): boolean => /(^|>> )\./.test(source);
    if (!usesClass(selector)) return { selector };
    const unstable = { ...this.unstable, className: () => true };
    return withFallbacks(element, selector, locate(element, { search: this.search, unstable, withoutText }));
  }
}

/**
 * One fallback is enough, if it rests on something else: a label that is reworded takes every selector with those words.
 * A position is none, because it would find some element whatever had become of this one.
 */
export function withFallbacks(element: Element, selector: string, others: Located[]): Target {
  const words = /"[^"]*"(?=[^>]*$)/.exec(selector)?.[0] ?? selector;
  const fallback = others.find((other) => other.cost < COST.position && !other.selector.includes(words));
  return fallback ? { selector, fallbacks: [fallback.selector], element: kindOfElement(element) } : { selector };
}
