// Count: a page of results says how many there are, as in "5 rows where…".
import { generalize } from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, type Scene } from '../scene.ts';
import { SCORE } from '../scores.ts';
import { isInChrome, type News, unclaimed } from '../text/news.ts';
import { textCheck } from '../text/text-check.ts';

/** For each list whose size is among the `stated` claims. Only the number and its noun count, not the sentence. */
export function countClaims(scene: Scene, news: News, stated: Candidate[]): Candidate[] {
  if (!news.isOpened) return [];
  return stated.flatMap(({ step, subject }) => {
    const size = step.action === 'expect_list' && (step.exact ? step.items?.length : step.count);
    if (!size) return [];
    // After a noun, as in "Item 13 has been saved", a number is an id.
    const counted = new RegExp(String.raw`(?<=^|\(|\b(?:of|all|found|showing) )${size} \p{L}{3,}`, 'iu');
    const mentions = unclaimed(scene, news).flatMap(({ node, text }) => {
      // As a part of a date or an age, the same number is there by chance.
      const [words] = counted.exec(generalize(text, scene.circumstances)) ?? [];
      const isElsewhere = isInChrome(scene, node) || chainIn(scene, node).includes(subject!);
      return words && !isElsewhere ? { node, text: words, isExcerpt: true } : [];
    });
    return firstOf(mentions, 1, (block) =>
      textCheck(scene, block, { score: SCORE.quantity, reason: 'the count is right' }),
    );
  });
}
