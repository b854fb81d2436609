// The one diff of two snapshots. It pairs their nodes: by identity within one document, and by structure across two.
import { ownTextOf, SnapshotText } from './snapshot-text.ts';
import {
  childrenOf,
  classesOf,
  isSameKind,
  type NodeId,
  nodeIn,
  type Snapshot,
  type SnapshotNode,
} from './snapshot.ts';

/** An element that is in both snapshots. Its ids differ if a framework has made it anew. */
export interface Pair {
  before: SnapshotNode;
  after: SnapshotNode;
}

export interface Diff {
  /** By the id of the later node. */
  pairs: Map<NodeId, Pair>;
  /** The outermost nodes that came into view. */
  appeared: SnapshotNode[];
  /** The outermost that went, each with its parent as it is now. */
  gone: { node: SnapshotNode; from?: SnapshotNode }[];
  /** Nodes whose own text differs. */
  retexted: SnapshotNode[];
  /** Nodes whose children are in another order, or have come from elsewhere or left for it. */
  rearranged: SnapshotNode[];
}

export interface DiffHints {
  /** Whether an earlier node has left the document, as opposed to being hidden. Default: all that are missing have. */
  isRemoved?(node: SnapshotNode): boolean;
  /** Whether a later node's content is known to have changed. It matters where the first snapshot did not read it. */
  isRewritten?(node: SnapshotNode): boolean;
}

/** A wrapper with no size of its own, such as a portal, shows only when its one child does. */
function unwrapped(snapshot: Snapshot, node: SnapshotNode): SnapshotNode {
  const [only, other] = childrenOf(snapshot, node);
  const isWrapper = node.box.width * node.box.height === 0 && only && !other && !ownTextOf(node);
  return isWrapper && !only.isUnread ? unwrapped(snapshot, only) : node;
}

type Key = (node: SnapshotNode, text: SnapshotText) => string | undefined;
const byId: Key = ({ tag, attributes: { id } }) => id && `${tag} ${id}`;
const byText: Key = (node, text) => `${node.tag} ${text.of(node)}`;
const byTag: Key = ({ tag }) => tag;

/** Pairs new siblings with the removed ones that they replace. */
function pairSiblings(
  removed: SnapshotNode[],
  added: SnapshotNode[],
  [textBefore, textAfter]: [SnapshotText, SnapshotText],
  isSameDocument: boolean,
): Map<SnapshotNode, SnapshotNode> {
  const replaced = new Map<SnapshotNode, SnapshotNode>();
  const pairByPlace = (isAlike: typeof isSameKind): boolean => {
    const isMatch = added.length === removed.length && added.every((node, at) => isAlike(node, removed[at]!));
    if (isMatch) added.forEach((node, at) => replaced.set(node, removed[at]!));
    return isMatch;
  };
  if (removed.length === 0 || added.length === 0) return replaced;
  if (!isSameDocument && pairByPlace((one, other) => one.tag === other.tag)) return replaced;
  for (const keyOf of isSameDocument ? [byText] : [byId, byText, byTag]) {
    const waiting = new Map<string | undefined, SnapshotNode[]>();
    for (const node of removed) {
      const key = keyOf(node, textBefore);
      if (key && !waiting.get(key)?.push(node)) waiting.set(key, [node]);
    }
    for (const node of added) {
      const earlier = waiting.get(keyOf(node, textAfter))?.shift();
      if (earlier) replaced.set(node, earlier);
    }
    const taken = new Set(replaced.values());
    [removed, added] = [removed.filter((node) => !taken.has(node)), added.filter((node) => !replaced.has(node))];
  }
  pairByPlace(isSameKind);
  return replaced;
}

export function diffSnapshots(before: Snapshot, after: Snapshot, hints: DiffHints = {}): Diff {
  const { isRemoved = () => true, isRewritten } = hints;
  const diff: Diff = { pairs: new Map(), appeared: [], gone: [], retexted: [], rearranged: [] };
  const texts: [SnapshotText, SnapshotText] = [new SnapshotText(before), new SnapshotText(after)];
  const isSameDocument = before.document === after.document;
  const sameIn = (snapshot: Snapshot, { id }: SnapshotNode): SnapshotNode | undefined =>
    isSameDocument ? snapshot.nodes[id] : undefined;

  function walkUnread(node: SnapshotNode): void {
    if (isRewritten?.(node)) diff.retexted.push(node);
    else childrenOf(after, node).forEach(walkUnread);
  }

  function walk(was: SnapshotNode, node: SnapshotNode): void {
    if (node.isUnread) return;
    if (was.isUnread) return walkUnread(node);
    diff.pairs.set(node.id, { before: was, after: node });
    if (ownTextOf(was) !== ownTextOf(node)) diff.retexted.push(node);

    const [earlier, later] = [childrenOf(before, was), childrenOf(after, node)];
    const missing = earlier.filter((child) => !sameIn(after, child));
    const removed = missing.filter((child) => isRemoved(child) && !(isSameDocument && child.isUnread));
    const added = later.filter((child) => !sameIn(before, child));
    const replacements = pairSiblings(removed, added, texts, isSameDocument);
    const replaced = new Set(replacements.values());
    const earlierOf = (child: SnapshotNode): SnapshotNode | undefined =>
      replacements.get(child) ?? sameIn(before, child);

    const stayed = earlier.filter((child) => replaced.has(child) || sameIn(after, child));
    const kept = later.flatMap((child) => earlierOf(child) ?? []);
    if (kept.length !== stayed.length || kept.some((child, at) => child !== stayed[at])) diff.rearranged.push(node);
    for (const child of missing) {
      const isKnown = !child.isUnread || isRemoved(child);
      if (!replaced.has(child) && isKnown) diff.gone.push({ node: unwrapped(before, child), from: node });
    }
    for (const child of later) {
      const earlierChild = earlierOf(child);
      if (earlierChild) walk(earlierChild, child);
      else if (!child.isUnread) diff.appeared.push(unwrapped(after, child));
    }
  }

  const [was, root] = [nodeIn(before, before.root), nodeIn(after, after.root)];
  if (was && root) walk(was, root);
  else if (was) diff.gone.push({ node: was });
  else if (root) diff.appeared.push(root);
  return diff;
}

/** The classes that one of two `class` attributes has and the other lacks, those that were added first. */
export function toggledClasses(before: string | null | undefined, after: string | null | undefined): string[] {
  const [earlier, later] = [classesOf(before), classesOf(after)];
  return [...later.filter((name) => !earlier.includes(name)), ...earlier.filter((name) => !later.includes(name))];
}
