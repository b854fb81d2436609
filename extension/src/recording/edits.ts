// Applies the edits that a person makes to a recording in the panel.
import { type ActionName, isSameKnown, type Known, type StepInput, typedIn } from '@witness/shared-schema';
import type { ExpectedValue, KnownRequest } from '@witness/shared-schema/claims/traffic';
import { hideSecret } from './hide-secret.ts';
import { withSpec } from './import.ts';
import type { Check, Entry, Recording } from './model.ts';
import { replaceRepeats } from './repeats.ts';
import { acceptFailedWrite, changeSentValues, withoutWarningsOf } from './traffic-checks.ts';
import { withViewsOff } from './views.ts';
import { warningsOf } from './warnings.ts';

/** A gesture, or with `check`, one of its checks. */
export interface StepAddress {
  entry: number;
  check?: string;
}

/** What a person can do to a recording in the panel. Plain data, because the worker applies it. */
export type Edit =
  | { type: 'rename'; name: string }
  | { type: 'stop-ignoring'; pattern: string }
  | { type: 'forget-known'; known: Known }
  | { type: 'accept-failed-write'; entry: number; request: KnownRequest }
  | { type: 'remove'; at: StepAddress }
  | { type: 'move'; entry: number; by: -1 | 1 }
  | { type: 'switch'; at: StepAddress; on: boolean }
  | { type: 'switch-closing'; action: ActionName; on: boolean }
  /** The later steps in `also` get the gesture's new text in the place of its old one. */
  | { type: 'change'; at: StepAddress; step: StepInput; also?: StepAddress[] }
  | { type: 'add-check'; entry: number; check: Check }
  /** Takes the spec as the runner has changed it. `what` names that for Undo. */
  | { type: 'rewrite'; text: string; what: string };

/** The text that a gesture enters. A picked option is the page's own, and no secret. */
export const enteredText = (step: StepInput): string | undefined =>
  step.action === 'select' ? undefined : typedIn(step);

export const selectorOf = (step: StepInput): string | undefined => ('selector' in step ? step.selector : undefined);

/** The step's own selector, and the others that were seen to find its element. */
export function selectorChoices({ step, alternatives = [] }: Entry | Check): string[] {
  const selector = selectorOf(step);
  return selector ? [...new Set([selector, ...alternatives, ...(('fallbacks' in step && step.fallbacks) || [])])] : [];
}

/** A gesture with the answers to the dialogs that it opened: they move and go together. */
function unitsOf(entries: Entry[]): Entry[][] {
  const units: Entry[][] = [];
  for (const entry of entries) {
    const last = units.at(-1);
    if (last && entry.step.action === 'answer_dialog') last.push(entry);
    else units.push([entry]);
  }
  return units;
}

/** Undefined when it can't go there. Nothing goes before the step that opens the page. */
export function moved(entries: Entry[], id: number, by: -1 | 1): Entry[] | undefined {
  const units = unitsOf(entries);
  const from = units.findIndex(([first]) => first?.id === id);
  const [unit, other] = [units[from], units[from + by]];
  if (!unit || !other || Math.min(from, from + by) === 0) return undefined;
  // The view of each shows the page with or without the other's effect, which is now the other way round.
  return units
    .with(from, withViewsOff(other))
    .with(from + by, withViewsOff(unit))
    .flat();
}

function withStep<Holder extends Entry | Check>(holder: Holder, changed: StepInput): Holder {
  const selector = selectorOf(changed);
  if (selector === selectorOf(holder.step)) return { ...holder, step: changed };
  const fallbacks = 'fallbacks' in changed ? changed.fallbacks?.filter((other) => other !== selector) : undefined;
  const step = { ...changed, fallbacks: fallbacks?.length ? fallbacks : undefined } as StepInput;
  return { ...holder, step, alternatives: selectorChoices(holder).filter((other) => other !== selector) };
}

const inEntry = (entries: Entry[], id: number, change: (entry: Entry) => Entry): Entry[] =>
  entries.map((entry) => (entry.id === id ? change(entry) : entry));

const inCheck = (entries: Entry[], at: StepAddress, change: (check: Check) => Check | []): Entry[] =>
  inEntry(entries, at.entry, (entry) => ({
    ...entry,
    checks: entry.checks.flatMap((check) => (check.key === at.check ? change(check) : check)),
  }));

/** The gesture before an optional one must not expect its element. */
function withoutChecksOn(entries: Entry[], optional: number, selector: string | undefined): Entry[] {
  const before = entries[entries.findIndex(({ id }) => id === optional) - 1];
  return inEntry(entries, before?.id ?? NaN, (entry) => ({
    ...entry,
    checks: entry.checks.map((check) => (selectorOf(check.step) === selector ? { ...check, off: true } : check)),
  }));
}

function changeGesture(entries: Entry[], { at, step, also }: Extract<Edit, { type: 'change' }>): Entry[] {
  const earlier = entries.find(({ id }) => id === at.entry)?.step;
  const [oldText, newText] = [earlier && enteredText(earlier), enteredText(step)];
  const [oldEnv, env] = [earlier, step].map((each) => (each && 'env' in each ? each.env : undefined));
  const isOldValue = (value: ExpectedValue): boolean =>
    typeof value === 'object' ? 'env' in value && value.env === oldEnv : value === oldText;
  const edited = inEntry(entries, at.entry, (entry) => withStep(entry, step));
  const isVariableGone = oldEnv && !edited.some((entry) => 'env' in entry.step && entry.step.env === oldEnv);
  const newValue = env ? { env } : isVariableGone ? newText : undefined;
  const changed = changeSentValues(
    step.optional && !earlier?.optional ? withoutChecksOn(edited, at.entry, selectorOf(step)) : edited,
    (value) => (newValue && isOldValue(value) ? newValue : value),
  );
  if (oldText && 'env' in step && step.env) return hideSecret(changed, oldText, step.env);
  return also && oldText && newText ? replaceRepeats(changed, at.entry, oldText, newText, also) : changed;
}

function remove(entries: Entry[], at: StepAddress): Entry[] {
  if (at.check !== undefined) return inCheck(entries, at, () => []);
  const unit = unitsOf(entries).find(([first]) => first?.id === at.entry);
  const index = entries.findIndex(({ id }) => id === at.entry);
  if (index < 0) return entries;
  const later = entries.slice(index + (unit?.length ?? 1));
  const hadNoEffect = warningsOf(entries[index]!).some(({ kind }) => kind === 'no-effect');
  // Any later view may show what the gesture did.
  return [...entries.slice(0, index), ...(hadNoEffect ? later : withViewsOff(later))];
}

export function applyEdit(recording: Recording, edit: Edit): Recording {
  const { entries, settings, closingOff = [] } = recording;
  const withEntries = (changed: Entry[]): Recording => ({ ...recording, entries: changed });
  switch (edit.type) {
    case 'rename':
      return { ...recording, name: edit.name.trim() };
    case 'stop-ignoring': {
      const ignore = settings.ignore?.filter((pattern) => pattern !== edit.pattern);
      const unwarned = entries.map((entry) => ({
        ...entry,
        warnings: entry.warnings.filter(({ pattern }) => pattern !== edit.pattern),
      }));
      return { ...withEntries(unwarned), settings: { ...settings, ignore } };
    }
    case 'forget-known': {
      const known = settings.known?.filter((other) => !isSameKnown(other, edit.known));
      return { ...withEntries(withoutWarningsOf(entries, edit.known)), settings: { ...settings, known } };
    }
    case 'accept-failed-write':
      return acceptFailedWrite(recording, edit.entry, edit.request);
    case 'remove':
      return withEntries(remove(entries, edit.at));
    case 'move':
      return withEntries(moved(entries, edit.entry, edit.by) ?? entries);
    case 'switch':
      return withEntries(inCheck(entries, edit.at, (check) => ({ ...check, off: !edit.on })));
    case 'switch-closing': {
      const others = closingOff.filter((action) => action !== edit.action);
      return { ...recording, closingOff: edit.on ? others : [...others, edit.action] };
    }
    case 'change':
      if (edit.at.check === undefined) {
        // The imported text may hold what is now a secret.
        const imported =
          recording.imported && 'env' in edit.step && edit.step.env
            ? { ...recording.imported, text: undefined }
            : recording.imported;
        return { ...withEntries(changeGesture(entries, edit)), imported };
      }
      // With no source, the recorder leaves the check alone.
      return withEntries(inCheck(entries, edit.at, (check) => ({ ...withStep(check, edit.step), source: undefined })));
    case 'add-check':
      return withEntries(
        inEntry(entries, edit.entry, (entry) => ({ ...entry, checks: [...entry.checks, edit.check] })),
      );
    case 'rewrite':
      return withSpec(recording, edit.text);
  }
}
