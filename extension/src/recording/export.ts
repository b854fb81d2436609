import { formatSpec, SPEC_VERSION, type SpecInput, type StepInput } from '@witness/shared-schema';
import type { Entry, Recording } from './model.ts';

export const CLOSING_CHECKS: StepInput[] = [
  { action: 'expect_console_errors', present: false },
  { action: 'expect_network_errors', present: false },
];

const stepsOf = ({ step, checks }: Entry): StepInput[] => [
  step,
  ...checks.flatMap((check) => (check.off ? [] : check.step)),
];

export function toSpec({ name, settings, entries, closingOff = [] }: Recording): SpecInput {
  const steps = entries.flatMap(stepsOf);
  const closing = CLOSING_CHECKS.filter(({ action }) => !closingOff.includes(action));
  const { $schema, ignore, ...rest } = settings;
  return {
    $schema,
    version: SPEC_VERSION,
    ...rest,
    title: name || undefined,
    ignore: ignore?.length ? ignore : undefined,
    steps: [...steps, ...closing],
  };
}

export function exportSpec(recording: Recording): string {
  const { $schema, version, title, ...rest } = toSpec(recording);
  return formatSpec({ $schema, version, title, ...rest });
}
