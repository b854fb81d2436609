// Tells a list whose items were renamed from one that lost, doubled or failed to filter them, for `update`.
import { nearestText } from '../text/nearest-text.ts';
import { compareList, type ListExpectation } from './find-list.ts';
import { nodesReading, ownRunsOf, type Reading, textsOf } from './find-text.ts';
import { descendantsOf, type SnapshotNode } from './snapshot.ts';

const lettersOf = (text: string): string => text.replace(/\{\w+\}|\P{L}/gu, '');

/**
 * The `items` with which the check holds again, if each missing one has one unnamed item of the list that reads much
 * like it. `write` gives the pattern for an item's new words, or undefined to refuse them.
 */
export function renamedItems(
  reading: Reading,
  scope: SnapshotNode,
  expected: ListExpectation,
  write: (old: string, now: string) => string | undefined,
): string[] | undefined {
  const { items: keys = [] } = expected;
  const has = (node: SnapshotNode, pattern: string): boolean => nodesReading(reading, node, { pattern }).length > 0;
  const textsIn = (node: SnapshotNode): string[] =>
    descendantsOf(reading.snapshot, node).flatMap((each) => (ownRunsOf(each).length > 0 ? textsOf(reading, each) : []));
  const others = textsIn(scope).filter((text) => !keys.includes(text));
  const renamed = keys.map((key) => {
    if (has(scope, key)) return key;
    // With a second text, only a similar one is taken. "Task 9" is another item than "Task 2", not a new name for it.
    const now = nearestText([...others, ''], key);
    return now && lettersOf(now) !== lettersOf(key) ? write(key, now) : undefined;
  });
  if (!renamed.every((key) => key !== undefined) || new Set(renamed).size < new Set(keys).size) return undefined;
  const { items, fault } = compareList(reading, scope, { ...expected, items: renamed });
  // Where the check neither names nor counts all items, a lost one can't be told from a renamed one.
  return !fault && items.length === (expected.count ?? keys.length) ? renamed : undefined;
}
