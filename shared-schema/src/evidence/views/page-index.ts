// Looks up a snapshot's elements by the marks that outlines know them by: `#id`, `.class`, `'words` and `<tag`.
import { childrenOf, classesOf, descendantsOf, nodeIn, type Snapshot, type SnapshotNode } from '../snapshot.ts';
import { SnapshotText } from '../snapshot-text.ts';
import { subjectClassesOf, textOf, wordsIn } from './elements.ts';
import type { Line } from './outline.ts';

const marksFrom = (id: string | undefined, classes: string[], words = ''): string[] => [
  ...(id ? [`#${id}`] : []),
  ...(/\p{L}/u.test(words) ? [`'${words}`] : []),
  ...new Set(classes.map((name) => `.${name}`)),
];

export const marksOfLine = ({ id, classes, looks, words }: Line): string[] =>
  marksFrom(id, [...classes, ...looks.flatMap(({ rule }) => subjectClassesOf(rule))], words);

/** How many of some ascending numbers are less than `limit`. */
function countBelow(numbers: number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class PageIndex {
  /** In the page's order. */
  readonly nodes: SnapshotNode[];
  readonly texts: SnapshotText;
  /** Where a node and what it holds stand in `nodes`. */
  readonly #spans = new Map<SnapshotNode, [start: number, end: number]>();
  readonly #places = new Map<string, number[]>();
  readonly #marks = new Map<SnapshotNode, string[]>();

  constructor(snapshot: Snapshot) {
    this.nodes = descendantsOf(snapshot, nodeIn(snapshot, snapshot.root));
    this.texts = new SnapshotText(snapshot);
    for (const [at, node] of this.nodes.entries()) {
      const marks = marksFrom(node.attributes.id, classesOf(node.attributes.class), wordsIn(textOf(node, this.texts)));
      this.#marks.set(node, marks);
      for (const mark of [...marks, `<${node.tag}`])
        if (!this.#places.get(mark)?.push(at)) this.#places.set(mark, [at]);
    }
    for (let at = this.nodes.length - 1; at >= 0; at--) {
      const last = childrenOf(snapshot, this.nodes[at]).findLast(({ isUnread }) => !isUnread);
      this.#spans.set(this.nodes[at]!, [at, last ? this.#spans.get(last)![1] : at + 1]);
    }
  }

  has(node: SnapshotNode, mark: string): boolean {
    return this.#marks.get(node)!.includes(mark);
  }

  /** How many elements have the mark, of the node and what it holds. */
  count(node: SnapshotNode, mark: string): number {
    const [places, [start, end]] = [this.#places.get(mark), this.#spans.get(node)!];
    return places ? countBelow(places, end) - countBelow(places, start) : 0;
  }

  /** The first `most` elements inside a node that have the mark. */
  find(node: SnapshotNode, mark: string, most: number): SnapshotNode[] {
    const [places = [], [start, end]] = [this.#places.get(mark), this.#spans.get(node)!];
    const from = countBelow(places, start + 1);
    return places.slice(from, Math.min(from + most, countBelow(places, end))).map((at) => this.nodes[at]!);
  }

  /** Also true of the node itself. */
  holds(outer: SnapshotNode, inner: SnapshotNode): boolean {
    const [[start, end], [at]] = [this.#spans.get(outer)!, this.#spans.get(inner)!];
    return at >= start && at < end;
  }
}
