// Finds the style rules that match an element, and ranks them as the cascade does.
// oxlint-disable-next-line typescript/triple-slash-reference -- the runner checks this file too, and must find the types
/// <reference path="./specificity.d.ts" />
import Specificity from '@bramus/specificity';
import { type Rule, ruleListsOf, styleRootOf } from './sheets.ts';

/** Rewrites a selector before it is matched, to ask what would apply in another state, such as without the hover. */
export type Supposition = (selector: string) => string;

export function ruleMatches(element: Element, rule: Rule, suppose?: Supposition): boolean {
  if (rule.requiredClass !== undefined && !element.classList.contains(rule.requiredClass)) return false;
  if (!rule.media.every((query) => query.matches)) return false;
  try {
    return element.matches(suppose ? suppose(rule.selector) : rule.selector);
  } catch {
    // Another browser's prefix, or ::part and ::slotted, which `matches` can't test.
    return false;
  }
}

/** A shorthand that holds `var()` gives its longhands no value, but still lists them. */
export const declares = (style: CSSStyleDeclaration, prop: string): boolean =>
  style.getPropertyValue(prop) !== '' || Array.prototype.includes.call(style, prop);

export function matchingRules(element: Element, pseudo?: string, suppose?: Supposition): Rule[] {
  return ruleListsOf(styleRootOf(element)).flatMap((rules) =>
    rules.filter((rule) => rule.pseudo === pseudo && ruleMatches(element, rule, suppose)),
  );
}

const specificities = new WeakMap<Rule, number[]>();

function specificityOf({ selector }: Rule): number[] {
  try {
    return Specificity.calculate(selector)[0]?.toArray() ?? [0, 0, 0];
  } catch {
    // A selector that the browser knows and the library doesn't ranks lowest.
    return [0, 0, 0];
  }
}

/** What ranks a rule's declaration in the cascade, the most significant first. */
export function weightOf(rule: Rule, prop: string): number[] {
  const isImportant = rule.style.getPropertyPriority(prop) === 'important';
  // Layers are not ranked among themselves: sheets nearly always list them in the order that they declare.
  const outranksLayers = (rule.layer === undefined) !== isImportant;
  if (!specificities.has(rule)) specificities.set(rule, specificityOf(rule));
  return [Number(isImportant), Number(outranksLayers), ...specificities.get(rule)!];
}

/** Of rules that match, those that set the property, the winner first. An inline style is not among them. */
export function rankRules(matching: Rule[], prop: string): Rule[] {
  return matching
    .filter((rule) => declares(rule.style, prop))
    .map((rule) => ({ rule, weight: weightOf(rule, prop) }))
    .toReversed()
    .toSorted((one, other) => other.weight.map((part, at) => part - one.weight[at]!).find(Boolean) ?? 0)
    .map(({ rule }) => rule);
}
