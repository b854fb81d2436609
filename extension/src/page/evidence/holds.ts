// Tells whether a check that the recorder wrote is still true.
import { compareList, nodesReading } from '@witness/shared-schema/evidence';
import type { TextExpectation } from '@witness/shared-schema/pattern';
import { readTexts } from '../snapshot/text-snapshot.ts';
import type { StepInput } from '@witness/shared-schema';
import { matchesText } from '@witness/shared-schema/pattern';
import { checkedOf, valueOf } from '../dom/state.ts';
import { visibleText } from '../dom/text.ts';
import { isShown } from '../dom/visibility.ts';
import { hasStyle } from '../dom/style-match.ts';

/** How many elements within this one read just that. */
export function countReading(root: Element, expected: TextExpectation): number {
  const { scope, ...reading } = readTexts(root);
  return nodesReading(reading, scope, expected).length;
}

/** Whether a check that the recorder wrote is true of the element now. False also where that can't be told. */
export function holdsOn(element: Element, step: StepInput): boolean {
  if (step.action === 'expect_hidden') return !isShown(element);
  if (!element.isConnected) return false;
  switch (step.action) {
    case 'expect_visible':
      return isShown(element);
    case 'expect_text':
      return (
        (step.inside ? countReading(element, step) > 0 : matchesText(visibleText(element), step)) ===
        (step.present ?? true)
      );
    case 'expect_list': {
      const { scope, ...reading } = readTexts(element);
      return scope !== undefined && !compareList(reading, scope, step).fault;
    }
    case 'expect_style':
      return Object.entries(step.styles ?? { '': 0 }).every(([prop, value]) =>
        hasStyle(element, prop, String(value), step),
      );
    case 'expect_checked':
      return checkedOf(element) === (step.checked ?? true);
    case 'expect_value':
      return valueOf(element) === step.value;
    default:
      return false;
  }
}
