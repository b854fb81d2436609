// Recognises text that the page made from Math.random(), which will differ in a replay.
/** A shorter number would match some draw by accident. */
const FEWEST_DIGITS = 3;

/** Whether a word was made from one of the page's random numbers, in one of the ways that pages do it. */
export function isMadeFromRandom(word: string, randomValues: number[]): boolean {
  if (word.length < FEWEST_DIGITS) return false;
  const lower = word.toLowerCase();
  const size = 10 ** word.length;
  return randomValues.some((draw) => {
    if (word.length > FEWEST_DIGITS && [36, 16, 10].some((base) => draw.toString(base).slice(2).includes(lower)))
      return true;
    if (!/^\d+$/.test(word)) return false;
    const numbers = [draw * size, size / 10 + draw * size * 0.9, draw * (size - 1)];
    return numbers.some((number) => Number(word) - Math.floor(number) === 0 || Number(word) === Math.ceil(number));
  });
}
