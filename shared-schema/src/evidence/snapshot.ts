// A snapshot is what a page showed at one moment: its visible elements as a tree of plain data.

/** Within one document, an element has the same id in every snapshot. */
export type NodeId = number;

/** Computed values by property. One that is left out has its default value. */
export type Styles = Record<string, string>;

export const PSEUDO_ELEMENTS = ['::before', '::after'] as const;
export type Pseudo = (typeof PSEUDO_ELEMENTS)[number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One visible element. */
export interface SnapshotNode {
  id: NodeId;
  parent?: NodeId;
  tag: string;
  /** Its ARIA role, implicit or explicit. */
  role?: string;
  /** Its accessible name, where that is not simply its text. */
  name?: string;
  /** All but `style` and `value`. Long values are cut short. */
  attributes: Record<string, string>;
  /** Its readable text and its visible children, in order. */
  parts: (string | NodeId)[];
  /** Whether a person reads a break between its text and its neighbours'. */
  breaksText: boolean;
  /** In the page's coordinates, not the viewport's. */
  box: Box;
  /** How far its content is scrolled, if at all. */
  scroll?: { x: number; y: number };
  isOnScreen: boolean;
  /** Shown only because the pointer is near. */
  isHoverOnly: boolean;
  styles: Styles;
  layout: Styles;
  pseudo: Partial<Record<Pseudo, Styles>>;
  /** Its value, tick and the like, by the name of the state. A secret value is `MASKED`. */
  states: Record<string, string>;
  /** A digest of an SVG shape's outline. */
  shape?: string;
  /** For each hover or focus rule that reaches it just now, what the rule sets: `color`, `::before color`. */
  interactiveStyles?: Record<string, string[]>;
  isAnimated?: true;
  /** Skipped on a large page: nothing is known of it, or of what is in it. */
  isUnread?: true;
}

export interface Snapshot {
  /** Tells one load of a page from another. */
  document: number;
  /** Absent if nothing was visible. */
  root?: NodeId;
  nodes: Record<NodeId, SnapshotNode>;
  url: string;
  title: string;
  /** The page's language, or else the browser's. */
  locale: string;
  focused?: NodeId;
  /** When reading began, in ms since 1970. */
  takenAt: number;
  /** Whether parts of the page were skipped. */
  isSampled: boolean;
  /** Elements that were read as their running animations will leave them. */
  unfinished: NodeId[];
}

export const MASKED = '•';

export const nodeIn = ({ nodes }: Snapshot, id: NodeId | undefined): SnapshotNode | undefined =>
  id === undefined ? undefined : nodes[id];

export const childrenOf = ({ nodes }: Snapshot, node: SnapshotNode | undefined): SnapshotNode[] =>
  node?.parts.flatMap((part) => (typeof part === 'string' ? [] : nodes[part]!)) ?? [];

/** The node and its ancestors, innermost first. */
export function ancestorsOf(snapshot: Snapshot, node: SnapshotNode | undefined): SnapshotNode[] {
  const chain: SnapshotNode[] = [];
  for (let current = node; current; current = nodeIn(snapshot, current.parent)) chain.push(current);
  return chain;
}

/** The node and all that was read inside it, in document order. */
export function descendantsOf(snapshot: Snapshot, root: SnapshotNode | undefined): SnapshotNode[] {
  const found: SnapshotNode[] = [];
  for (const stack = root ? [root] : []; stack.length > 0;) {
    const node = stack.pop()!;
    if (node.isUnread) continue;
    found.push(node);
    for (const child of childrenOf(snapshot, node).toReversed()) stack.push(child);
  }
  return found;
}

export const classesOf = (attribute: string | null | undefined): string[] => attribute?.match(/\S+/g) ?? [];

/** Whether two elements look like items of one list. */
export const isSameKind = (one: SnapshotNode, other: SnapshotNode): boolean =>
  one.tag === other.tag && classesOf(one.attributes.class)[0] === classesOf(other.attributes.class)[0];

/** The box from its parent's corner, so that what is only moved or scrolled along with its parent has not moved. */
export function boxInParent(snapshot: Snapshot, { box, parent }: SnapshotNode): Box {
  const { box: outer, scroll } = nodeIn(snapshot, parent) ?? {};
  return { ...box, x: box.x - (outer?.x ?? 0) + (scroll?.x ?? 0), y: box.y - (outer?.y ?? 0) + (scroll?.y ?? 0) };
}
