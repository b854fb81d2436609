// Turns a spec into a recording, so that the panel can edit it.
import { formatNotice, kindOf, migrateSpec, parseSpec, type SpecInput, withOutlines } from '@witness/shared-schema';
import { digest } from '@witness/shared-schema/evidence';
import { parse } from 'jsonc-parser';
import { CLOSING_CHECKS, digestOf, inSpecOrder } from './export.ts';
import { emptyRecording, type Check, type Entry, type Recording } from './model.ts';
import { canonical } from './patch.ts';

/** A recording that exports to the same spec. Throws the spec's problems, a line each. */
export function importSpec(text: string, file: string, id: string, now: number): Recording {
  // As a part of another spec, since its variables may be the project's.
  const { errors } = parseSpec(text, { file, included: true });
  if (errors.length > 0) throw new Error(errors.map(formatNotice).join('\n'));
  // As it was written: the checked spec has every default filled in.
  const {
    steps: written,
    views,
    title,
    ...settings
  } = migrateSpec(
    parse(text.replace(/^\ufeff/, ''), [], {
      allowTrailingComma: true,
    }) as SpecInput,
  );
  const steps = withOutlines(written, views);

  const closingOff = CLOSING_CHECKS.toReversed().flatMap((closing) => {
    const isLast = steps.length > 1 && JSON.stringify(steps.at(-1)) === JSON.stringify(closing);
    if (isLast) steps.pop();
    return isLast ? [] : closing.action;
  });

  const entries: Entry[] = [];
  for (const [index, step] of steps.entries()) {
    const last = entries.at(-1);
    if (last && kindOf(step) !== 'gesture') last.checks.push({ key: `imported ${index}`, step });
    else entries.push({ id: index + 1, step, checks: [], warnings: [] });
  }
  const recording = { ...emptyRecording(id, now), name: title ?? '', settings, entries, closingOff };
  return { ...recording, imported: { name: file, digest: digestOf(recording), text } };
}

/** Each new check takes the place of the old one that it is, or that it changes. Those that are switched off stay. */
function mergeChecks(old: Check[], written: Check[]): Check[] {
  const free = new Set(inSpecOrder(old).filter(({ off }) => !off));
  const take = (fits: (check: Check) => boolean): Check | undefined => {
    const found = [...free].find(fits);
    if (found) free.delete(found);
    return found;
  };
  const same = written.map(({ step }) => take((check) => canonical(check.step) === canonical(step)));
  const merged = written.map(({ key, step }, at): Check => {
    const earlier = same[at] ?? take((check) => check.step.action === step.action && check.step.kept === step.kept);
    return { key: `${key} ${digest(canonical(step))}`, ...earlier, step };
  });
  return [...merged, ...old.filter(({ off }) => off)];
}

/** The recording with another text of its spec. It keeps what no spec holds: warnings, other selectors, and checks that are off. */
export function withSpec(recording: Recording, text: string): Recording {
  const { settings, closingOff, entries: written } = importSpec(text, 'The new spec', recording.id, 0);
  const entries = written.map((entry, at) => {
    const old = written.length === recording.entries.length ? recording.entries[at] : undefined;
    return old
      ? { ...old, step: entry.step, checks: mergeChecks(old.checks, entry.checks), damagedText: undefined }
      : entry;
  });
  // The text has the sub-path in its base already.
  return {
    ...recording,
    settings: { ...settings, title: recording.settings.title },
    closingOff,
    entries,
    subPath: undefined,
  };
}
