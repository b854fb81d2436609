// Replaces a typed text in the later steps that repeat it.
import { escapePattern, type StepInput } from '@witness/shared-schema';
import type { Check, Entry } from './model.ts';
import { escapeRegExp, mapStrings } from '@witness/shared-schema/secrets';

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

/** Puts a new text for an old one wherever the steps after a gesture expect it, or find an element by it. */
export function replaceRepeats(entries: Entry[], after: number, from: string, to: string): Entry[] {
  const start = entries.findIndex(({ id }) => id === after);
  const replace = replacerOf(from, to);
  return entries.map((entry, index) =>
    index < start ? entry : { ...(index > start ? replace(entry) : entry), checks: entry.checks.map(replace) },
  );
}

/** How many steps `replaceRepeats` would change. */
export function countRepeats(entries: Entry[], after: number, text: string): number {
  const written = (list: Entry[]): string[] =>
    list.flatMap((entry) => [entry, ...entry.checks]).map(({ step }) => JSON.stringify(step));
  const changed = written(replaceRepeats(entries, after, text, `${text}!`));
  return written(entries).filter((step, index) => step !== changed[index]).length;
}
