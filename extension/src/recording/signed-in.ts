// Works out from a recording's steps whether its replay is signed in.
import { asWords, signsOut, type StepInput } from '@witness/shared-schema';
import type { Entry, Recording, Warning } from './model.ts';

const stepsOf = ({ step, checks }: Entry): StepInput[] => [step, ...checks.map((check) => check.step)];

/** It enters a password, or a control of it sends a request that says so. A link to a sign-in page is no sign-in yet. */
function signsIn(step: StepInput): boolean {
  if (step.action === 'expect_request') return /\b(sign|log) ?(in|on)\b|\bsessions?$/.test(asWords(step.path ?? ''));
  if ('env' in step && step.env) return /PASSWORD|PIN/.test(step.env);
  return step.action === 'click' && /^role=button.*\b(sign|log) ?(in|on)\b/.test(asWords(step.selector));
}

export function endsSignedIn({ settings, entries }: Recording): boolean {
  const last = entries.flatMap(stepsOf).findLast((step) => signsOut(step) || signsIn(step));
  return last ? !signsOut(last) : (settings.storageState ?? settings.setup) !== undefined;
}

/** For a gesture that ends the saved sign-in from which the recording starts. */
export function signOutWarning({ settings: { storageState }, entries }: Recording, entry: Entry): Warning[] {
  const isSignOut = (other: Entry): boolean => stepsOf(other).some(signsOut);
  if (!storageState || !isSignOut(entry) || entries.find(isSignOut)?.id !== entry.id) return [];
  const message = `This signs out, which on most servers ends the sign-in that is saved in ${storageState}. No replay can then start from it. Record again with “Start clean”, and sign in as part of the journey.`;
  return [{ kind: 'unreplayable', message }];
}
