// Validates what depends on the order of a spec's steps. It takes steps as written, valid or not, so that its
// problems are listed together with theirs. Paths start at the list.
import { variablesIn } from '../text/substitute.ts';
import { quote } from '../actions/phrases.ts';
import { isActionName, kindOf } from '../actions/table.ts';
import { error, isRecord, type Issue, warning } from './issue.ts';
import { didYouMean, nearMiss } from './suggest.ts';

/** Whether the first of these steps that needs a page opens one. */
function opensPage(steps: readonly unknown[]): boolean {
  const actions = steps.map((step) => (isRecord(step) ? String(step.action) : ''));
  return actions.find((action) => !/^(viewport|mock|clock|allow|wait|switch_role)$/.test(action)) === 'goto';
}

export function checkFlow(steps: readonly unknown[], variables: unknown = {}): Issue[] {
  const issues: Issue[] = [];
  const captured = new Set<string>();
  const defined = new Set(isRecord(variables) ? Object.keys(variables) : []);
  let mayCheck = false;
  for (const [index, step] of steps.entries()) {
    if (!isRecord(step)) continue;
    const { action, var: name } = step;
    mayCheck ||= !isActionName(action) || kindOf({ action }) === 'check';
    for (const used of variablesIn(step).filter((each) => !defined.has(each))) {
      const next =
        didYouMean(nearMiss(used, [...defined])) || ' Add it to "variables", or capture it before this step.';
      issues.push(error([index], `There is no variable ${quote(used)} yet.${next}`));
    }
    if (action === 'switch_role' && !opensPage(steps.slice(index + 1)))
      issues.push(error([index], 'switch_role leaves a blank tab. Add a goto step after it.'));
    if (typeof name !== 'string') continue;
    if (!/style/.test(String(action))) defined.add(name);
    else if (action !== 'expect_style_changed') captured.add(name.normalize());
    else if (!captured.has(name.normalize())) {
      const next = didYouMean(nearMiss(name, [...captured])) || ' Add a capture_style step before this one.';
      issues.push(error([index, 'var'], `No earlier step captures ${quote(name)}.${next}`));
    }
  }
  if (!mayCheck && steps.some(isRecord)) {
    issues.push(warning([], 'This spec checks nothing. Add an expect_ step for what should happen.'));
  }
  return issues;
}
