import { ownTextOf as ownTextOfNode, type SnapshotNode, SnapshotText } from '@witness/shared-schema/evidence';
import { nodeOf } from '../snapshot/live-snapshot.ts';
import type { Snapshot } from './element-view.ts';

export { GAP } from '@witness/shared-schema/evidence';

type Test = (element: Element) => boolean;

/** `SnapshotText`, asked by element. */
export class Texts {
  readonly of: (element: Element) => string;
  readonly runsOf: (element: Element) => string[];

  constructor({ live }: Snapshot, isUnsteady?: Test, isLoose?: Test) {
    const onNode = (test?: Test) => test && ((node: SnapshotNode) => test(live.elements.get(node.id)!));
    const text = new SnapshotText(live, onNode(isUnsteady), onNode(isLoose));
    this.of = (element) => text.of(nodeOf(live, element));
    this.runsOf = (element) => text.runsOf(nodeOf(live, element));
  }
}

export const ownTextOf = ({ live }: Snapshot, element: Element): string => ownTextOfNode(nodeOf(live, element));
