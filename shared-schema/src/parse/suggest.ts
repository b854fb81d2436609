// Finds the name that a word is a misspelling of, for "Did you mean".
import { distance } from 'fastest-levenshtein';

const normalized = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const sorted = (name: string): string => name.split('').sort().join('');

/** Short words differ by a letter or two without being related: `id` and `to`, `name` and `base`. */
function allowedTypos(length: number): number {
  if (length <= 2) return 0;
  return length <= 5 ? 1 : 2;
}

function typos(written: string, meant: string): number {
  if (Math.abs(written.length - meant.length) > allowedTypos(Infinity)) return Infinity;
  const edits = distance(written, meant);
  // Two swapped letters are one typo, but two edits.
  return edits === 2 && sorted(written) === sorted(meant) ? 1 : edits;
}

export function nearMiss(written: string, names: readonly string[]): string | undefined {
  const word = normalized(written);
  return names
    .map((name) => ({ name, typos: typos(word, normalized(name)) }))
    .filter((match) => match.typos <= allowedTypos(Math.min(word.length, match.name.length + 1)))
    .sort((a, b) => a.typos - b.typos)[0]?.name;
}

export const didYouMean = (name: string | undefined): string => (name ? ` Did you mean "${name}"?` : '');
