// Removes from a recording a value that the person has marked as secret.
import type { StepInput } from '@witness/shared-schema';
import { holdsSecret } from '@witness/shared-schema/secrets';
import type { Check, Entry, Recording, Warning } from './model.ts';
import { maskFor, scrubCheck } from './scrub.ts';
import { secretNamesOf } from './warnings.ts';

const STILL_TOLD: Warning = {
  kind: 'secret',
  message: 'This step still holds the value of a secret. Edit it or delete it before you share the spec.',
};

/** Takes a value that has just been marked as secret out of a whole recording. */
export function hideSecret(entries: Entry[], secret: string, env: string): Entry[] {
  const mask = maskFor([secret]);
  const isClean = (value: unknown): boolean => !holdsSecret(value, mask);

  const inCheck = (check: Check): Check[] => {
    const { step } = check;
    const isItsValue = step.action === 'expect_value' && String(step.value) === secret;
    const changed = isItsValue ? { ...check, step: { ...step, value: undefined, env } } : check;
    return scrubCheck(changed, mask);
  };

  const inGesture = ({ step, alternatives = [] }: Entry): StepInput => {
    const fields: Record<string, unknown> = { ...step };
    if ('text' in step && String(step.text) === secret) Object.assign(fields, { text: undefined, env });
    if ('fallbacks' in step) fields.fallbacks = step.fallbacks?.filter(isClean);
    if (!isClean(fields.selector)) fields.selector = alternatives.find(isClean) ?? fields.selector;
    return fields as StepInput;
  };

  return entries.map((entry) => {
    const step = inGesture(entry);
    const warnings = entry.warnings.filter(isClean);
    return {
      ...entry,
      step,
      alternatives: entry.alternatives?.filter(isClean),
      checks: entry.checks.flatMap(inCheck),
      warnings: isClean(step) ? warnings : [...warnings, STILL_TOLD],
    };
  });
}

/** The name, with a number if another secret has it. */
export function freeVariable(recording: Recording, name: string): string {
  const taken = secretNamesOf(recording);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}_${number}`;
  return free;
}
