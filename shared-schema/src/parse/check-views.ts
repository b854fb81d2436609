// Validates the outlines that a spec's `expect_view` steps name.
import { quote } from '../actions/phrases.ts';
import type { Step } from '../actions/table.ts';
import { OutlineError, parseOutline } from '../evidence/views/outline.ts';
import { error, isRecord, type Issue } from './issue.ts';
import { didYouMean, nearMiss } from './suggest.ts';

const REMEDY = 'Restore it, or remove the step and let `witness enrich` write it anew.';

/** The steps have their outlines filled in. */
export function checkViews(steps: Step[], views: unknown): Issue[] {
  const names = isRecord(views) ? Object.keys(views) : [];
  return steps.flatMap((step, index) => {
    if (step.action !== 'expect_view') return [];
    const { name, outline } = step;
    if (!outline) {
      const next = didYouMean(nearMiss(name, names)) || ` ${REMEDY}`;
      return error(['steps', index, 'name'], `"views" has no outline ${quote(name)}.${next}`);
    }
    try {
      parseOutline(outline);
      return [];
    } catch (thrown) {
      if (!(thrown instanceof OutlineError)) throw thrown;
      const path = names.includes(name) ? ['views', name] : ['steps', index, 'outline'];
      return error([...path, thrown.index], `This line of the view ${quote(name)} ${thrown.message}. ${REMEDY}`);
    }
  });
}
