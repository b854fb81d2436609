import type { StepInput } from '@witness/shared-schema';
import { matchesText } from '@witness/shared-schema/pattern';
import { checkedOf, valueOf } from '../dom/state.ts';
import { visibleText } from '../dom/text.ts';
import { isShown } from '../dom/visibility.ts';
import { hasStyle } from '../dom/style-match.ts';

/** Whether a check that the recorder wrote is true of the element now. False also where that can't be told. */
export function holdsOn(element: Element, step: StepInput): boolean {
  if (step.action === 'expect_hidden') return !isShown(element);
  if (!element.isConnected) return false;
  switch (step.action) {
    case 'expect_visible':
      return isShown(element);
    case 'expect_text':
      return matchesText(visibleText(element), step) === (step.present ?? true);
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
