// Reads the visible text of a snapshot's nodes.
import { collapseSpace } from '../pattern.ts';
import type { Snapshot, SnapshotNode } from './snapshot.ts';

/** Stands for text that can't be relied on: it was not read, or it comes and goes by itself. */
export const GAP = '\u0000';

type NodeTest = (node: SnapshotNode) => boolean;

/** The visible text of a snapshot's nodes, worked out once each. */
export class SnapshotText {
  readonly #raw = new Map<SnapshotNode, string>();
  readonly #collapsed = new Map<SnapshotNode, string>();
  readonly #snapshot: Snapshot;
  readonly #isUnstable: NodeTest | undefined;
  readonly #isPartial: NodeTest | undefined;

  /** An unstable node's text is a gap. A partial one, whose parts may be missing or out of order, has a gap around each. */
  constructor(snapshot: Snapshot, isUnstable?: NodeTest, isPartial?: NodeTest) {
    this.#snapshot = snapshot;
    this.#isUnstable = isUnstable;
    this.#isPartial = isPartial;
  }

  #rawOf(node: SnapshotNode): string {
    let text = this.#raw.get(node);
    if (text === undefined) {
      const parts = node.parts.map((part) =>
        typeof part === 'string' ? part : this.#rawOf(this.#snapshot.nodes[part]!),
      );
      if (node.isUnread || this.#isUnstable?.(node)) text = GAP;
      else text = ['', ...parts, ''].join(this.#isPartial?.(node) ? GAP : '');
      if (node.breaksText) text = ` ${text} `;
      this.#raw.set(node, text);
    }
    return text;
  }

  of(node: SnapshotNode | undefined): string {
    if (node && !this.#collapsed.has(node)) this.#collapsed.set(node, collapseSpace(this.#rawOf(node)));
    return node ? this.#collapsed.get(node)! : '';
  }

  /** The stretches between gaps. */
  runsOf(node: SnapshotNode | undefined): string[] {
    return this.of(node).split(GAP).map(collapseSpace).filter(Boolean);
  }
}

/** The text that stands directly in a node, without its children's. */
export const ownTextOf = (node: SnapshotNode | undefined): string =>
  collapseSpace(node?.parts.filter((part) => typeof part === 'string').join(' ') ?? '');
