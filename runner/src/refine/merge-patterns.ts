// Merges texts that vary between runs into one wildcard pattern.
import { diffArrays } from 'diff';

/** Wildcards, escapes, numbers with their separators, words, and any other character. */
const TOKEN = /\\.|\d+(?:[.,:]\d+)*(?![\p{L}\d])|[\p{L}\d]+|[^]/gu;

function mergeTwo(one: string, other: string): string {
  const parts = diffArrays(one.match(TOKEN) ?? [], other.match(TOKEN) ?? []);
  const merged = parts.map(({ added, removed, value }) => (added || removed ? '\0' : value.join(''))).join('');
  // Wildcards with only signs between them are one.
  return merged.replace(/(?<!\\)\*/g, '\0').replace(/\0(?:[^\p{L}\d]*\0)*/gu, '*');
}

/** One pattern for several readings of a text, with a wildcard wherever they differ. Undefined if no word is left. */
export function mergePatterns(patterns: string[]): string | undefined {
  const merged = patterns.reduce(mergeTwo);
  return /[\p{L}\d]/u.test(merged) ? merged : undefined;
}
