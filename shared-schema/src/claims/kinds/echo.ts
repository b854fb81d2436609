// Echo: what the person typed or picked is shown in its place.
import { isNumeric } from '../../evidence/index.ts';
import { type Candidate, firstOf, inTurn, type Scene } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';
import { isMessage, claim, isInChrome, type News, unclaimed } from '../text/news.ts';
import { textCheck } from '../text/text-check.ts';

/** A shorter value would be found in other words by accident. */
const SHORTEST_PART = 3;
/** A value with at least this many words is echoed by a text that has a line of it, as Markdown that was rendered. */
const FEWEST_WORDS_IN_PART = 3;

/** About how many values one form takes. */
const FIELDS_OF_A_FORM = 6;

const wordsOf = (text: string): string =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join(' ') ?? ''
  } `;
/** 2500 is shown as $2,500.00, and 12.5 as 12,50 €. */
const digitsOf = (text: string): string =>
  text
    .replace(/[.,]0{1,2}(?=\D*$)/, '')
    .replace(/(?<=[.,]\d)0(?=\D*$)/, '')
    .replace(/\D/g, '');

/** How late the value that this text shows was typed, from 1; 0 if it shows none. */
export function echoOf({ evidence }: Scene, news: News, text: string): number {
  const { typed, landing, before, gesture } = evidence;
  const shown = wordsOf(text);
  // One word, such as a user's name, turns up on every page. It is an echo only in the answer to the form that took it.
  const isAnswer =
    !news.isOpened || (before ? !/^role=link|^a\b/.test(gesture.selector ?? '') : (landing?.from?.isSubmit ?? false));
  const shows = (value: string, at: number): boolean => {
    const isOneWord = /^\p{L}+$/u.test(value);
    if (
      isOneWord &&
      !(
        isAnswer &&
        (at === typed.length - 1 ||
          (at >= typed.length - FIELDS_OF_A_FORM && (!news.isOpened || shown === wordsOf(value))))
      )
    )
      return false;
    if (isNumeric(value) && isNumeric(text)) return digitsOf(value) === digitsOf(text) && digitsOf(text).length > 1;
    const words = wordsOf(value);
    if (words.trim().length < SHORTEST_PART) return value.trim() === text && !isNumeric(text);
    return (
      shown.includes(words) ||
      (shown.split(' ').length - 2 >= FEWEST_WORDS_IN_PART - 1 && words.includes(shown) && shown.length > 12)
    );
  };
  return typed.findLastIndex(shows) + 1;
}

export function echoClaims(scene: Scene, news: News): Candidate[] {
  const { hasRequested, before } = scene.evidence;
  const echoes = unclaimed(scene, news)
    // What the page showed already is no echo of this gesture: the user's name in a header, say.
    .filter((block) => (before && !news.isOpened) || news.isNew(block))
    .map((block) => ({ block, lateness: echoOf(scene, news, block.text), isAside: isInChrome(scene, block.node) }))
    .filter(
      ({ lateness, isAside }) => lateness > 0 && !(isAside && news.isOpened && lateness < scene.evidence.typed.length),
    )
    .toSorted(
      (one, other) =>
        other.lateness - one.lateness ||
        Number(one.isAside) - Number(other.isAside) ||
        Number(isMessage(scene, one.block.node)) - Number(isMessage(scene, other.block.node)) ||
        one.block.text.length - other.block.text.length,
    );
  // On a page full of text, one place for each value is enough.
  const some = news.isOpened ? echoes.filter(({ lateness }, at) => echoes[at - 1]?.lateness !== lateness) : echoes;
  const checks = firstOf(some, MOST.echoes, ({ block }) =>
    textCheck(scene, block, {
      score: SCORE.echo,
      reason: (meaning) => (meaning ? `the ${meaning.label} is what was entered` : 'what was entered is shown'),
      datesBy: news.isOpened ? undefined : hasRequested ? 'server' : 'page',
    }),
  );
  return claim(news, inTurn(checks, NEXT.state));
}
