// Recognises text that the page made from Math.random(), which will differ in a replay.
/** Each draw gives about this many words of a length. */
const WORDS_A_DRAW = 6;
/** Above this chance of a match by accident, a match is no evidence, and would turn a real number into a placeholder. */
const MOST_CHANCE = 0.01;
const FEWEST_DIGITS = 3;

/** Whether a word was made from one of the page's random numbers, in one of the ways that pages do it. */
export function isMadeFromRandom(word: string, randomValues: number[]): boolean {
  if (word.length < FEWEST_DIGITS) return false;
  const lower = word.toLowerCase();
  const size = 10 ** word.length;
  if (/^0+$/.test(word) || (randomValues.length * WORDS_A_DRAW) / size > MOST_CHANCE) return false;
  return randomValues.some((draw) => {
    if (word.length > FEWEST_DIGITS && [36, 16, 10].some((base) => draw.toString(base).slice(2).includes(lower)))
      return true;
    if (!/^\d+$/.test(word)) return false;
    const numbers = [draw * size, size / 10 + draw * size * 0.9, draw * (size - 1)];
    return numbers.some((number) => Number(word) - Math.floor(number) === 0 || Number(word) === Math.ceil(number));
  });
}
