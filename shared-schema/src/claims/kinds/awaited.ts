// Awaited: the words that a reload brought, such as a mail in a test inbox. A replay reloads until they are there.
import { digest, expectation, isRow, type Snapshot, SnapshotText } from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, type Scene } from '../scene.ts';
import { SCORE } from '../scores.ts';
import { type Block, blocksIn } from '../text/blocks.ts';
import { isInChrome, type News } from '../text/news.ts';
import { textCheck } from '../text/text-check.ts';

/** A counter or a percentage that has moved on is the same text as before. */
const wordsDigest = (text: string): string => digest(text.replace(/\d+/g, '0'));

/** What a page tells the one that a reload puts in its place. */
export function wordsShownIn(snapshot: Snapshot): string[] {
  const blocks = blocksIn({ snapshot, text: new SnapshotText(snapshot) }, snapshot.nodes[snapshot.root ?? 0]);
  return [...new Set(blocks.map(({ text }) => wordsDigest(text)))];
}

export function awaitedClaims(scene: Scene, { blocks }: News): Candidate[] {
  const { landing, typed, isInFrame } = scene.evidence;
  if (!landing?.beforeReload || isInFrame) return [];
  const earlier = new Set(landing.beforeReload);
  const isEcho = ({ text }: Block): boolean => typed.some((value) => value.length > 2 && text.includes(value));
  // "Updated a minute ago" is new at every reload, and its pattern fits the page before too.
  const isAboutTime = ({ text }: Block): boolean =>
    /\{(time|date|age)\}/.test(Object.values(expectation(text, scene.circumstances)).join());
  // What was typed tells this run's mail from another's. A list's item says more than a count above the list.
  const rankOf = (block: Block): number =>
    4 * Number(isEcho(block)) +
    2 * Number(!isInChrome(scene, block.node)) +
    Number(chainIn(scene, block.node).some(isRow));
  const brought = blocks
    .filter(({ text }) => /\p{L}{2}/u.test(text) && !earlier.has(wordsDigest(text)))
    .filter((block) => isEcho(block) || !isAboutTime(block))
    .toSorted((one, other) => rankOf(other) - rankOf(one));
  return firstOf(brought, 1, (block) =>
    textCheck(scene, block, { score: SCORE.awaited, reason: 'it comes in time' }),
  ).map((claim) => ({ ...claim, step: { ...claim.step, reload: true } }));
}
