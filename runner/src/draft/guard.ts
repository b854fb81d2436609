// Limits what a spec written by a model may do, since the page can influence the model.
import { HIDDEN, variablesOf } from '@witness/shared-schema/secrets';
import { ACTION_NAMES, type ActionName, kindOf, type StepInput } from '@witness/shared-schema';
import { appendPath, isOnOrigin } from '../spec/address.ts';

/** These read or write the user's files, need a recording, send a request that no page made, or answer one in the app's place. */
const FORBIDDEN: ActionName[] = [
  'upload',
  'include',
  'switch_role',
  'capture_baseline',
  'expect_screenshot',
  'expect_view',
  'expect_json',
  'mock',
];
export const DRAFT_ACTIONS = ACTION_NAMES.filter((name) => !FORBIDDEN.includes(name));
const MOST_STEPS = 200;
const LONGEST_WAIT_MS = 60_000;

export const isErrorCheck = (step: StepInput): step is StepInput<'expect_console_errors' | 'expect_network_errors'> =>
  step.action === 'expect_console_errors' || step.action === 'expect_network_errors';

function violationOf(step: StepInput, target: string, base: string): string | undefined {
  if (FORBIDDEN.includes(step.action)) return `${step.action} is not allowed in a draft. Remove it.`;
  if ('env' in step) return 'A draft may not read a secret. Use "text" in place of "env".';
  if (Math.max(step.timeout ?? 0, (step.action === 'wait' && step.ms) || 0) > LONGEST_WAIT_MS) {
    return `A draft may wait for ${LONGEST_WAIT_MS} ms at most.`;
  }
  if (step.action !== 'goto') return undefined;
  const written = step.url ?? step.path ?? '';
  if (written.includes(HIDDEN) || variablesOf(step).some((variable) => !target.includes(`[${variable}]`))) {
    return 'A draft may not read a secret. The page is open already, so leave this step out.';
  }
  const address = step.url ?? appendPath(base, step.path ?? '/index.html');
  if (URL.canParse(address, base) && isOnOrigin(new URL(address, base).href, target)) return undefined;
  return `A draft stays on the origin of ${target}.`;
}

/** What valid steps do that an untrusted draft may not, a sentence each. */
export function violationsIn(steps: StepInput[], target: string, base: string): string[] {
  if (steps.length > MOST_STEPS) return [`There are ${steps.length} steps, and a draft may have ${MOST_STEPS}.`];
  const violations = steps.flatMap((step, index) => {
    const violation = violationOf(step, target, base);
    return violation ? `Step ${index + 1}: ${violation}` : [];
  });
  const checksSomething = steps.some((step) => kindOf(step) === 'check' && !isErrorCheck(step));
  return checksSomething ? violations : [...violations, 'The draft checks nothing on the page. Add expect_ steps.'];
}
