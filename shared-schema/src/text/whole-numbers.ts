// Keeps a match from beginning or ending inside a number: 12 is not in 120, 12.5, 1,012 or -12.

/** No number that people read is longer. */
const LONGEST_NUMBER = 40;
const DIGITS = /(?:(?<=^|[\s(\p{Sc}])[-−])?\d+(?:[.,]\d+)*/gu;
/** Not a date such as 29.12.2026, a version or a list. */
const ONE_NUMBER = /^[-−]?(?:\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,]\d+)?$/;
/** 12.00 is still 12. */
const NO_FRACTION = /^[.,]00?$/;

/** Whether the place before the character at `at` lies inside a number. */
export function splitsNumber(text: string, at: number): boolean {
  if (at > 0 && /^\d\d$/.test(text.slice(at - 1, at + 1))) return true;
  const from = Math.max(0, at - LONGEST_NUMBER);
  return [...text.slice(from, at + LONGEST_NUMBER).matchAll(DIGITS)].some(({ 0: digits, index }) => {
    const cut = at - from - index;
    return cut > 0 && cut < digits.length && ONE_NUMBER.test(digits) && !NO_FRACTION.test(digits.slice(cut));
  });
}
