// Gives a recording a title from what its journey did. The first page's title is most often that of a sign-in form.
import { kindOf, type StepInput } from '@witness/shared-schema';
import { accountIn } from '@witness/shared-schema/secrets';
import type { Entry, Recording } from './model.ts';

const MOST_PARTS = 3;
/** A longer name is a row's or a card's whole text. */
const LONGEST_PART = 40;
const NAMED_CONTROL =
  /(?:role=(?:button|link|tab|menuitem\w*|checkbox|switch)\[name=|text=)"((?:[^"\\]|\\.)*)"\]?(?: >> \w+=\w+)*$/;

const isSubmit = (step: StepInput): boolean => /^(click|tap|press)$/.test(step.action);
const isCredential = (step: StepInput): boolean => 'env' in step && /^WITNESS_(PASSWORD|TOTP)/.test(step.env ?? '');

function labelOf({ step }: Entry): string | undefined {
  const isUsed = kindOf(step) === 'gesture' && step.action !== 'hover' && 'selector' in step;
  const label = isUsed ? NAMED_CONTROL.exec(step.selector ?? '')?.[1]?.replace(/\\(.)/g, '$1') : undefined;
  return label && label.length <= LONGEST_PART && /^[^{]*\p{L}{2}[^{]*$/u.test(label) ? label : undefined;
}

/** How many entries the opening sign-in takes: up to the submit of a password, and of a code that is asked for next. */
function lengthOfSignIn(steps: StepInput[]): number {
  let length = 0;
  for (const [at, step] of steps.entries()) {
    if (length > 0 && at > length + 1) break;
    if (!isCredential(step)) continue;
    const submit = steps.findIndex(
      (later, index) => index > at && isSubmit(later) && !('key' in later && later.key === 'Tab'),
    );
    length = submit < 0 ? steps.length : submit + 1;
  }
  return length;
}

/** The controls that sent a write, after the one that led to the first; or with no writes, the last controls. */
function journeyTitle(entries: Entry[]): string | undefined {
  const steps = entries.map(({ step }) => step);
  const signIn = steps.slice(0, lengthOfSignIn(steps));
  const used = entries.slice(signIn.length).flatMap((entry) => {
    const sends = entry.checks.some(({ step }) => step.action === 'expect_request' && step.method !== 'GET');
    const label = labelOf(entry);
    return label || sends ? { label, sends } : [];
  });
  const firstWrite = used.findIndex(({ sends }) => sends);
  const telling = used.filter(({ sends }, at) => sends || at === firstWrite - 1);
  const labels = (telling.length > 0 ? telling : used.slice(-MOST_PARTS)).flatMap(({ label }) => label ?? []);
  if (labels.length > 0) return [...new Set(labels)].slice(0, MOST_PARTS).join(', ');
  const account = accountIn(signIn.slice(0, signIn.findIndex(isCredential)));
  return account && `Sign in as ${account}`;
}

/** The name that the person gave it, or else one from its journey, or else its first page's. */
export const titleOf = ({ name, pageTitle, settings, entries }: Recording): string =>
  name === pageTitle ? (settings.title ?? journeyTitle(entries) ?? name) : name;
