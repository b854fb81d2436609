// Records the value chosen in a native select, range, date or colour field.
import { daysBetween, NEAR_DAYS } from '@witness/shared-schema/evidence';
import type { StepInput } from '@witness/shared-schema';
import type { Target } from '../page/selectors/selector-writer.ts';
import { isTag } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import type { Secrets } from './secrets.ts';
import { isPickedField } from './targets.ts';

function selectStep(select: HTMLSelectElement, target: Target): StepInput {
  const picked = [...select.selectedOptions];
  const isUnique = picked.every(
    ({ label }) => label && [...select.options].filter((option) => option.label === label).length === 1,
  );
  const names = picked.map((option) => (isUnique ? option.label : option.value));
  return { action: 'select', ...target, [isUnique ? 'label' : 'value']: select.multiple ? names : names[0] };
}

/** A day that is picked in the near future is a day so far from today, on whichever day it is replayed. */
const relativeToToday = (value: string): string =>
  value.replace(/^\d{4}-\d\d-\d\d/, (day) => {
    const days = daysBetween(new Date(), new Date(`${day}T00:00`));
    return days >= 0 && days <= NEAR_DAYS ? `{today${days > 0 ? `+${days}` : ''}:yyyy-MM-dd}` : day;
  });

/** A native select, range, date or colour field has a new value. However it got there, that is one step. */
export function recordPick(gestures: Gestures, secrets: Secrets, field: Element): void {
  if (!isPickedField(field)) return;
  // A click on an option of a list box is a step already.
  const clicked = gestures.last?.element;
  if (clicked && clicked !== field && field.contains(clicked) && gestures.watcher.isRecent) return;
  if (secrets.isSecret(field) && isTag(field, 'select')) {
    return gestures.flag(
      "A choice in a card's list is secret, and was not recorded. Add a select step with a test value.",
    );
  }
  const build = (target: Target, id: number): StepInput => {
    if (isTag(field, 'select')) return selectStep(field, target);
    const { value } = field as HTMLInputElement;
    return {
      action: 'fill',
      ...target,
      ...(secrets.isSecret(field) ? { env: secrets.variableFor(id, field, value) } : { text: relativeToToday(value) }),
    };
  };
  const { last } = gestures;
  if (
    last?.element === field &&
    last.target &&
    /^(select|fill)$/.test(last.step?.action ?? '') &&
    gestures.watcher.isRecent
  ) {
    gestures.amend(last, build(last.target, last.id));
    return gestures.watcher.touch();
  }
  // The field has changed already, so it is too late to finish the last gesture's checks.
  gestures.begin({ kind: 'typing', element: field }, (target) => build(target as Target, Date.now()));
}
