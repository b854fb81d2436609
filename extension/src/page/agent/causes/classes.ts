// Finds the causes that lie in a class: one with no CSS rule, a misspelt one, or one on the wrong element.
import { classesOf, toggledClasses } from '@witness/shared-schema/evidence';
import type { AttributeChange } from '../page-state.ts';
import { ancestry, holds } from '../../dom/tree.ts';
import { classesIn } from '../../dom/rules/selector-text.ts';
import { isClassStyled, type Rule, ruleListsOf, styleRootOf } from '../../dom/rules/sheets.ts';
import { likeness } from './similarity.ts';
import { cited, named, say, type Sentence } from './sentence.ts';

/** `dark` and `drak` or `dark-mode` are near; `dark` and `card` are not. */
const NEAR_MISS = 0.7;
/** Libraries set these as hooks for whoever wants to style them. */
const MARKS_POINTER_OR_FOCUS = /focus|hover/i;
const TOGGLES_NAMED = 2;
/** An element, its parent and theirs: as far out as a row's state class usually stands. */
const HOLDERS_SEARCHED = 3;

/** A class that a script gave to an element, which still has it. */
export interface ClassToggle {
  element: Element;
  name: string;
  msAgo: number;
}

/** The classes that were added and are still there, the newest first. `now` is by the page's clock. */
export function classToggles(changes: AttributeChange[], now: number): ClassToggle[] {
  const toggles = changes
    .toReversed()
    .flatMap(({ element, name: attribute, before, after, at }) =>
      (attribute === 'class' ? toggledClasses(before, after) : [])
        .filter((name) => element.classList.contains(name) && !classesOf(before).includes(name))
        .map((name) => ({ element, name, msAgo: now - at })),
    );
  return toggles.filter((one, at) => toggles.findIndex((t) => t.element === one.element && t.name === one.name) === at);
}

/** Those on the element or its ancestors; with `inside`, also on its descendants. */
export function togglesAround(element: Element, recent: ClassToggle[], { inside = false } = {}): ClassToggle[] {
  return recent.filter((toggle) => holds(toggle.element, element) || (inside && holds(element, toggle.element)));
}

export const rulesAround = (element: Element): Rule[] => ruleListsOf(styleRootOf(element)).flat();

/** The rule for a class that is nearly this name, and that nothing on the page has. */
function nearMissOf(element: Element, name: string): Sentence | undefined {
  const root = styleRootOf(element);
  const [best] = rulesAround(element)
    .flatMap((rule) => classesIn(rule.selector).map((other) => ({ rule, other, score: likeness(name, other) })))
    .filter(({ other, score }) => score >= NEAR_MISS && !root.querySelector(`.${CSS.escape(other)}`))
    .toSorted((one, other) => other.score - one.score);
  return best && say`The rule ${cited(best.rule)} has .${best.other}, which may be meant.`;
}

export const added = ({ element, name, msAgo }: ClassToggle): Sentence =>
  say`${{ stepMsAgo: msAgo }} added the class ${{ quote: name }} to ${named(element)}`;

/** The founding bug: a class that was toggled, and whose rule was never written. */
export function unstyledToggles(toggles: ClassToggle[]): Sentence[] {
  return toggles
    .filter(({ name }) => !MARKS_POINTER_OR_FOCUS.test(name))
    .map((toggle) => ({ toggle, isStyled: isClassStyled(toggle.element, toggle.name) }))
    .filter(({ isStyled }) => !isStyled)
    .slice(0, TOGGLES_NAMED)
    .flatMap(({ toggle, isStyled }) => {
      const rules = isStyled === false ? 'CSS rule' : 'CSS rule that can be read';
      const nearMiss = nearMissOf(toggle.element, toggle.name);
      return [say`${added(toggle)}, but no ${rules} mentions .${toggle.name}.`, ...(nearMiss ? [nearMiss] : [])];
    });
}

/** A class that the element was born with, and that is a slip away from one with a rule. */
export function misspeltClasses(element: Element): Sentence[] {
  for (const name of element.classList) {
    const nearMiss = isClassStyled(element, name) === false && nearMissOf(element, name);
    if (nearMiss) return [say`No CSS rule mentions its class .${name}.`, nearMiss];
  }
  return [];
}

/** A list that is drawn anew toggles nothing: its rows are born with the class whose rule was never written. */
export function unstyledClasses(element: Element): Sentence[] {
  const idle = ancestry(element)
    .slice(0, HOLDERS_SEARCHED)
    .flatMap((holder) =>
      [...holder.classList]
        .filter((name) => !MARKS_POINTER_OR_FOCUS.test(name) && isClassStyled(holder, name) === false)
        .map((name) => say`the class ${{ quote: name }} of ${holder === element ? 'the element' : named(holder)}`),
    );
  const [first, second] = idle;
  return first
    ? [second ? say`No CSS rule mentions ${first}, or ${second}.` : say`No CSS rule mentions ${first}.`]
    : [];
}

/** Why an element lacks a class: it has one like it, or another element got it. */
export function whyNoClass(element: Element, names: string[], recent: ClassToggle[]): Sentence[] {
  const toggles = togglesAround(document.documentElement, recent, { inside: true });
  return names.flatMap((name) => {
    const similar = [...element.classList].find((own) => !names.includes(own) && likeness(name, own) >= NEAR_MISS);
    if (similar) return [say`Its class ${{ quote: similar }} may be a slip for ${{ quote: name }}.`];
    const elsewhere = toggles.find((toggle) => toggle.name === name);
    return elsewhere ? [say`${added(elsewhere)} instead.`] : [];
  });
}
