// Puts the checks of requests and downloads into a recording, and keeps them in step with a person's edits.
import { describeKnown, formatInline, isSameKnown, type Known, type StepInput } from '@witness/shared-schema';
import type { ExpectedValue, KnownRequest } from '@witness/shared-schema/claims/traffic';
import type { Check, Entry, Recording } from './model.ts';
import { addKnownError, changeEntry } from './reduce.ts';

/** The `source` of these checks. No document is theirs, so they outlast the page that a form post replaces. */
const SOURCE = 'traffic';

/** Replaces the checks that were made for an entry before, but not those that the person has edited or switched off. */
export function setTrafficChecks(recording: Recording, entry: number, steps: StepInput[]): Recording {
  return changeEntry(recording, entry, (old) => {
    const others = old.checks.filter(({ source, off }) => source !== SOURCE || off);
    const written = steps.map((step, index): Check => ({ key: `${SOURCE} ${index}`, step, source: SOURCE }));
    return { ...old, checks: [...others, ...written.filter(({ key }) => others.every((other) => other.key !== key))] };
  });
}

const isCheckOf = ({ step }: Check, { method, path }: KnownRequest): boolean =>
  step.action === 'expect_request' && step.method === method && step.path === path && step.status === undefined;

export function warnOfFailedWrite(recording: Recording, entry: number, request: KnownRequest): Recording {
  return changeEntry(recording, entry, (old) => {
    const edit = old.checks.some((check) => isCheckOf(check, request))
      ? `give its check "status": ${request.status}`
      : `add ${formatInline(request)} to "known"`;
    const message = `${describeKnown(request)}, so a replay fails until that is mended. To accept it, ${edit}.`;
    return { ...old, warnings: [...old.warnings, { kind: 'failed-write', message, known: request }] };
  });
}

/** Takes away the warnings about an error. */
export const withoutWarningsOf = (entries: Entry[], known: Known): Entry[] =>
  entries.map((entry) => ({
    ...entry,
    warnings: entry.warnings.filter((warning) => !isSameKnown(known, warning.known)),
  }));

/** The person says that a write is meant to fail: its check asks for that, or if it has none, it becomes known. */
export function acceptFailedWrite(recording: Recording, entry: number, request: KnownRequest): Recording {
  const unwarned = { ...recording, entries: withoutWarningsOf(recording.entries, request) };
  const isChecked = unwarned.entries.some(
    ({ id, checks }) => id === entry && checks.some((check) => isCheckOf(check, request)),
  );
  if (!isChecked || !request.status) return addKnownError(unwarned, request);
  const accepted = { status: request.status, reason: 'the server fails it' };
  return changeEntry(unwarned, entry, (old) => ({
    ...old,
    checks: old.checks.map((check) =>
      isCheckOf(check, request)
        ? { ...check, step: { ...check.step, ...accepted } as StepInput, source: undefined }
        : check,
    ),
  }));
}

/** Changes the values that the checks of requests expect in their fields. */
export function changeSentValues(entries: Entry[], change: (value: ExpectedValue) => ExpectedValue): Entry[] {
  const inCheck = (check: Check): Check => {
    const { step } = check;
    if (step.action !== 'expect_request' || !step.fields) return check;
    const fields = Object.fromEntries(Object.entries(step.fields).map(([name, value]) => [name, change(value)]));
    return { ...check, step: { ...step, fields } };
  };
  return entries.map((entry) => ({ ...entry, checks: entry.checks.map(inCheck) }));
}
