import { diffSnapshots, type SnapshotNode } from '@witness/shared-schema/evidence';
import type { Look, Snapshot } from './element-view.ts';

/** An element that is there both before and after. A framework may have made it anew, so `was` may be its twin. */
export interface Pair {
  element: Element;
  was: Element;
  before: Look;
  after: Look;
}

export interface Changes {
  /** The outermost elements that came into view. */
  appeared: Element[];
  /** The outermost that went, each with the element that it went from. */
  gone: { element: Element; from: Element }[];
  /** Elements whose own text differs. */
  retexted: Element[];
  /** Elements whose children are in another order, or have come from elsewhere or left for it. */
  rearranged: Element[];
  pairs: Map<Element, Pair>;
}

export const isAlike = (one: Element, other: Element): boolean =>
  one.localName === other.localName && one.classList[0] === other.classList[0];

/** The diff of two snapshots, by element. */
export function compare(before: Snapshot, after: Snapshot, isRewritten: (element: Element) => boolean): Changes {
  const earlier = ({ id }: SnapshotNode): Element => before.elements.get(id)!;
  const later = ({ id }: SnapshotNode): Element => after.elements.get(id)!;
  const diff = diffSnapshots(before.live, after.live, {
    isRemoved: (node) => !earlier(node).isConnected,
    isRewritten: (node) => isRewritten(later(node)),
  });
  const pairs = [...diff.pairs.values()].map((pair): [Element, Pair] => {
    const [was, element] = [earlier(pair.before), later(pair.after)];
    return [element, { element, was, before: before.looks.get(was)!, after: after.looks.get(element)! }];
  });
  return {
    pairs: new Map(pairs),
    appeared: before.root === undefined ? [] : diff.appeared.map(later),
    gone: diff.gone.flatMap(({ node, from }) => (from ? { element: earlier(node), from: later(from) } : [])),
    retexted: diff.retexted.map(later),
    rearranged: diff.rearranged.map(later),
  };
}
