import { shadowRootsIn } from '../../dom/tree.ts';
import { isInteractive } from '../../dom/rules/interaction.ts';
import { type Rule, ruleListsOf } from '../../dom/rules/sheets.ts';

/** For each rule that hangs on the pointer or the focus, the elements that it reaches now. */
export type StateMatches = Map<Rule, Element[]>;

export function stateMatches(): StateMatches {
  const matches: StateMatches = new Map();
  for (const root of [document, ...shadowRootsIn(document)]) {
    for (const rule of ruleListsOf(root).flat().filter(isInteractive)) {
      // `:is()` forgives another browser's prefixes.
      matches.set(rule, [...(matches.get(rule) ?? []), ...root.querySelectorAll(`:is(${rule.selector})`)]);
    }
  }
  return matches;
}
