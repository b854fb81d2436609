// Derives the probe's findings from a trial.
import type { Control } from '@witness/extension/page';
import { nameTarget, type StepInput, wordingOf } from '@witness/shared-schema';
import type { PageError } from './page-errors.ts';
import type { Picture } from './probe-setup.ts';
import type { Trial } from './trial.ts';

export type FindingKind = PageError['kind'] | 'no-effect' | 'unstyled-class' | 'covered' | 'hang' | 'blank-page';

/** A finding before it is written. Two with the same `key` are one. */
export interface Fault {
  kind: FindingKind;
  key: string;
  selector?: string;
  detail: string;
  causes?: string[];
  picture?: Picture;
}

const STEPS_NAMED = 3;
const CLUES_NAMED = 2;

export const describeUse = ({ gesture, selector }: Control): string =>
  wordingOf(gesture) + (gesture.action === 'press' ? ` in ${nameTarget(selector)}` : '');

/** How to get there, for a control that isn't simply used on the fresh page. */
function route({ steps }: Trial): string[] {
  const before: StepInput[] = steps.slice(0, -1);
  const named = before.slice(0, STEPS_NAMED).map(wordingOf).join('; ');
  return before.length > 0 ? [`Done first: ${named}${before.length > STEPS_NAMED ? '; …' : '.'}`] : [];
}

function faultOf(
  control: Control,
  trial: Trial,
  kind: FindingKind,
  key: string,
  what: string,
  causes: string[] = [],
): Fault {
  const { selector } = control;
  const detail = `${describeUse(control)}: ${what}`;
  return { kind, key, selector, detail, causes: [...causes, ...route(trial)], picture: trial.picture };
}

/** What one trial proves by itself. */
export function plainFaults(control: Control, trial: Trial): Fault[] {
  const { cover, lost, pageErrors } = trial;
  if (lost) return [faultOf(control, trial, 'hang', `hang ${control.selector}`, lost)];
  if (!cover) return pageErrors.map(({ kind, key, message }) => faultOf(control, trial, kind, key, message));
  const cause = `It is covered by ${cover.selector} (${cover.traits}).`;
  return [faultOf(control, trial, 'covered', `cover ${cover.selector}`, "The pointer can't reach it.", [cause])];
}

/** Whether a person would notice that the control was used. A link to a place that isn't there only changes the address. */
export const showedSomething = ({ missingAnchor }: Control, { checks, sideEffects }: Trial): boolean =>
  sideEffects.length > 0 || checks.some(({ action }) => !(missingAnchor && action === 'expect_url'));

/** A toggled class that no CSS rule uses. If the control itself changed, only a class for the whole page counts. */
export function unstyledClassIn({ warnings, checks, markup }: Trial): string | undefined {
  if (checks.length === 0) return warnings.find(({ kind }) => kind === 'unstyled-class')?.message;
  const isRestyled = checks.some(({ action }) => action !== 'expect_text' && action !== 'expect_checked');
  return isRestyled ? undefined : markup.find(({ pageClass }) => pageClass)?.sentence;
}

export function unstyledFault(control: Control, trial: Trial, message: string): Fault {
  return faultOf(control, trial, 'unstyled-class', `class ${/"[^"]*"/.exec(message)?.[0]}`, message);
}

function whyIdle({ href = '' }: Control, { logged, markup, hasHandler }: Trial): string[] {
  const clues = [...logged.map((message) => `The console says: ${message}`), ...markup.map(({ sentence }) => sentence)];
  if (clues.length > 0) return clues.slice(0, CLUES_NAMED);
  if (href.endsWith('#')) return ['Its href is "#", and no script gives it an effect.'];
  if (hasHandler === false) return ['Neither it nor an element around it has a click handler.'];
  return ['It made no request and threw nothing: no handler is meant for it, or its handler changes nothing.'];
}

export function idleFault(control: Control, trial: Trial): Fault {
  const { selector, missingAnchor } = control;
  if (missingAnchor) {
    const cause = `No element has the id that ${missingAnchor} names.`;
    return faultOf(control, trial, 'dead-link', `anchor ${missingAnchor}`, 'The link leads nowhere.', [cause]);
  }
  const what = 'Nothing that a person could see changed.';
  return faultOf(control, trial, 'no-effect', `idle ${selector}`, what, whyIdle(control, trial));
}
