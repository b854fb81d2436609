// Works out the warnings that apply to a gesture, and the secrets that a recording needs.
import { variablesOf } from '@witness/shared-schema/secrets';
import type { Entry, Recording, Warning } from './model.ts';
import { isView } from './views.ts';

export const isFragile = (selector = ''): boolean => / >> nth=\d+/.test(selector);

/** The `WITNESS_*` variables that a replay needs. */
export function secretNamesOf({ entries }: Recording): string[] {
  const steps = entries.flatMap(({ step, checks }) => [
    step,
    ...checks.flatMap((check) => (check.off ? [] : check.step)),
  ]);
  return [...new Set(steps.flatMap(variablesOf))];
}

/** An entry's warnings as they stand: another frame may have shown an effect since, or the person added a check. */
export function warningsOf({ step, checks, warnings, damagedText }: Entry): Warning[] {
  const isChecked = checks.some((check) => !check.off && !isView(check));
  const isLookChecked = checks.some(
    ({ off, step: { action } }) => !off && /^expect_(effect|style|screenshot)/.test(action),
  );
  const current = warnings.filter(
    ({ kind }) => !(kind === 'no-effect' ? isChecked : kind === 'unstyled-class' && isLookChecked),
  );
  if (damagedText !== undefined) {
    const message =
      'The page lost some of these keys, as when it hydrates while someone types. The spec types them all, and expects that text.';
    current.push({ kind: 'unreplayable', message });
  }
  if ('selector' in step && isFragile(step.selector)) {
    const message =
      'This element is found by its position, which a new neighbour would change. Give it a label or a data-testid.';
    current.push({ kind: 'fragile-selector', message });
  }
  for (const secret of variablesOf(step)) {
    current.push({
      kind: 'secret',
      message: `The spec does not hold the value. Set ${secret} in the environment, or in the project's secrets file.`,
    });
  }
  return current;
}
