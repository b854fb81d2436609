import type { Point, StepInput } from '@witness/shared-schema';
import { kindOfElement, locate, type Located, STABLE_COST } from '../selectors/locate.ts';
import { COST, type Unstable } from '../selectors/queries.ts';
import { Search } from '../selectors/search.ts';
import { isShownByHover } from '../dom/rules/interaction.ts';
import type { Changes } from './changes.ts';
import type { Snapshot } from '../snapshot/scan.ts';
import type { Texts } from './texts.ts';
import type { Circumstances } from './volatile.ts';

/** The gesture whose effects are being judged. */
export interface Gesture {
  id: number;
  kind: 'pointer' | 'hover' | 'key' | 'tab' | 'typing' | 'scroll' | 'load' | 'elsewhere';
  target?: Element;
  /** The target's selector from before the gesture. */
  selector?: string;
  isDrag?: boolean;
  /** Where the person pointed and where a replay will, in the page's coordinates. */
  points?: Point[];
  /** Where the page's script put the focus in answer. */
  focused?: Element | null;
}

/** Everything that choosing checks goes by. */
export interface Scene {
  gesture: Gesture;
  before: Snapshot;
  after: Snapshot;
  changes: Changes;
  textBefore: Texts;
  /** With a gap for whatever is unsteady. */
  textAfter: Texts;
  circumstances: Circumstances;
  base: string;
  selectors: SelectorWriter;
  /** Classes and attributes that the gesture changed. */
  changedNames: Set<string>;
  hasChangedClass(element: Element): boolean;
  /** Whether the pointer is still where a replay's will be. */
  isPointerStill: boolean;
  isSecret(field: Element): boolean;
  /** Whether a change to the element came from something other than the gesture. */
  isIncidental(element: Element): boolean;
  /** Whether pointing changed the element, whatever the gesture did to it too. */
  wasChangedByHover(element: Element): boolean;
}

/** A check that could be written. */
export interface Candidate {
  step: StepInput;
  /** The element whose change would make it untrue. */
  subject?: Element;
  before?: Record<string, string>;
  /** Other verified selectors for the step's element. */
  alternatives?: string[];
  /** Higher is kept first. */
  worth: number;
}

export interface Target {
  selector: string;
  fallbacks?: string[];
  element?: string;
}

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
