// Quantities and a record's content: numbers and labelled values that the gesture changed or opened, and its main text.
import { echoOf } from './echo.ts';
import { descendantsOf, isCell, isControl, isHeading, isNumeric, isRow } from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, inTurn, type Scene } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';
import { type Block, hasWords } from '../text/blocks.ts';
import { labelOf, type Meaning } from '../text/meaning.ts';
import { claim, isInChrome, type News, unclaimed } from '../text/news.ts';
import { textCheck } from '../text/text-check.ts';

/** Main text is a sentence at least. */
const FEWEST_WORDS = 4;
/** These differ for each record that a run creates, or each time it is looked at. */
const VARYING_LABELS = /^(#|no\.?|.*\b(id|views?|hits|visits|uptime|duration|elapsed|memory|version|size))$/i;

/** These are measured anew at each load. */
const MEASURED_LABELS = /\b(time|latency|took|online)\b/i;

/** The label of a number that stands in one text with it, as in "Total pages: 1142". */
function inlineLabelOf(text: string): string | undefined {
  const [, label, value = ''] = /^(\p{L}[\p{L} ]*): (.+)$/u.exec(text) ?? [];
  return label && isNumeric(value) && !MEASURED_LABELS.test(label) ? label : undefined;
}

const describeValue = (meaning: Meaning | undefined): string =>
  meaning
    ? `the ${meaning.row ? `${meaning.label} of "${meaning.row}"` : `value of "${meaning.label}"`} is right`
    : 'the value is right';

function valueCheck(scene: Scene, block: Block, score: number, isProduced: boolean): Candidate | undefined {
  const inline = inlineLabelOf(block.text);
  let label = '';
  const check = textCheck(scene, block, {
    score,
    reason: (meaning) => ((label = meaning?.label ?? inline ?? ''), describeValue(meaning)),
    datesBy: isProduced ? (scene.evidence.hasRequested ? 'server' : 'page') : undefined,
    needsName: inline === undefined,
  });
  return VARYING_LABELS.test(label) && block.earlier === undefined ? undefined : check;
}

/** The values of the item that a list gained. */
export function itemValueClaims(scene: Scene, news: News, values: Block[]): Candidate[] {
  const checks = firstOf(values, MOST.values, (block) =>
    valueCheck(scene, block, echoOf(scene, news, block.text) > 0 ? SCORE.echo : SCORE.rowValue, false),
  );
  return claim(news, inTurn(checks, NEXT.value));
}

/** A list that the server has sent anew still has what was entered earlier, unless that was never stored. */
export function stillShownClaims(scene: Scene, news: News, values: Block[]): Candidate[] {
  const echoes = scene.evidence.hasRequested ? values.filter(({ text }) => echoOf(scene, news, text) > 0) : [];
  const stillShown = { score: SCORE.rowValue, reason: 'what was entered is still there', needsName: true };
  return claim(
    news,
    firstOf(echoes, 1, (block) => textCheck(scene, block, stillShown)),
  );
}

export function valueClaims(scene: Scene, news: News): Candidate[] {
  const isValue = ({ node, text, earlier }: Block): boolean => {
    if (!hasWords(text) || text.length > MOST.name) return false;
    // Several short values that changed, such as the sums of a bill, each say something else.
    if (earlier !== undefined && !news.isOpened)
      return text.length <= MOST.shortValue && (/\d/.test(text) || labelOf(scene, node) !== undefined);
    if (inlineLabelOf(text)) return !isInChrome(scene, node) && !chainIn(scene, node).some(isRow);
    return !isInChrome(scene, node) && (!news.isFirstPage || isNumeric(text)) && labelOf(scene, node) !== undefined;
  };
  const values = unclaimed(scene, news)
    .filter(isValue)
    .toSorted((one, other) => Number(other.node.isOnScreen) - Number(one.node.isOnScreen));
  const checks = firstOf(values, MOST.values, (block) =>
    valueCheck(
      scene,
      block,
      isNumeric(block.text) ? SCORE.quantity : SCORE.labelledValue,
      !news.isOpened && !news.isRecord,
    ),
  );
  return claim(news, inTurn(checks, NEXT.value));
}

/** The longest new prose of a record: a mail's body, an issue's description. */
export function mainTextClaims(scene: Scene, news: News): Candidate[] {
  if (!news.isOpened || !news.isRecord) return [];
  const isProse = (block: Block): boolean => {
    const { node, text } = block;
    const links = descendantsOf(scene.after.snapshot, node)
      .filter(isControl)
      .map((link) => scene.after.text.of(link));
    const ownWords = links.reduce((rest, link) => rest.replace(link, ''), text).match(/\p{L}{2,}/gu) ?? [];
    const chain = chainIn(scene, node);
    const isInForm =
      chain.some(({ tag }) => tag === 'form') || chain.some((outer) => isControl(outer) || isHeading(outer));
    const isInTable = chain.some(isCell) && chain.some(isRow) && !scene.evidence.isInFrame;
    return (
      ownWords.length >= FEWEST_WORDS &&
      links.length <= 1 &&
      news.isNew(block) &&
      !isInForm &&
      !isInTable &&
      !isInChrome(scene, node) &&
      node.isOnScreen
    );
  };
  const prose = unclaimed(scene, news)
    .filter(isProse)
    .toSorted(
      (one, other) =>
        Number(other.node.tag === 'p') - Number(one.node.tag === 'p') || other.text.length - one.text.length,
    );
  const checks = firstOf(prose, MOST.mainTexts, (block) =>
    textCheck(scene, block, { score: SCORE.mainText, reason: 'its text is shown' }),
  );
  return claim(news, inTurn(checks, NEXT.answer));
}
