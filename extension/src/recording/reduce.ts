// Applies a page's reports to the recording.
import { describeKnown, isSameKnown, type Known, type StepInput } from '@witness/shared-schema';
import { dropEarlierReloads } from './awaited-reloads.ts';
import { fitUpload } from './fit-upload.ts';
import type { PageReport } from './messages.ts';
import type { Check, Entry, Recording, Warning } from './model.ts';
import { replaceView } from './views.ts';

/** More than this after one gesture is more than a reviewer reads. */
const MOST_CHECKS = 12;
/** Of errors, and of the audits' findings. */
const MOST_KNOWN = { errors: 50, findings: 200 };

/** Where a report came from. */
export interface Origin {
  /** `tab/document` */
  source: string;
  tab: number;
  frame: string[];
}

export function placeStep<Step extends StepInput>(step: Step, { tab, frame }: Omit<Origin, 'source'>): Step {
  return { ...step, ...(frame.length > 0 && 'selector' in step && { frame }), ...(tab > 0 && { tab }) };
}

export function changeEntry(
  recording: Recording,
  id: number | undefined,
  change: (entry: Entry) => Entry | [],
): Recording {
  return { ...recording, entries: recording.entries.flatMap((entry) => (entry.id === id ? change(entry) : entry)) };
}

/** Reports from two frames may overtake each other, so an entry goes before any later one at the end. */
export function addEntry(recording: Recording, entry: Pick<Entry, 'id' | 'step'> & Partial<Entry>): Recording {
  const at = recording.entries.findLastIndex(({ id }) => id < entry.id) + 1;
  return { ...recording, entries: recording.entries.toSpliced(at, 0, { checks: [], warnings: [], ...entry }) };
}

export function addWarning(recording: Recording, warning: Warning): Recording {
  return changeEntry(recording, recording.entries.at(-1)?.id, (entry) =>
    entry.warnings.some(({ message }) => message === warning.message)
      ? entry
      : { ...entry, warnings: [...entry.warnings, warning] },
  );
}

/** What a page showed just before it went is a passing state: a replay is on the next page by then. */
export function dropLastChecks(recording: Recording, sourcePrefix: string): Recording {
  return changeEntry(recording, recording.entries.at(-1)?.id, (entry) => ({
    ...entry,
    checks: entry.checks.filter(({ source }) => !source?.startsWith(sourcePrefix)),
    warnings: entry.warnings.filter((warning) => !isAboutEffect(warning)),
  }));
}

const isAboutEffect = ({ kind }: Warning): boolean => kind === 'no-effect' || kind === 'unstyled-class';

/** What is waited for comes first, and then what doesn't last. A request's check waits for the page's timers, so it comes last. */
const turnOf = ({ step }: Check): number =>
  step.reload ? -2 : step.transient ? -1 : Number(step.action === 'expect_request');

function replaceChecks(
  recording: Recording,
  report: Extract<PageReport, { type: 'checks' }>,
  origin: Origin,
): Recording {
  const { entries } = recording;
  const index = entries.findLastIndex(({ id, answers }) => (answers ?? id) === report.gesture);
  // A frame that had not yet heard of the next gesture may have seen that one's effects.
  if (index < 0 || report.changedAt > (entries[index + 1]?.id ?? Infinity)) return recording;
  const changed = changeEntry(recording, entries[index]?.id, (entry) => {
    const others = entry.checks.filter(({ source, off }) => source !== origin.source || off);
    const written = report.checks
      .map((check): Check => {
        const key = [origin.tab, ...origin.frame, check.key].join(' ');
        return { ...check, key, step: placeStep(check.step, origin), source: origin.source };
      })
      .filter(({ key }) => !others.some((other) => other.key === key));
    const checks = [...others, ...written.slice(0, Math.max(0, MOST_CHECKS - others.length))];
    const offers = report.warnings.map((warning) => ({
      ...warning,
      offer: warning.offer && placeStep(warning.offer, origin),
    }));
    const isOwnFrame = offers.length > 0 || written.length > 0;
    return {
      ...entry,
      checks: checks.toSorted((one, other) => turnOf(one) - turnOf(other)),
      warnings: isOwnFrame
        ? [...entry.warnings.filter((warning) => !isAboutEffect(warning)), ...offers]
        : entry.warnings,
    };
  });
  return dropEarlierReloads(changed, index);
}

/** The first page should show what the person begins with. */
function checkFirstTarget(recording: Recording, gesture: StepInput): Recording {
  const [opening, second] = recording.entries;
  if (second || gesture.optional || !('selector' in gesture) || !gesture.selector) return recording;
  const { selector, frame, fallbacks, element } = gesture as StepInput<'click'>;
  const check: Check = { key: 'first target', step: { action: 'expect_visible', selector, frame, fallbacks, element } };
  return changeEntry(recording, opening?.id, (entry) => ({ ...entry, checks: [...entry.checks, check] }));
}

export function addKnownError(recording: Recording, error: Known): Recording {
  const { known = [] } = recording.settings;
  const isFinding = error.kind === 'finding';
  const { length } = known.filter(({ kind }) => (kind === 'finding') === isFinding);
  if (known.some((other) => isSameKnown(other, error)) || length >= MOST_KNOWN[isFinding ? 'findings' : 'errors'])
    return recording;
  const message = `${describeKnown(error)}. The spec lists it in "known"; if it is a fault, remove it there once it is mended.`;
  const settings = { ...recording.settings, known: [...known, error] };
  return addWarning({ ...recording, settings }, { kind: 'page-error', message, known: error });
}

/** Once for each permission, after the gesture that first needed it. */
function addPermission(recording: Recording, step: StepInput<'allow'>): Recording {
  const key = `allow ${step.permission}`;
  if (recording.entries.some(({ checks }) => checks.some((check) => check.key === key))) return recording;
  return changeEntry(recording, recording.entries.at(-1)?.id, (entry) => ({
    ...entry,
    checks: [{ key, step }, ...entry.checks],
  }));
}

/** Folds a frame's report into the recording. */
export function reduce(recording: Recording, report: PageReport, origin: Origin): Recording {
  switch (report.type) {
    case 'gesture': {
      const { id, step, alternatives, warnings = [] } = report;
      const placed = placeStep(step, origin);
      return addEntry(report.isTargetShown ? checkFirstTarget(recording, placed) : recording, {
        id,
        step: placed,
        alternatives,
        warnings,
      });
    }
    case 'amend':
      return changeEntry(recording, report.id, (entry) =>
        report.step ? fitUpload(recording, { ...entry, step: placeStep(report.step, origin) }) : [],
      );
    case 'answer': {
      const opener = recording.entries.at(-1);
      // A replay is held up by the dialog until it is answered, so nothing can be checked before that.
      const cleared = dropLastChecks(recording, '');
      return addEntry(cleared, {
        // A page may open a dialog before the worker has added the step that loaded it.
        id: Math.max(report.id, (opener?.id ?? 0) + 0.01),
        step: placeStep(report.step, origin),
        answers: opener?.answers ?? opener?.id,
      });
    }
    case 'view':
      return replaceView(recording, report, origin);
    case 'checks':
      return replaceChecks(recording, report, origin);
    case 'known-error':
      return addKnownError(recording, report.known);
    case 'loaded': {
      const name = report.title || 'Recording';
      return recording.name || recording.imported
        ? recording
        : { subPath: report.subPath, ...recording, name, pageTitle: name };
    }
    case 'allowed':
      return addPermission(recording, report.step);
    case 'lost-keys':
      return changeEntry(recording, report.id, (entry) => ({ ...entry, damagedText: report.text }));
    case 'warning':
      return addWarning(recording, report.warning);
    default:
      return recording;
  }
}
