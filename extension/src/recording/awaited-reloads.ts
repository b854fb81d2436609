// Tidies a recording in which the person reloaded a page until something appeared.
import type { Check, Entry, Recording } from './model.ts';

const isRecorded = ({ source }: Check): boolean => source !== undefined;

/** The entry that opened the page, less what it said of the page's content: in a replay, the wait may be over by then. */
function withoutContent(entry: Entry, tab: number | undefined): Entry {
  const actions = [entry, ...entry.checks].map(({ step }) => step.action);
  // The response to a write is that gesture's own effect.
  if (!actions.some((action) => action === 'goto' || action === 'expect_url') || actions.includes('expect_request'))
    return entry;
  const isContent = ({ step }: Check): boolean =>
    step.tab === tab && /^expect_(text|list|view)$/.test(step.action) && step.reason !== 'the page opens';
  return { ...entry, checks: entry.checks.filter((check) => !(isRecorded(check) && isContent(check))) };
}

/**
 * If the entry at `index` has a check that reloads until it holds, drops the reloads just before it. How many it takes
 * differs from run to run, and so does what they show meanwhile.
 */
export function dropEarlierReloads(recording: Recording, index: number): Recording {
  const { entries } = recording;
  const last = entries[index]!;
  if (last.step.action !== 'reload' || !last.checks.some(({ step }) => step.reload)) return recording;
  const { tab } = last.step;
  const isSpare = ({ step, checks }: Entry): boolean =>
    step.action === 'reload' && step.tab === tab && checks.every(isRecorded);
  const opening = entries.slice(0, index).findLastIndex((entry) => !isSpare(entry));
  if (opening < 0) return recording;
  const warnings = entries.slice(opening + 1, index + 1).flatMap((entry) => entry.warnings);
  const kept = [withoutContent(entries[opening]!, tab), { ...last, warnings }];
  return { ...recording, entries: entries.toSpliced(opening, index + 1 - opening, ...kept) };
}
