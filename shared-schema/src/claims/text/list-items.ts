// Recognises lists, and picks for each item the words that tell it from the others.
import {
  ancestorsOf,
  childrenOf,
  descendantsOf,
  generalize,
  isCell,
  isControl,
  isField,
  isHeading,
  isOneOf,
  isRow,
  itemsLike,
  ownRunsOf,
  type Reading,
  type SnapshotNode,
} from '../../evidence/index.ts';
import type { Scene } from '../scene.ts';
import { MOST } from '../scores.ts';
import { type Block, blocksIn, hasWords } from './blocks.ts';

/** A larger part of a page is a section of it, however like its neighbours. */
const LARGEST_ITEM = 120;
const isTitle = isOneOf('link strong b rowheader');
const isLayout = isOneOf('html body main form dl fieldset');

/** The items of a node that is a list; none for any other node. */
export function itemsOf(reading: Reading, list: SnapshotNode | undefined): SnapshotNode[] {
  const { snapshot, text } = reading;
  const worded = childrenOf(snapshot, list).filter((child) => !child.isUnread && text.of(child) !== '');
  const sample = worded.findLast(isRow) ?? worded[worded.length >> 1];
  if (!list || !sample || isCell(sample) || ownRunsOf(list).some(hasWords)) return [];
  if (ancestorsOf(snapshot, list).some(({ attributes, role }) => 'contenteditable' in attributes || role === 'code'))
    return [];
  const items = itemsLike(reading, sample);
  if (isRow(sample)) return items;
  const isItem = (item: SnapshotNode): boolean => {
    const inside = descendantsOf(snapshot, item);
    const isFormRow =
      inside.some(({ tag }) => tag === 'label') && inside.some((node) => isField(node) && 'value' in node.states);
    return inside.length <= LARGEST_ITEM && !isFormRow && (item.breaksText || inside.length > 1);
  };
  return !isLayout(list) && items.length >= worded.length - 1 && items.every(isItem) ? items : [];
}

const keysByList = new WeakMap<SnapshotNode, Map<SnapshotNode, Block>>();

/** The key of this item and of each like it: a title, or else its first words that no other item has. */
export function keysOf({ circumstances }: Scene, reading: Reading, item: SnapshotNode): Map<SnapshotNode, Block> {
  const items = itemsLike(reading, item);
  if (keysByList.get(items[0] ?? item)?.has(item)) return keysByList.get(items[0] ?? item)!;
  const blocks = new Map(
    items.map((each) => [each, blocksIn(reading, each).filter((block) => !block.isExcerpt && hasWords(block.text))]),
  );
  const holders = new Map<string, number>();
  for (const own of blocks.values())
    for (const text of new Set(own.map((block) => block.text))) holders.set(text, (holders.get(text) ?? 0) + 1);
  const rankOf = (owner: SnapshotNode, { node, text }: Block): number[] => {
    const chain = ancestorsOf(reading.snapshot, node);
    const within = chain.slice(0, chain.indexOf(owner));
    const fixed = generalize(text, circumstances);
    const isAction = within.some((outer) => isControl(outer) && !isTitle(outer) && outer.tag !== 'label');
    const isNamed = /\p{L}/u.test(fixed.replace(/\{[^}]*\}/g, ''));
    const isMarked = within.some((outer) => isHeading(outer) || isTitle(outer));
    return [
      hasWords(fixed.replace(/\{[^}]*\}/g, '')),
      holders.get(text) === 1,
      !isAction,
      isNamed,
      text.length <= MOST.name,
      !fixed.includes('{'),
      isMarked,
    ].map(Number);
  };
  const keys = new Map<SnapshotNode, Block>();
  for (const [owner, own] of blocks) {
    const ranked = own
      .map((block) => ({ block, rank: rankOf(owner, block).join('') }))
      .toSorted((one, other) => Number(other.rank) - Number(one.rank));
    if (ranked[0]?.rank.startsWith('1')) keys.set(owner, ranked[0].block);
  }
  keysByList.set(items[0] ?? item, keys);
  return keys;
}
