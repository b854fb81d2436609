// A canvas's fingerprint is the mean colours of a coarse grid, a character a channel.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const LEVELS_PER_DIGIT = 256 / DIGITS.length;

export const fingerprintDigit = (level: number): string => DIGITS[Math.floor(level / LEVELS_PER_DIGIT)]!;

/** The largest shift of any cell's channel, of 255 levels. */
export function fingerprintDistance(one: string, other: string): number {
  const shifts = Array.from(one, (digit, at) => Math.abs(DIGITS.indexOf(digit) - DIGITS.indexOf(other[at] ?? 'A')));
  return Math.max(...shifts) * LEVELS_PER_DIGIT;
}
