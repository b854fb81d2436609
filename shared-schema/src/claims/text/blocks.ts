// Cuts the text that a gesture brought into blocks: the smallest elements that each say one thing.
import {
  ancestorsOf,
  isHeading,
  isControl,
  childrenOf,
  descendantsOf,
  GAP,
  isField,
  isOneOf,
  ownRunsOf,
  type Reading,
  type Snapshot,
  type SnapshotNode,
  SnapshotText,
} from '../../evidence/index.ts';
import { digest } from '../../text/digest.ts';
import { chainIn, type Scene } from '../scene.ts';
import { MOST } from '../scores.ts';

export interface Block {
  node: SnapshotNode;
  /** Its whole text, or one of its own runs; with `isExcerpt`, a stretch of its text. */
  text: string;
  isExcerpt?: boolean;
  /** What it read before the gesture, if it was there. */
  earlier?: string;
}

const MOST_KNOWN_TEXTS = 1000;
const isCode = isOneOf('pre code');

export const hasWords = (text: string): boolean => /[\p{L}\d]/u.test(text);

/** Whether all of a node's text runs on, as a sentence with a bold word in it does. A bar of links is no sentence. */
function isSentence({ snapshot, text }: Reading, node: SnapshotNode): boolean {
  const worded = descendantsOf(snapshot, node).filter((inner) => inner !== node && text.of(inner) !== '');
  const linked = worded.filter(isControl).map((inner) => text.of(inner));
  const isMostlyLinks = linked.length > 1 && linked.join('').length * 2 > text.of(node).length;
  return !isMostlyLinks && !worded.some(({ breaksText, tag }) => breaksText || tag === 'select');
}

/** The sentence that a node is a part of, or else the node. */
function sentenceAround(reading: Reading, node: SnapshotNode): SnapshotNode {
  let sentence = node;
  for (let inner = node; !inner.breaksText && inner.parent !== undefined;) {
    inner = reading.snapshot.nodes[inner.parent]!;
    const text = reading.text.of(inner);
    if (text.length > MOST.wholeText || text.includes(GAP) || !isSentence(reading, inner)) break;
    if (ownRunsOf(inner).some((run) => hasWords(run) || !/^[|/·•»›,-]+$/.test(run))) sentence = inner;
  }
  return sentence;
}

/** The start of a text, cut between words, where no date or time is left half. */
function shorten(text: string): string {
  if (text.length <= MOST.excerpt) return text;
  const cut = text.slice(0, MOST.excerpt + 1);
  return (cut.includes(' ') ? cut.slice(0, cut.lastIndexOf(' ')) : cut).replace(
    /(?<=\p{L}) [^ ]*( [^ ]*)?\d.{0,12}$/u,
    '',
  );
}

/** The words from just before the first that differs. */
function fromFirstDifference(text: string, earlier = ''): string {
  const [words, earlierWords] = [text.split(' '), earlier.split(' ')];
  const first = words.findIndex((word, at) => word !== earlierWords[at]);
  return words.slice(Math.max(0, (first < 0 ? words.length : first) - 2)).join(' ');
}

function blockOf(reading: Reading, node: SnapshotNode, earlier?: string): Block | undefined {
  const whole = reading.text.of(node);
  if (whole === '' || whole === GAP || whole === earlier || isField(node)) return undefined;
  const isWhole = !whole.includes(GAP) && isSentence(reading, node);
  const runs = isWhole ? [whole] : ownRunsOf(node).filter((run) => hasWords(run) && !earlier?.includes(run));
  const [text] = runs.toSorted((one, other) => other.length - one.length);
  if (!text || text.length <= MOST.wholeText) return text ? { node, text, earlier } : undefined;
  return { node, text: shorten(fromFirstDifference(text, earlier)), isExcerpt: true, earlier };
}

/** The blocks in a part of a page, in order. */
export function blocksIn(reading: Reading, root: SnapshotNode | undefined): Block[] {
  const worded: SnapshotNode[] = [];
  const visit = (node: SnapshotNode): void => {
    if (node.isUnread || reading.text.of(node) === GAP) return;
    if (ownRunsOf(node).length > 0) worded.push(node);
    childrenOf(reading.snapshot, node).forEach(visit);
  };
  if (root) visit(root);
  const nodes = new Set(worded.map((node) => sentenceAround(reading, node)));
  return [...nodes].flatMap((node) => blockOf(reading, node) ?? []);
}

/** How a block is remembered. A heading is new as a heading even if a link had its words. */
export const digestOf = ({ snapshot }: Reading, { node, text }: Block): string =>
  digest(ancestorsOf(snapshot, node).some(isHeading) ? `heading ${text}` : text);

/** Digests of a page's texts, by which the next page can tell what is new on it. */
export function textDigests(snapshot: Snapshot): string[] {
  const reading = { snapshot, text: new SnapshotText(snapshot) };
  return [
    ...new Set(blocksIn(reading, snapshot.nodes[snapshot.root ?? 0]).map((block) => digestOf(reading, block))),
  ].slice(0, MOST_KNOWN_TEXTS);
}

/** The blocks that the gesture brought or reworded, in order. On a page that it loaded, all of them. */
export function freshBlocks(scene: Scene): Block[] {
  const { changes, before, after } = scene;
  // A value with a name of its own, such as a total within a sentence, is checked by that name.
  const reworded = changes.retexted.map((node) => (node.attributes.id ? node : sentenceAround(after, node)));
  // What is left of a sentence that lost a word.
  const shortened = changes.gone.flatMap(({ node, from }) =>
    from && !node.breaksText && ownRunsOf(from).length > 0 ? from : [],
  );
  // Words that were only wrapped, as when they are made bold, are not new.
  const isWrapped = ({ parent = 0 }: SnapshotNode): boolean => {
    const pair = changes.pairs.get(parent);
    return pair !== undefined && before.text.of(pair.before) === after.text.of(pair.after);
  };
  const brought = changes.appeared
    .filter((root) => !isWrapped(root))
    .flatMap((root) => blocksIn(after, root).map(({ node }) => node));
  const fresh = new Set([...reworded, ...shortened, ...brought]);
  const all = descendantsOf(after.snapshot, after.snapshot.nodes[after.snapshot.root ?? 0]);
  return all
    .flatMap((node) => {
      if (!fresh.has(node) || (scene.evidence.before && scene.isIncidental(node))) return [];
      // A highlighter cuts code into words, of which none says much.
      const line =
        ownRunsOf(node).length > 0 &&
        !node.breaksText &&
        chainIn(scene, node)
          .slice(1, 4)
          .find((outer) => isCode(outer) && after.text.of(outer).length <= MOST.wholeText);
      const block = line || node;
      const was = changes.pairs.get(block.id)?.before;
      return blockOf(after, block, was && before.text.of(was)) ?? [];
    })
    .filter((block, at, blocks) => blocks[at - 1]?.node !== block.node);
}
