// Links the nodes of a snapshot to the elements that they were read from.
import type { NodeId, Snapshot, SnapshotNode } from '@witness/shared-schema/evidence';

/** A snapshot while it is still in its page. */
export interface LiveSnapshot extends Snapshot {
  elements: Map<NodeId, Element>;
  shadowRoots: ShadowRoot[];
}

const ids = new WeakMap<Element, NodeId>();
let idCount = 0;

export function idOf(element: Element): NodeId {
  if (!ids.has(element)) ids.set(element, ++idCount);
  return ids.get(element)!;
}

/** Undefined if the element was not visible then. */
export const nodeOf = (snapshot: Snapshot | undefined, element: Element | undefined): SnapshotNode | undefined =>
  element && snapshot?.nodes[idOf(element)];

/** The part that can leave the page. */
export const plainSnapshot = ({ elements: _elements, shadowRoots: _roots, ...data }: LiveSnapshot): Snapshot => data;
