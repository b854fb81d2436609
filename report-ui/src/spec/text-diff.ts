// Marks the words in which two texts differ. Gives undefined when they have too little in common.
import { diffWordsWithSpace } from 'diff';

export interface Run {
  text: string;
  differs: boolean;
}

/** The search is quadratic in the number of edits, and texts this far apart are simply different. */
const MAX_EDITS = 200;
/** With less of the shorter text in common, marks would be noise. */
const MIN_SHARE_IN_COMMON = 0.3;

export function diffText(expected: string, found: string): { expected: Run[]; found: Run[] } | undefined {
  const changes = diffWordsWithSpace(expected, found, { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const inCommon = changes.reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length),
    0,
  );
  if (inCommon === 0 || inCommon < Math.min(expected.length, found.length) * MIN_SHARE_IN_COMMON) return undefined;
  return {
    expected: changes.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, differs: removed })),
    found: changes.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, differs: added })),
  };
}
