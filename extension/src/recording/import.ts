// Turns a spec into a recording, so that the panel can edit it.
import { formatNotice, kindOf, migrateSpec, parseSpec, type SpecInput, withOutlines } from '@witness/shared-schema';
import { parse } from 'jsonc-parser';
import { CLOSING_CHECKS } from './export.ts';
import { emptyRecording, type Entry, type Recording } from './model.ts';

/** A recording that exports to the same spec. Throws the spec's problems, a line each. */
export function importSpec(text: string, file: string, id: string, now: number): Recording {
  const { errors } = parseSpec(text, { file });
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
  return { ...emptyRecording(id, now), name: title ?? file.replace(/\.json$/i, ''), settings, entries, closingOff };
}
