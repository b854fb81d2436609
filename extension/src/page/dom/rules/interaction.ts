// Finds the CSS rules that depend on hover or focus, and the elements that only a hover shows.
import { declares, matchingRules, rankRules, ruleMatches, type Supposition } from './cascade.ts';
import { type Rule, ruleListsOf, type StyleRoot, styleRootOf } from './sheets.ts';
import { runningTime } from '../running-time.ts';

/** `:hover`, and the classes and attributes by which scripts imitate it. */
const HOVER = /(?<!\\):hover|\.[\w-]*\bhover(?:ed|ing)?(?![\w\\-])|\[data-(?:hover(?:ed)?|highlighted)\]/g;
const FOCUS = /(?<!\\):(?:active|focus(?:-visible|-within)?)(?![\w-])|\.[\w-]*\bfocus(?:ed|-?[vV]isible)?(?![\w\\-])/g;
const ALWAYS = ':not(.\\0 )';
const NEVER = ':is(.\\0 )';

export const ifHovered: Supposition = (selector) => selector.replace(HOVER, ALWAYS);
const ifAtRest: Supposition = (selector) => selector.replace(HOVER, NEVER).replace(/(?<!\\):active\b/g, NEVER);
const ifHoveredAndFocused: Supposition = (selector) => ifHovered(selector).replace(FOCUS, ALWAYS);

export const isHoverRule = ({ selector }: Rule): boolean => selector.search(HOVER) >= 0;
export const isInteractive = (rule: Rule): boolean => isHoverRule(rule) || rule.selector.search(FOCUS) >= 0;

/** The values by which a rule keeps something out of sight. */
const HIDING: Record<string, RegExp> = {
  display: /^none$/,
  visibility: /^(hidden|collapse)$/,
  opacity: /^0%?$/,
  'max-height': /^0(px)?$/,
  height: /^0(px)?$/,
  'max-width': /^0(px)?$/,
  width: /^0(px)?$/,
  left: /^-\d{3,}/,
  top: /^-\d{3,}/,
  transform: /scale[XY]?\(0\)/,
};

interface Subsets {
  interactive: Rule[];
  revealing: Rule[];
}

const subsets = new WeakMap<Rule[], Subsets>();

/** Asked for each element of a page in a row, so the sheets are gone through once in this long. */
const FRESH_MS = 50;
const lately = new WeakMap<StyleRoot, { at: number; found: Subsets[] }>();

function subsetsOf(element: Element): Subsets[] {
  const root = styleRootOf(element);
  if (runningTime() - (lately.get(root)?.at ?? 0) > FRESH_MS)
    lately.set(root, { found: subsetsIn(root), at: runningTime() });
  return lately.get(root)!.found;
}

function subsetsIn(root: StyleRoot): Subsets[] {
  return ruleListsOf(root).map((rules) => {
    if (!subsets.has(rules)) {
      const interactive = rules.filter(isInteractive);
      const revealing = interactive.filter(
        (rule) => !rule.pseudo && isHoverRule(rule) && Object.keys(HIDING).some((prop) => declares(rule.style, prop)),
      );
      subsets.set(rules, { interactive, revealing });
    }
    return subsets.get(rules)!;
  });
}

/** The hover, focus and active rules that apply to the element, or would. */
export function interactiveRules(element: Element, pseudo?: string): Rule[] {
  return subsetsOf(element)
    .flatMap(({ interactive }) => interactive)
    .filter(
      (rule) =>
        rule.pseudo === pseudo && (ruleMatches(element, rule, ifHoveredAndFocused) || ruleMatches(element, rule)),
    );
}

function isHiddenIf(element: Element, suppose: Supposition): boolean {
  const matching = matchingRules(element, undefined, suppose);
  return Object.entries(HIDING).some(([prop, hides]) =>
    hides.test(rankRules(matching, prop)[0]?.style.getPropertyValue(prop) ?? ''),
  );
}

/** Whether the style sheets show the element only while the pointer is on it, or on something near it. */
export function isShownByHover(element: Element): boolean {
  const reacts = (rule: Rule): boolean => ruleMatches(element, rule, ifHovered) || ruleMatches(element, rule, ifAtRest);
  if (!subsetsOf(element).some(({ revealing }) => revealing.some(reacts))) return false;
  return isHiddenIf(element, ifAtRest) && !isHiddenIf(element, ifHovered);
}
