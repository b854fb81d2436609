// Replaces a typed text in the later steps that repeat it.
import { escapePattern, type StepInput, typedIn } from '@witness/shared-schema';
import type { StepAddress } from './edits.ts';
import type { Check, Entry } from './model.ts';
import { escapeRegExp, mapStrings } from '@witness/shared-schema/secrets';

/** A shorter text, like any number, also turns up by chance. */
const SHORTEST_DISTINCT = 3;
const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const inQuotes = (text: string): string => text.replace(/["\\]/g, '\\$&');

const replaceWords = (text: string, from: string, to: string): string =>
  text.replace(new RegExp(String.raw`(?<![\p{L}\p{N}])${escapeRegExp(from)}(?![\p{L}\p{N}])`, 'gu'), () => to);

function replacerOf(from: string, to: string): <Holder extends Entry | Check>(holder: Holder) => Holder {
  const inText = (text: string): string => replaceWords(text, from, to);
  const inPattern = (text: string): string => replaceWords(text, escapePattern(from), escapePattern(to));
  const inSelector = (text: string): string =>
    text.replace(QUOTED, (quoted) => replaceWords(quoted, inQuotes(from), inQuotes(to)));
  const finding = { selector: inSelector, fallbacks: inSelector };
  const expecting = {
    ...finding,
    text: inText,
    texts: inText,
    values: inText,
    fields: inText,
    value: inText,
    pattern: inPattern,
    items: inPattern,
    without: inPattern,
  };

  return (holder) => {
    // What a later gesture types is the person's own choice, even where it is the same.
    const fields: Record<string, (text: string) => string> =
      'key' in holder ? expecting : { ...finding, to: inSelector };
    const step: Record<string, unknown> = { ...holder.step };
    for (const [name, replace] of Object.entries(fields)) {
      if (name in step) step[name] = mapStrings(step[name], replace);
    }
    return { ...holder, step: step as StepInput, alternatives: holder.alternatives?.map(inSelector) };
  };
}

/** Puts a new text for an old one wherever the steps after a gesture expect it, or find an element by it; or in `only` these. */
export function replaceRepeats(
  entries: Entry[],
  after: number,
  from: string,
  to: string,
  only?: StepAddress[],
): Entry[] {
  const start = entries.findIndex(({ id }) => id === after);
  const replace = replacerOf(from, to);
  const isWanted = (entry: number, check?: string): boolean =>
    only?.some((at) => at.entry === entry && at.check === check) ?? true;
  return entries.map((entry, index) => {
    if (index < start) return entry;
    const checks = entry.checks.map((check) => (isWanted(entry.id, check.key) ? replace(check) : check));
    return { ...(index > start && isWanted(entry.id) ? replace(entry) : entry), checks };
  });
}

export interface Repeat {
  at: StepAddress;
  /** With the new text. */
  step: StepInput;
  /** It has the text because the text was typed, and not by chance. */
  isEcho: boolean;
}

const withoutNumbers = (text: string): string => text.replace(/[\d.,]+|s\b/g, '');

/** Whether a check has a number or a short text because the gesture entered it. */
function echoes({ step, before }: Check, gesture: StepInput, text: string): boolean {
  const field = 'selector' in gesture ? gesture.selector : undefined;
  if (step.action === 'expect_request' || step.reason?.includes('was entered')) return true;
  if (step.action === 'expect_value') return step.selector === field;
  if (step.action !== 'expect_text') return false;
  const label = /"(.+?)"/.exec(field ?? '')?.[1];
  if (label && step.selector.toLowerCase().includes(label.toLowerCase())) return true;
  const words = step.pattern ?? String(step.text);
  // A counter or a total had the same words around another number, or is a number alone or before its noun.
  if (before?.text !== undefined && withoutNumbers(before.text) === withoutNumbers(words)) return false;
  return !words.startsWith(text) && !step.reason?.endsWith('is right');
}

/** The steps that `replaceRepeats` would change. */
export function findRepeats(entries: Entry[], after: number, from: string, to: string): Repeat[] {
  const start = entries.findIndex(({ id }) => id === after);
  const isDistinct = from.length >= SHORTEST_DISTINCT && /\p{L}/u.test(from);
  // From there on, the text may be the echo of that other gesture.
  const typedAgain = entries.findIndex(({ step }, index) => index > start && typedIn(step) === from);
  return replaceRepeats(entries, after, from, to).flatMap((entry, index) => {
    const olds = [entries[index]!, ...entries[index]!.checks];
    return [entry, ...entry.checks].flatMap(({ step }, place) => {
      const old = olds[place]!;
      if (JSON.stringify(step) === JSON.stringify(old.step)) return [];
      const isEcho = isDistinct || ('key' in old && echoes(old, entries[start]!.step, from));
      const at = { entry: entry.id, check: 'key' in old ? old.key : undefined };
      return { at, step, isEcho: isEcho && (typedAgain < 0 || index < typedAgain) };
    });
  });
}
