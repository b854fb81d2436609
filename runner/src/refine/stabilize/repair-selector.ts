// Mends a gesture whose selector holds a number that is not the same in each run, such as "Order 1041".
import { escapeRegExp } from '@witness/shared-schema/secrets';
import type { Outcome } from './gather.ts';
import type { Plan } from './plan.ts';

const NUMBERED_NAME = /(?<=\[name=|(?:^|>> )text=)"([^"\\{]*\d[^"\\{]*)"/g;

/** The selector with any number in the place of each of its own. A name that is only a number says which one is meant. */
export const withAnyNumber = (selector: string): string =>
  selector.replace(NUMBERED_NAME, (quoted, name: string) =>
    /\p{L}/u.test(name) ? `/^${escapeRegExp(name).replaceAll('/', '\\/').replace(/\d+/g, '\\d+')}$/` : quoted,
  );

/** True if the plan has changed, so that the replays must begin again. */
export function repairSelector(plan: Plan, index: number, { detail }: Outcome): boolean {
  const step = plan.steps[index]!;
  const selector = 'selector' in step && step.selector && !('frame' in step && step.frame) ? step.selector : '';
  if (!detail.startsWith('Nothing matches') || withAnyNumber(selector) === selector || !plan.canEdit(index))
    return false;
  for (const [at, other] of plan.steps.entries()) {
    if ('selector' in other && other.selector === selector && plan.canEdit(at))
      plan.set(at, { selector: withAnyNumber(selector) });
  }
  plan.note(index, `The number in ${selector} varies, so any number is taken while only one element has those words.`);
  return true;
}
