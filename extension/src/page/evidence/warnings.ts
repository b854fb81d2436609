// A recording of a broken app would preserve the bug, so a gesture that showed nothing is flagged.
import type { StepInput } from '@witness/shared-schema';
import { isClassStyled } from '../dom/rules/sheets.ts';
import { nodeOf } from '../snapshot/live-snapshot.ts';
import type { Watched } from './gather.ts';

export interface EffectWarning {
  kind: 'no-effect' | 'unstyled-class';
  message: string;
  offer?: StepInput;
}

const MOST_LOOKED_AT = 20;

export function effectWarnings({ after, selectors, attribution }: Watched, checks: StepInput[]): EffectWarning[] {
  const offer = checks.length === 0 ? ({ action: 'expect_effect' } as const) : undefined;
  const looksTheSame = checks.every(({ action }) => /^expect_(text|list|checked)$/.test(action));
  for (const [element, classes] of looksTheSame ? [...attribution.classChanges].slice(0, MOST_LOOKED_AT) : []) {
    const isUnstyled = (name: string): boolean =>
      classes.get(name) !== element.classList.contains(name) &&
      !/focus|hover|^(js|ng)-/i.test(name) &&
      isClassStyled(element, name) === false;
    const name = nodeOf(after, element) ? [...classes.keys()].find(isUnstyled) : undefined;
    if (!name) continue;
    const outcome = offer ? 'and nothing changed' : 'and its look did not change';
    const message = `The class "${name}" was toggled on ${selectors.best(element).selector} ${outcome}: no CSS rule mentions .${name}.`;
    return [{ kind: 'unstyled-class', message, offer }];
  }
  return offer ? [{ kind: 'no-effect', message: 'Nothing that a person could see changed.', offer }] : [];
}
