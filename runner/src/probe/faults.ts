// Derives the probe's findings from a trial.
import type { Control } from '@witness/extension/page';
import { nameTarget, type StepInput, wordingOf } from '@witness/shared-schema';
import type { Fault, FindingKind, Trial } from './plan.ts';

const STEPS_NAMED = 3;
const CLUES_NAMED = 2;
const NO_HANDLER = 'It made no request and threw nothing: no handler is meant for it, or its handler changes nothing.';

export const describeUse = ({ gesture, selector }: Control): string =>
  wordingOf(gesture) + (gesture.action === 'press' ? ` in ${nameTarget(selector)}` : '');

/** How to get there, for a control that isn't simply used on the fresh page. */
export function route(before: StepInput[]): string[] {
  const named = before.slice(0, STEPS_NAMED).map(wordingOf).join('; ');
  return before.length > 0 ? [`Done first: ${named}${before.length > STEPS_NAMED ? '; …' : '.'}`] : [];
}

/** What fails, after the gesture, while the fault is there. */
export function checksFor(kind: FindingKind, control?: Control): StepInput[] {
  if (kind === 'dead-link' && control?.missingAnchor) {
    return [
      {
        action: 'expect_count',
        selector: `[id=${JSON.stringify(control.missingAnchor.slice(1))}]`,
        count: 1,
        includeHidden: true,
      },
    ];
  }
  if (/^(failed-request|dead-)/.test(kind)) return [{ action: 'expect_network_errors', present: false }];
  // The gesture itself fails, or the exception does.
  if (kind !== 'no-effect' && kind !== 'unstyled-class') return [{ action: 'expect_console_errors', present: false }];
  return [{ action: 'expect_effect' }];
}

/** Where something else changes anyway, such as a menu that closes or a label, what should have changed is compared. */
function reproductionOf(kind: FindingKind, control: Control, trial: Trial): StepInput[] {
  const { steps } = trial.spec;
  const [selector, name] = ['body', 'before'];
  if (trial.onlyClosesMenu && kind === 'no-effect') {
    const differs = { selector, text: `{$${name}}`, exact: true, present: false, reason: 'more than the menu changes' };
    const capture: StepInput = { action: 'capture_text', selector, var: name };
    return [...steps.toSpliced(-2, 0, capture), { action: 'expect_text', ...differs }];
  }
  if (kind !== 'unstyled-class' || trial.checks.length === 0) return [...steps, ...checksFor(kind, control)];
  const style = { selector, prop: 'background-color', var: name };
  return [
    ...steps.toSpliced(-1, 0, { action: 'capture_style', ...style }),
    { action: 'expect_style_changed', ...style },
  ];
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
  const { picture, sources } = trial;
  const spec = { ...trial.spec, steps: reproductionOf(kind, control, trial) };
  return { kind, key, selector, detail, causes: [...causes, ...route(trial.before)], sources, picture, spec };
}

/** What one trial proves by itself. */
export function plainFaults(control: Control, trial: Trial): Fault[] {
  const { cover, lost, pageErrors } = trial;
  if (trial.onlyClosesMenu && pageErrors.length === 0) {
    const what = 'Its menu closed, and nothing else changed.';
    return [faultOf(control, trial, 'no-effect', `idle ${control.selector}`, what, [NO_HANDLER])];
  }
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
  return [NO_HANDLER];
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
