// Adds a page's outline to a recording, as far as the journey's earlier views don't have it.
import { newPartsOf } from '@witness/shared-schema/views';
import type { Check, Entry, Recording } from './model.ts';

export const isView = ({ step }: Check): boolean => step.action === 'expect_view';

export const withViewsOff = (entries: Entry[]): Entry[] =>
  entries.map((entry) => ({
    ...entry,
    checks: entry.checks.map((check) => (isView(check) ? { ...check, off: true } : check)),
  }));

const outlinesOf = ({ checks }: Entry): string[][] =>
  checks.flatMap(({ step, off }) => (step.action === 'expect_view' && step.outline && !off ? [step.outline] : []));

/** `source` is `tab/document`. A view that the person has switched off or edited stays as it is. */
export function replaceView(
  recording: Recording,
  { gesture, outline }: { gesture: number; outline: string[] },
  { source, tab }: { source: string; tab: number },
): Recording {
  const { entries } = recording;
  const index = entries.findLastIndex(({ id, answers }) => (answers ?? id) === gesture);
  const entry = entries[index];
  const key = `${tab} view`;
  // A page that had not yet heard of the next gesture may show that one's effects.
  if (
    !entry ||
    index < entries.length - 1 ||
    entry.checks.some((check) => check.key === key && (check.off || !check.source))
  )
    return recording;
  const view = newPartsOf(outline, entries.slice(0, index).flatMap(outlinesOf));
  const checks = entry.checks.filter((check) => check.key !== key);
  if (view)
    checks.push({ key, source: `${source} view`, step: { action: 'expect_view', ...view, ...(tab > 0 && { tab }) } });
  return { ...recording, entries: entries.with(index, { ...entry, checks }) };
}
