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
import { chainIn, isPlacedByScript, type Scene } from '../scene.ts';
import { MOST } from '../scores.ts';
import { type Block, blocksIn, hasWords } from './blocks.ts';

/** A larger part of a page is a section of it, however like its neighbours. */
const LARGEST_ITEM = 120;
/** A block's column is its place within this many levels below its item. */
const COLUMN_DEPTH = 2;
const SPACING = ['height', 'padding-top', 'padding-bottom', 'transform'];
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
  // A form may be laid out as a table, with a heading and a field in each row.
  const isFieldRow = (row: SnapshotNode): boolean => {
    const [heading, cell, more] = childrenOf(snapshot, row);
    return heading?.tag === 'th' && !more && descendantsOf(snapshot, cell).some(isField);
  };
  if (isRow(sample)) return items.every(isFieldRow) ? [] : items;
  const isItem = (item: SnapshotNode): boolean => {
    const inside = descendantsOf(snapshot, item);
    const isFormRow =
      inside.some(({ tag }) => tag === 'label') && inside.some((node) => isField(node) && 'value' in node.states);
    return (
      inside.length <= LARGEST_ITEM && !isFormRow && item.tag !== 'fieldset' && (item.breaksText || inside.length > 1)
    );
  };
  return !isLayout(list) && items.length >= worded.length - 1 && items.every(isItem) ? items : [];
}

/** Whether all of a list is there and was read. What a virtual list holds depends on the height of its rows. */
export function isComplete(scene: Scene, list: SnapshotNode): boolean {
  const children = childrenOf(scene.after.snapshot, list);
  const around = [...chainIn(scene, list).slice(0, 3), ...children.slice(0, 1), ...children.slice(-1)];
  const isSpaced = ({ id }: SnapshotNode): boolean =>
    SPACING.some((prop) => /[1-9]/.test(scene.ask.inlineStyles(id)[prop] ?? ''));
  return (
    !children.some(({ isUnread }) => isUnread) &&
    !isPlacedByScript(scene.after.snapshot, list) &&
    !around.some(isSpaced)
  );
}

const keysByList = new WeakMap<SnapshotNode, Map<SnapshotNode, Block>>();

/** How well a block names its item, as digits that compare in this order. 0 if it can't. */
function rankOf({ circumstances }: Scene, { text }: Block, within: SnapshotNode[], isUnique: boolean): number {
  const pattern = generalize(text, circumstances);
  const fixed = pattern.replace(/\{[^}]*\}/g, '');
  const isAction = within.some((outer) => isControl(outer) && !isTitle(outer) && outer.tag !== 'label');
  const isMarked = within.some((outer) => isHeading(outer) || isTitle(outer));
  const merits = [
    true,
    isUnique,
    !isAction,
    /\p{L}{2}/u.test(fixed),
    text.length <= MOST.name,
    fixed === pattern,
    isMarked,
  ];
  return hasWords(fixed) ? Number(merits.map(Number).join('')) : 0;
}

/** The key of this item and of each like it: a title, or else words that no other item has. All take it from one column. */
export function keysOf(scene: Scene, reading: Reading, item: SnapshotNode): Map<SnapshotNode, Block> {
  const items = itemsLike(reading, item);
  if (keysByList.get(items[0] ?? item)?.has(item)) return keysByList.get(items[0] ?? item)!;
  const blocks = items.flatMap((owner) =>
    blocksIn(reading, owner).flatMap((block) => (block.isExcerpt ? [] : { owner, block })),
  );
  const holders = new Map<string, Set<SnapshotNode>>();
  for (const { owner, block } of blocks)
    holders.set(block.text, (holders.get(block.text) ?? new Set<SnapshotNode>()).add(owner));
  const worst = new Map<string, number>();
  const ranked = blocks.map(({ owner, block }) => {
    const chain = ancestorsOf(reading.snapshot, block.node);
    const within = chain.slice(0, chain.indexOf(owner));
    const column = within
      .slice(-COLUMN_DEPTH)
      .map(({ id, parent = 0 }) =>
        reading.snapshot.nodes[parent]!.parts.filter((part) => typeof part === 'number').indexOf(id),
      )
      .join();
    const rank = rankOf(scene, block, within, holders.get(block.text)!.size === 1);
    worst.set(column, Math.min(rank, worst.get(column) ?? Infinity));
    return { owner, block, column, rank };
  });
  const isUniform = (column: string): boolean => ranked.filter((each) => each.column === column).length >= items.length;
  const scores = new Map([...worst].map(([column, rank]) => [column, isUniform(column) ? rank : 0]));
  const keys = new Map<SnapshotNode, Block>();
  // Being unique comes first, which the first two digits of a rank say.
  const byMerit = ranked.toSorted(
    (one, other) =>
      Math.floor(other.rank / 1e5) - Math.floor(one.rank / 1e5) ||
      scores.get(other.column)! - scores.get(one.column)! ||
      other.rank - one.rank,
  );
  for (const { owner, block, rank } of byMerit) if (rank > 0 && !keys.has(owner)) keys.set(owner, block);
  keysByList.set(items[0] ?? item, keys);
  return keys;
}
