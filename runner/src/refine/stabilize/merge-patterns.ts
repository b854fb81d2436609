// Merges texts that vary between runs into one pattern with typed placeholders.
import { matchesPattern } from '@witness/shared-schema';
import { diffArrays } from 'diff';

/** Escapes, placeholders, numbers with their separators, words and ids, and any other character. */
const TOKEN = /\\.|\{[^{}]+\}|\d+(?:[.,:/]\d+)*(?![-\p{L}\d])|[\p{L}\d]+(?:[-_][\p{L}\d]+)*|[^]/gu;
const PLACEHOLDERS = ['{number}', '{time}', '{date}', '{id}'];
const IS_PLACEHOLDER = /^(\*|\{\w+\})$/;

/** What stands for both parts. Words have none: an answer in other words is another answer. */
function placeholderFor(parts: string[]): string | undefined {
  const written = parts.filter((part) => IS_PLACEHOLDER.test(part));
  const fits = (part: string, placeholder: string): boolean =>
    part === placeholder || (/\d/.test(part) && matchesPattern(part, placeholder, { exact: true }));
  return (written.length > 0 ? written : PLACEHOLDERS).find((each) => parts.every((part) => fits(part, each)));
}

function mergeTwo(one: string, other: string): string | undefined {
  let [merged, gone, come] = ['', '', ''];
  const changes = diffArrays(one.match(TOKEN) ?? [], other.match(TOKEN) ?? []);
  for (const { added, removed, value } of [...changes, { added: false, removed: false, value: [] }]) {
    if (removed) gone += value.join('');
    else if (added) come += value.join('');
    else {
      const placeholder = gone + come === '' ? '' : placeholderFor([gone, come]);
      if (placeholder === undefined) return undefined;
      [merged, gone, come] = [merged + placeholder + value.join(''), '', ''];
    }
  }
  return merged;
}

/** One pattern for several readings of a text. Undefined unless they differ only in numbers, times, dates and ids. */
export const mergePatterns = ([first, ...others]: string[]): string | undefined =>
  others.reduce<string | undefined>((merged, other) => merged && mergeTwo(merged, other), first);
