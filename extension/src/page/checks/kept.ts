import type { StepInput } from '@witness/shared-schema';
import { resolveSelector } from '../selectors/resolve.ts';
import { holdsOn } from './holds.ts';
import type { Candidate } from './scene.ts';

const MOST_LOOKED_AT = 24;
const MOST_OF_A_KIND = 2;

/** After a reload: the latest earlier checks that still hold, which show what the app has kept. */
export function keptChecks(earlier: StepInput[]): Candidate[] {
  const counts = new Map<string, number>();
  return earlier
    .slice(-MOST_LOOKED_AT)
    .toReversed()
    .flatMap((step) => {
      if (!('selector' in step) || !step.selector || step.frame || step.tab || step.transient) return [];
      // These would hold on a page that had kept nothing.
      if (
        step.action === 'expect_hidden' ||
        ('value' in step && step.value === '') ||
        ('present' in step && step.present === false)
      )
        return [];
      const count = counts.get(step.action) ?? 0;
      const [subject] = count < MOST_OF_A_KIND ? resolveSelector(step.selector) : [];
      if (!subject || !holdsOn(subject, step)) return [];
      counts.set(step.action, count + 1);
      return { step: { ...step, timeout: undefined }, subject, worth: 9.2 - count };
    });
}
