import type { StepInput } from '@witness/shared-schema';
import { matchesText } from '@witness/shared-schema/pattern';
import { resolveSelector } from '../locate/resolve.ts';
import { checkedOf, valueOf } from '../read/state.ts';
import { readStyle } from '../read/style.ts';
import { visibleText } from '../read/text.ts';
import type { Candidate } from './scene.ts';

const MOST_LOOKED_AT = 24;
const MOST_OF_A_KIND = 2;

function holdsOn(element: Element, step: StepInput): boolean {
  switch (step.action) {
    case 'expect_text':
      return matchesText(visibleText(element), step) === (step.present ?? true);
    case 'expect_style':
      return Object.entries(step.styles ?? { '': 0 }).every(
        ([prop, value]) => readStyle(element, prop, step.pseudo) === value,
      );
    case 'expect_checked':
      return checkedOf(element) === (step.checked ?? true);
    case 'expect_value':
      return step.value !== '' && valueOf(element) === step.value;
    default:
      return false;
  }
}

/** After a reload: the latest earlier checks that still hold, which show what the app has kept. */
export function keptChecks(earlier: StepInput[]): Candidate[] {
  const counts = new Map<string, number>();
  return earlier
    .slice(-MOST_LOOKED_AT)
    .toReversed()
    .flatMap((step) => {
      if (!('selector' in step) || !step.selector || step.frame || step.tab || step.transient) return [];
      const count = counts.get(step.action) ?? 0;
      const [subject] = count < MOST_OF_A_KIND ? resolveSelector(step.selector) : [];
      if (!subject || !holdsOn(subject, step)) return [];
      counts.set(step.action, count + 1);
      return { step: { ...step, timeout: undefined }, subject, worth: 9.2 - count };
    });
}
