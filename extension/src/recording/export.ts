// Turns a recording into a spec.
import {
  formatSpec,
  orderFields,
  orderSettings,
  SPEC_VERSION,
  type SpecInput,
  type StepInput,
} from '@witness/shared-schema';
import type { Entry, Recording } from './model.ts';
import { isView } from './views.ts';

export const CLOSING_CHECKS: StepInput[] = [
  { action: 'audit' },
  { action: 'expect_console_errors', present: false },
  { action: 'expect_network_errors', present: false },
];

const stepsOf = ({ step, checks }: Entry): StepInput[] => [
  step,
  // A view comes last, as its failure says less than a claim's.
  ...checks
    .toSorted((one, other) => Number(isView(one)) - Number(isView(other)))
    .flatMap((check) => (check.off ? [] : check.step)),
];

/** The browser's storage sorts every object's keys, so they are put back in the order in which they read well. */
export function toSpec({ name, settings, entries, closingOff = [] }: Recording): SpecInput {
  const steps = entries.flatMap(stepsOf);
  const closing = CLOSING_CHECKS.filter(({ action }) => !closingOff.includes(action));
  const ignore = settings.ignore?.length ? settings.ignore : undefined;
  const written = { ...settings, version: SPEC_VERSION, title: name || undefined, ignore } as const;
  return { ...orderSettings(written), steps: [...steps, ...closing].map(orderFields) };
}

export const exportSpec = (recording: Recording): string => formatSpec(toSpec(recording));
