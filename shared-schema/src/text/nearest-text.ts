// Finds the text that a missing one has probably become.
import { distance } from 'fastest-levenshtein';

/** Words that differ by more than this share of their length are other words, not the same ones changed. */
const MOST_REWORDED = 0.5;

export function nearestText(texts: string[], sought: string): string | undefined {
  const shareOf = (text: string): number => distance(text, sought) / Math.max(text.length, sought.length);
  const [best] = texts
    .map((text) => ({ text, share: shareOf(text) }))
    .toSorted((one, other) => one.share - other.share);
  return best && (best.share <= MOST_REWORDED || new Set(texts).size === 1) ? best.text : undefined;
}
