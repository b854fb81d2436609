// Answer: the app's new words, such as a toast, an error or the heading of what opened.
import { isControl, isDialog, isHeading } from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, inTurn, isNearTarget, type Scene } from '../scene.ts';
import { MOST, NEXT, PROMINENCE, SCORE } from '../scores.ts';
import { type Block, hasWords } from '../text/blocks.ts';
import { claim, isInChrome, isMessage, type News, unclaimed } from '../text/news.ts';
import { textCheck } from '../text/text-check.ts';

/** How much a reviewer would care about a block. */
function prominence(scene: Scene, { node, text, earlier }: Block): number {
  const chain = chainIn(scene, node);
  const applies: Record<keyof typeof PROMINENCE, boolean> = {
    announced: isMessage(scene, node),
    heading: chain.some(isHeading),
    nearTarget: isNearTarget(scene, node),
    onScreen: node.isOnScreen,
    number: /\d/.test(text),
    control: earlier === undefined && chain.some(isControl),
    chrome: isInChrome(scene, node),
    signsOnly: !hasWords(text),
  };
  return Object.entries(PROMINENCE).reduce(
    (sum, [name, points]) => sum + (applies[name as keyof typeof applies] ? points : 0),
    0,
  );
}

function reasonFor(scene: Scene, { node, earlier }: Block): string {
  const chain = chainIn(scene, node);
  if (isMessage(scene, node)) return 'the app answers';
  if (earlier !== undefined) return 'the text is updated';
  if (chain.some((outer) => isDialog(outer) && !scene.changes.pairs.has(outer.id))) return 'the dialog opens';
  return chain.some(({ role }) => role === 'menu' || role === 'listbox') ? 'the menu opens' : 'the text appears';
}

/** The largest new heading of what opened. One that the page before had too, such as the site's name, says nothing. */
export function headingClaims(scene: Scene, news: News): Candidate[] {
  if (!news.isOpened) return [];
  const rankOf = ({ node }: Block): number => {
    const { tag } = chainIn(scene, node).find(isHeading)!;
    return Number(/^h(\d)$/.exec(tag)?.[1] ?? (/legend|caption/.test(tag) ? 7 : 2)) + (isInChrome(scene, node) ? 8 : 0);
  };
  const headings = news.blocks.filter((block) => hasWords(block.text) && chainIn(scene, block.node).some(isHeading));
  const top = Math.min(...headings.map(rankOf));
  // A much smaller one heads a box beside the content.
  const best = headings
    .filter((block) => news.isNew(block) && rankOf(block) <= top + 1)
    .toSorted((one, other) => rankOf(one) - rankOf(other))
    .slice(0, 1);
  const checks = firstOf(best, 1, (block) =>
    textCheck(scene, block, {
      score: SCORE.heading,
      reason: chainIn(scene, block.node).some(isDialog) ? 'the dialog opens' : 'the page opens',
    }),
  );
  return claim(news, checks);
}

/** `isAlone`: nothing else has been claimed in words, so the best of what is new must stand for the gesture. */
export function answerClaims(scene: Scene, news: News, isAlone: boolean): Candidate[] {
  const { evidence } = scene;
  const ranked = unclaimed(scene, news)
    .map((block) => ({ block, points: prominence(scene, block) }))
    .toSorted((one, other) => other.points - one.points);
  const isLabel = ({ node, earlier }: Block): boolean => earlier === undefined && chainIn(scene, node).some(isControl);
  const isNewMessage = (block: Block): boolean =>
    isMessage(scene, block.node) && !isLabel(block) && hasWords(block.text) && news.isNew(block);
  const { isFirstPage } = news;
  // In what was opened, most words are labels and prose. Those are nobody's answer, and may be reworded.
  const isAnswer = (block: Block): boolean =>
    news.isOpened
      ? !isFirstPage &&
        (isNewMessage(block) ||
          (block.earlier !== undefined && isNearTarget(scene, block.node)) ||
          (news.isSamePage && !isLabel(block) && hasWords(block.text) && news.isNew(block)))
      : !isLabel(block);
  const write = ({ block, points }: (typeof ranked)[number]): Candidate | undefined =>
    textCheck(scene, block, {
      score: SCORE.answer + points,
      reason: reasonFor(scene, block),
      datesBy: news.isOpened || news.isRecord ? undefined : evidence.hasRequested ? 'server' : 'page',
    });
  const answers = firstOf(
    ranked.filter(({ block }) => isAnswer(block)),
    MOST.answers,
    write,
  );
  const needsOne =
    answers.length === 0 &&
    !isFirstPage &&
    ((isAlone && (evidence.before !== undefined || evidence.landing?.from?.isSubmit !== false || evidence.isInFrame)) ||
      (evidence.landing?.from?.isSubmit === true && !evidence.before && news.blocks.length <= MOST.answerTexts));
  const best = needsOne
    ? firstOf(
        ranked.filter(({ block }) => !news.isOpened || (news.isNew(block) && hasWords(block.text))),
        1,
        write,
      )
    : [];
  return claim(news, inTurn([...answers, ...best], NEXT.answer));
}
