// Finds a list by the words of its items, and compares it with an `expect_list` step. No class or position of the recorded
// page is needed, so a new column, a wrapper or a renamed class changes nothing.
import { nodesReading, type Reading } from './find-text.ts';
import { isCell, isColumnHeader, isRow } from './node-kinds.ts';
import { ancestorsOf, childrenOf, isSameKind, type SnapshotNode } from './snapshot.ts';

export interface ListExpectation {
  /** Patterns. An item has one if some element in it reads just that. */
  items?: string[];
  without?: string[];
  exact?: boolean;
  count?: number;
  ordered?: boolean;
}

export type ListFault =
  | { kind: 'missing' | 'present'; key: string }
  | { kind: 'repeated'; key: string; times: number }
  | { kind: 'misplaced'; key: string; after: string }
  | { kind: 'count'; count: number };

/** An item's words lie no deeper in it than this. */
const DEEPEST_KEY = 8;

/** Rows differ by their state's classes, and by `odd` and `even`. */
export const isLikeItem = (one: SnapshotNode, other: SnapshotNode): boolean =>
  isRow(one) ? one.tag === other.tag && one.role === other.role : isSameKind(one, other);

/** The children of a list that are like this one and have words, in the order in which a person sees them. */
export function itemsLike({ snapshot, text }: Reading, item: SnapshotNode): SnapshotNode[] {
  const isHeader = (row: SnapshotNode): boolean =>
    childrenOf(snapshot, row).some((cell) => isColumnHeader(snapshot, cell));
  const items = childrenOf(snapshot, snapshot.nodes[item.parent ?? 0]).filter(
    (each) => isLikeItem(item, each) && text.of(each) !== '' && !isHeader(each),
  );
  const isOneColumn = items.every(({ box }) => Math.abs(box.x - item.box.x) < 1);
  return isOneColumn ? items.toSorted((one, other) => one.box.y - other.box.y) : items;
}

/** The item around one element: the nearest row, or else the first ancestor with a sibling that is built as it is. */
function itemAround(reading: Reading, key: SnapshotNode, scope: SnapshotNode): SnapshotNode {
  const { snapshot, text } = reading;
  const chain = ancestorsOf(snapshot, key);
  const inScope = chain.slice(0, Math.min(chain.indexOf(scope), DEEPEST_KEY));
  const path = inScope.slice(inScope.findLastIndex((node) => text.of(node) === text.of(key)));
  const hasPath = (node: SnapshotNode, depth: number): boolean =>
    depth === 0 ||
    childrenOf(snapshot, node).some((child) => isSameKind(child, path[depth - 1]!) && hasPath(child, depth - 1));
  const hasTwin = (node: SnapshotNode, depth: number): boolean =>
    !isCell(node) && itemsLike(reading, node).some((other) => other !== node && hasPath(other, depth));
  return inScope.find(isRow) ?? path.find(hasTwin) ?? path[0] ?? key;
}

/** The items of the list that has most of the keys. */
function listWith(reading: Reading, scope: SnapshotNode, found: SnapshotNode[][]): SnapshotNode[] {
  const lists = new Map<
    number | undefined,
    { item: SnapshotNode; items: Set<SnapshotNode>; keys: Set<number>; depth: number }
  >();
  for (const [key, nodes] of found.entries()) {
    for (const chain of nodes.map((node) => ancestorsOf(reading.snapshot, node))) {
      for (const [up, item] of chain.slice(0, Math.min(chain.indexOf(scope), DEEPEST_KEY)).entries()) {
        const list = lists.get(item.parent) ?? { item, items: new Set(), keys: new Set(), depth: chain.length - up };
        if (isCell(item) || !isLikeItem(list.item, item)) continue;
        lists.set(item.parent, { ...list, items: list.items.add(item), keys: list.keys.add(key) });
      }
    }
  }
  const sizeOf = ({ items, keys }: { items: Set<unknown>; keys: Set<unknown> }): number =>
    Math.min(items.size, keys.size);
  const [best] = [...lists.values()]
    .filter((list) => sizeOf(list) > 1)
    .toSorted((one, other) => sizeOf(other) - sizeOf(one) || other.depth - one.depth);
  if (best) return itemsLike(reading, best.item);
  const around = found.flat().map((key) => itemAround(reading, key, scope));
  const item = around.find(isRow) ?? around[0];
  return item ? (item === scope ? [item] : itemsLike(reading, item)) : [];
}

/** The list's items as they were found, and what is wrong with them, if anything. */
export function compareList(
  reading: Reading,
  scope: SnapshotNode,
  { items: keys = [], without = [], exact, count = exact ? keys.length : undefined, ordered }: ListExpectation,
): { items: SnapshotNode[]; fault?: ListFault } {
  const find = (key: string): SnapshotNode[] => nodesReading(reading, scope, { pattern: key });
  const found = new Map(keys.map((key) => [key, find(key)]));
  const items = listWith(reading, scope, [...found.values()]);
  const placesOf = (nodes: SnapshotNode[]): number[] => {
    const holders = new Set(nodes.flatMap((node) => ancestorsOf(reading.snapshot, node)));
    return items.flatMap((item, at) => (holders.has(item) ? at : []));
  };
  const faults = (function* (): Generator<ListFault> {
    const places = new Map([...found].map(([key, nodes]) => [key, placesOf(nodes)]));
    for (const [key, { length }] of places) {
      const wanted = keys.filter((each) => each === key).length;
      if (length !== wanted)
        yield length < wanted ? { kind: 'missing', key } : { kind: 'repeated', key, times: length };
    }
    for (const key of without)
      if ((keys.length > 0 ? placesOf(find(key)) : find(key)).length > 0) yield { kind: 'present', key };
    if (count !== undefined && items.length !== count) yield { kind: 'count', count: items.length };
    const order = ordered ? keys.map((key) => places.get(key)!.shift()!) : [];
    const at = order.findIndex((place, index) => place < (order[index - 1] ?? 0));
    if (at > 0) yield { kind: 'misplaced', key: keys[at]!, after: keys[at - 1]! };
  })();
  return { items, fault: faults.next().value };
}
