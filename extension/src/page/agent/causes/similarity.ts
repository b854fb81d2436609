// How similar two names are, for suggesting the one that was meant.
import { distance } from 'fastest-levenshtein';

/** Longer texts are paragraphs, not names. */
const LONGEST_COMPARED = 120;
const SHORTEST_PART = 3;

const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const sorted = (text: string): string => Array.from(text).toSorted().join('');

/** From 0 to 1. Case and punctuation don't count, and swapped letters or an added word count little. */
export function likeness(one: string, other: string): number {
  if (one === other) return 1;
  if (Math.max(one.length, other.length) > LONGEST_COMPARED) return 0;
  const [short = '', long = ''] = [plain(one), plain(other)].toSorted((a, b) => a.length - b.length);
  if (short === '') return 0;
  const edits = distance(short, long);
  const isSwap = edits === 2 && short.length === long.length && sorted(short) === sorted(long);
  const byEdits = 1 - (isSwap ? 1 : edits) / long.length;
  const byPart = short.length >= SHORTEST_PART && long.includes(short) ? 0.6 + (0.3 * short.length) / long.length : 0;
  return Math.min(Math.max(byEdits, byPart), 0.99);
}
