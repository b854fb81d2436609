import type { StepInput } from '@witness/shared-schema';
import type { Check, Entry, Recording, Warning } from './model.ts';
import { scrubCheck, secretFinder } from './scrub.ts';
import { secretNamesOf } from './warnings.ts';

const STILL_TOLD: Warning = {
  kind: 'secret',
  message: 'This step still holds the value of a secret. Edit it or delete it before you share the spec.',
};

/** Takes a value that has just been marked as secret out of a whole recording. */
export function hideSecret(entries: Entry[], secret: string, env: string): Entry[] {
  const finder = secretFinder([secret]);
  const isClean = (value: unknown): boolean =>
    typeof value === 'object' && value
      ? Object.values(value).every(isClean)
      : typeof value !== 'string' || !finder || value.search(finder) < 0;

  const inCheck = (check: Check): Check[] => {
    const { step } = check;
    const isItsValue = step.action === 'expect_value' && String(step.value) === secret;
    const changed = isItsValue ? { ...check, step: { ...step, value: undefined, env } } : check;
    return finder ? scrubCheck(changed, finder).map((clean) => ({ ...changed, ...clean })) : [changed];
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
      warnings: isClean({ ...step, action: '', env: '' }) ? warnings : [...warnings, STILL_TOLD],
    };
  });
}

/** If an earlier step has a gesture's field as secret, the gesture's variable: each value typed there has its own. */
export function variableOfField(recording: Recording, gesture: number, step: StepInput): string | undefined {
  if (!('selector' in step) || !step.selector) return undefined;
  const marked = recording.entries.flatMap(({ id, step: earlier, alternatives = [] }) => {
    const isSameField = 'selector' in earlier && [earlier.selector, ...alternatives].includes(step.selector);
    return isSameField && 'env' in earlier && earlier.env ? { id, env: earlier.env } : [];
  });
  return marked.find(({ id }) => id === gesture)?.env ?? (marked[0] && freeVariable(recording, marked[0].env));
}

/** The name, with a number if another secret has it. */
export function freeVariable(recording: Recording, name: string): string {
  const taken = secretNamesOf(recording);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}_${number}`;
  return free;
}
