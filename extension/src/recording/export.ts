// Turns a recording into a spec.
import { titleOf } from './title.ts';
import {
  formatSpec,
  orderFields,
  orderSettings,
  SPEC_VERSION,
  type SpecInput,
  type StepInput,
  typedIn,
} from '@witness/shared-schema';
import { digest } from '@witness/shared-schema/evidence';
import type { Check, Entry, Recording } from './model.ts';
import { canonical } from './patch.ts';
import { replaceRepeats } from './repeats.ts';
import { underSubPath } from './sub-path.ts';
import { isView } from './views.ts';

export const CLOSING_CHECKS: StepInput[] = [
  { action: 'audit' },
  { action: 'expect_console_errors', present: false },
  { action: 'expect_network_errors', present: false },
];

/** A view comes last, as its failure says less than a claim's. */
export const inSpecOrder = (checks: Check[]): Check[] =>
  checks.toSorted((one, other) => Number(isView(one)) - Number(isView(other)));

const stepsOf = ({ step, checks }: Entry): StepInput[] => [
  step,
  ...inSpecOrder(checks).flatMap((check) => (check.off ? [] : check.step)),
];

/** Where the page lost keys, a replay types them all, and so the app shows the whole text. */
function withWholeText(entries: Entry[], { id, step, damagedText }: Entry): Entry[] {
  const whole = typedIn(step);
  return damagedText && whole ? replaceRepeats(entries, id, damagedText, whole) : entries;
}

/** The browser's storage sorts every object's keys, so they are put back in the order in which they read well. */
export function toSpec(recording: Recording): SpecInput {
  const { settings, entries, closingOff = [], subPath } = recording;
  const steps = entries.reduce(withWholeText, entries).flatMap(stepsOf);
  const closing = CLOSING_CHECKS.filter(({ action }) => !closingOff.includes(action));
  const ignore = settings.ignore?.length ? settings.ignore : undefined;
  const written = { ...settings, version: SPEC_VERSION, title: titleOf(recording) || undefined, ignore } as const;
  return underSubPath({ ...orderSettings(written), steps: [...steps, ...closing].map(orderFields) }, subPath);
}

/** Differs whenever the spec does. */
export const digestOf = (recording: Recording): string => digest(canonical(toSpec(recording)));

/** An imported spec that has not been changed is its file again, with its comments and layout. */
export function exportSpec(recording: Recording): string {
  const { imported } = recording;
  return imported?.text && imported.digest === digestOf(recording) ? imported.text : formatSpec(toSpec(recording));
}
