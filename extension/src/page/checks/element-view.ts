// A snapshot looked up by element, for the writers of checks, which also ask the live page.
import type { NodeId, SnapshotNode } from '@witness/shared-schema/evidence';
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';

/** A node, with elements in the place of ids. */
export interface Look extends Omit<SnapshotNode, 'parent' | 'parts'> {
  parent: Element | undefined;
  parts: (string | Element)[];
  isPositioned: boolean;
}

export interface Snapshot extends Omit<LiveSnapshot, 'focused' | 'unfinished'> {
  live: LiveSnapshot;
  looks: Map<Element, Look>;
  focused: Element | undefined;
  unfinished: Set<Element | undefined>;
}

export function elementView(live: LiveSnapshot): Snapshot {
  const elementOf = (id: NodeId | undefined): Element | undefined => live.elements.get(id ?? 0);
  const looks = new Map<Element, Look>();
  for (const [id, element] of live.elements) {
    const node = live.nodes[id]!;
    const parts = node.parts.map((part) => (typeof part === 'string' ? part : elementOf(part)!));
    looks.set(element, {
      ...node,
      parent: elementOf(node.parent),
      parts,
      isPositioned: node.layout.position === 'absolute',
    });
  }
  return {
    ...live,
    live,
    looks,
    focused: elementOf(live.focused),
    unfinished: new Set(live.unfinished.map(elementOf)),
  };
}

export const childrenOf = (look: Look | undefined): Element[] =>
  look?.parts.filter((part) => typeof part !== 'string') ?? [];

/** An element and all that is shown in it, in order. */
export function* subtreeOf({ looks }: Snapshot, root: Element): Generator<[Element, Look]> {
  for (const stack = [root]; stack.length > 0;) {
    const element = stack.pop()!;
    const look = looks.get(element);
    if (!look || look.isUnread) continue;
    yield [element, look];
    stack.push(...childrenOf(look).toReversed());
  }
}

/** The element and its ancestors, as they were. */
export function ancestryIn({ looks }: Snapshot, element: Element): Element[] {
  const chain: Element[] = [];
  for (let current: Element | undefined = element; current; current = looks.get(current)?.parent) chain.push(current);
  return chain;
}
