import type { Control } from '@witness/extension/page';
import { type StepInput, wordingOf } from '@witness/shared-schema';
import type { Mishap } from './mishaps.ts';
import type { Picture } from './stage.ts';
import type { Trial } from './trial.ts';

export type FindingKind = Mishap['kind'] | 'no-effect' | 'unstyled-class' | 'covered' | 'hang' | 'blank-page';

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
  const { selector, gesture } = control;
  const detail = `${wordingOf(gesture)}: ${what}`;
  return { kind, key, selector, detail, causes: [...causes, ...route(trial)], picture: trial.picture };
}

/** What one trial proves by itself. */
export function plainFaults(control: Control, trial: Trial): Fault[] {
  const { cover, lost, mishaps } = trial;
  if (lost) return [faultOf(control, trial, 'hang', `hang ${control.selector}`, lost)];
  if (!cover) return mishaps.map(({ kind, key, message }) => faultOf(control, trial, kind, key, message));
  const cause = `It is covered by ${cover.selector} (${cover.traits}).`;
  return [faultOf(control, trial, 'covered', `cover ${cover.selector}`, "The pointer can't reach it.", [cause])];
}

/** Whether a person would notice that the control was used. A link to a place that isn't there only changes the address. */
export const showedSomething = ({ missingAnchor }: Control, { checks, deeds }: Trial): boolean =>
  deeds.length > 0 || checks.some(({ action }) => !(missingAnchor && action === 'expect_url'));

export const unstyledClassIn = ({ warnings }: Trial): string | undefined =>
  warnings.find(({ kind }) => kind === 'unstyled-class')?.message;

export function unstyledFault(control: Control, trial: Trial, message: string): Fault {
  return faultOf(control, trial, 'unstyled-class', `class ${/"[^"]*"/.exec(message)?.[0]}`, message);
}

/** For a control that showed nothing in any of `tries` trials. */
export function idleFault(control: Control, trial: Trial, tries: number): Fault {
  const { selector, missingAnchor } = control;
  if (missingAnchor) {
    const cause = `No element has the id that ${missingAnchor} names.`;
    return faultOf(control, trial, 'dead-link', `anchor ${missingAnchor}`, 'The link leads nowhere.', [cause]);
  }
  const logged = trial.logged.slice(0, 2).map((message) => `The console says: ${message}`);
  const tried = `It was tried on ${tries} fresh pages. It made no request and threw nothing, so its handler is missing or changes nothing.`;
  const cause = /^[^#]*#$/.test(control.href ?? '') ? 'Its href is "#", and no script gives it an effect.' : tried;
  const what = 'Nothing that a person could see changed.';
  return faultOf(control, trial, 'no-effect', `idle ${selector}`, what, logged.length > 0 ? logged : [cause]);
}
