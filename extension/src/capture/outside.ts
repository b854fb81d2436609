// Writes the steps for what happens outside the document: the clipboard, notifications, permissions, the browser's validation.
import { collapseSpace, type StepInput } from '@witness/shared-schema';
import { SCORE } from '@witness/shared-schema/claims';
import { expectation, generalize } from '@witness/shared-schema/evidence';
import type { OutsideEffect } from '../page/activity/outside-effects.ts';
import type { Gestures } from './gestures.ts';
import type { Listeners } from './listeners.ts';
import type { Secrets } from './secrets.ts';
import { targetOf } from './targets.ts';

/** Of a longer text, such as a whole table, the beginning is checked. */
const LONGEST_TEXT = 200;
/** About a kilometre. A spec is shared, and must not tell where its author lives. */
const LOCATION_DECIMALS = 2;

export const noteCheck = ({ watcher }: Gestures, step: StepInput): void => watcher.note({ step, score: SCORE.outside });

export function recordOutsideEffect(gestures: Gestures, secrets: Secrets, { kind, text }: OutsideEffect): void {
  const circumstances = gestures.watcher.writer.circumstances();
  const whole = collapseSpace(text);
  const beginning = whole.slice(0, LONGEST_TEXT).replace(/ \S*$/, '');
  // Of a secret, only that something was copied.
  const wanted = secrets.holdsSecret(text)
    ? { pattern: '*' }
    : whole.length > LONGEST_TEXT
      ? { pattern: `${generalize(beginning, circumstances)}*` }
      : expectation(whole, circumstances);
  if (whole)
    noteCheck(gestures, { action: kind === 'clipboard' ? 'expect_clipboard' : 'expect_notification', ...wanted });
}

/** With `isEmulated`, the location is one that a driving program has set, and is kept as it is. */
export function recordPermission({ send }: Gestures, step: StepInput<'allow'>, isEmulated: boolean): void {
  const rounded = (degrees?: number): number | undefined =>
    isEmulated || degrees === undefined ? degrees : Number(degrees.toFixed(LOCATION_DECIMALS));
  send({ type: 'allowed', step: { ...step, latitude: rounded(step.latitude), longitude: rounded(step.longitude) } });
}

/** The browser points at the first field that it refuses. A form with `novalidate` shows messages of its own. */
export function validationListeners(gestures: Gestures): Listeners {
  let refusedAfter: unknown;
  return {
    invalid(event) {
      const { last } = gestures;
      const field = targetOf(event) as HTMLInputElement | undefined;
      const isSending = /^(click|tap|press)$/.test(last?.step?.action ?? '');
      if (!field || field.form?.noValidate || !isSending || refusedAfter === last) return;
      refusedAfter = last;
      noteCheck(gestures, { action: 'expect_invalid', selector: gestures.name(field).selector });
    },
  };
}
