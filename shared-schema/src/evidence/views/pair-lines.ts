// Pairs the lines of a recorded outline with the elements of a page, allowing for wrappers, moves and additions.
import { type Box, childrenOf, nodeIn, type Snapshot, type SnapshotNode } from '../snapshot.ts';
import { fromCorner, ratioOf } from './boxes.ts';
import { isControl, isField, isLandmark, isPicture, withRole } from './elements.ts';
import { type Line, linesOf, type Outline } from './outline.ts';
import { marksOfLine, type PageIndex } from './page-index.ts';

export interface Match {
  node: SnapshotNode;
  /** Found by its marks or by what it holds, not by its place alone. */
  isSure: boolean;
  /** Found outside the element that held it. */
  hasMoved?: boolean;
}

/** What makes an element likelier to be a line's. Each is multiplied by a share from 0 to 1. */
const WEIGHTS = { id: 3, words: 3, classes: 1.5, content: 3, siblingsContent: -3, place: 1, tag: 0.5 };
/** How many elements below a parent are tried for its lines, the outermost first; and how many more for each mark. */
const MOST_TRIED = 120;
const MOST_TRIED_BY_MARK = 8;
/** The rarest marks inside a line stand for all that it holds. */
const MOST_CONTENT_MARKS = 10;
/** An element is not a line's if it holds less than this share of that line's content. */
const LEAST_CONTENT = 0.34;

const isShown = ({ flags }: Line): boolean => !flags.includes('hidden');

/** From 0 to 1. Each box is given from its parent's corner. */
function likenessOf(one: Box, other: Box): number {
  const apart = Math.hypot(one.x - other.x, one.y - other.y);
  return (1 / (1 + apart / 100) + 1 / (ratioOf(one.width, other.width) * ratioOf(one.height, other.height))) / 2;
}

export function pairLines({ root }: Outline, snapshot: Snapshot, index: PageIndex): Map<Line, Match> {
  const matches = new Map<Line, Match>();
  const marks = new Map(linesOf(root).map((line) => [line, isShown(line) ? marksOfLine(line) : []]));

  function candidatesIn(scope: SnapshotNode, lines: Line[]): SnapshotNode[] {
    const outermost = [scope];
    for (let at = 0; at < outermost.length && outermost.length <= MOST_TRIED; at++) {
      outermost.push(
        ...childrenOf(snapshot, outermost[at])
          .slice(0, MOST_TRIED)
          .filter(({ isUnread }) => !isUnread),
      );
    }
    const marked = lines
      .flatMap((line) => marks.get(line)!)
      .flatMap((mark) => index.find(scope, mark, MOST_TRIED_BY_MARK));
    return [...new Set([...outermost.slice(1), ...marked])];
  }

  /** The marks that are inside a line and can be found in the scope, each weighted by how rare it is there. */
  function contentOf(line: Line, scope: SnapshotNode): [mark: string, weight: number][] {
    const inside = line.children.flatMap(linesOf).flatMap((each) => marks.get(each)!);
    const ownWords = marks.get(line)!.filter((mark) => mark.startsWith("'"));
    return [...new Set([...ownWords, ...inside])]
      .map((mark): [string, number] => [mark, 1 / index.count(scope, mark)])
      .filter(([, weight]) => weight < Infinity)
      .sort((one, other) => other[1] - one[1])
      .slice(0, MOST_CONTENT_MARKS);
  }

  function shareHeld(node: SnapshotNode, content: [string, number][]): number {
    let [held, all] = [0, 0];
    for (const [mark, weight] of content) {
      all += weight;
      // An id or a class that the element has itself makes it the child's, not this line's.
      const own = Number(!mark.startsWith("'") && index.has(node, mark));
      if (index.count(node, mark) > own) held += weight;
    }
    return all && held / all;
  }

  function rank(parent: Line, lines: Line[], scope: SnapshotNode): (Match & { line: Line; score: number })[] {
    const contents = lines.map((line) => contentOf(line, scope));
    const unique = lines.map((line, at) => [
      ...contents[at]!.filter(([, weight]) => weight === 1)
        .map(([mark]) => mark)
        .slice(0, 2),
      ...marks.get(line)!.filter((mark) => mark.startsWith('#')),
    ]);
    // When most of what a line held has gone, the few marks that are left could be anything's.
    const isContentThere = lines.map((line) => {
      const names = line.children
        .flatMap(linesOf)
        .flatMap((each) => marks.get(each)!.filter((mark) => !mark.startsWith('.')));
      return names.filter((mark) => index.count(scope, mark) > 0).length * 2 >= names.length;
    });
    return candidatesIn(scope, lines).flatMap((node) => {
      const held = unique.flatMap((own, at) =>
        own.length > 0 && own.every((mark) => index.count(node, mark)) ? at : [],
      );
      return lines.flatMap((line, at) => {
        const own = marks.get(line)!;
        const found = own.filter((mark) => index.has(node, mark));
        const isSameTag = node.tag === line.tag;
        if (!isSameTag && (found.length === 0 || isControl(node) !== isControl(withRole(line)))) return [];
        if (
          isLandmark(node) &&
          isLandmark(withRole(line)) &&
          node.role !== withRole(line).role &&
          node.attributes.id !== (line.id ?? '')
        )
          return [];
        const count = (all: string[], sign: string): number => all.filter((mark) => mark.startsWith(sign)).length;
        const shares = {
          id: count(found, '#'),
          words: count(found, "'"),
          classes: count(found, '.') / (count(own, '.') || 1),
          content: shareHeld(node, contents[at]!),
          siblingsContent: Number(held.some((other) => other !== at)),
          place: likenessOf(fromCorner(line.box, parent.box), fromCorner(node.box, scope.box)),
          tag: Number(isSameTag),
        };
        const isNamed = shares.id + shares.words > 0;
        if (!isNamed && line.children.length > 0 && contents[at]!.length > 0 && shares.content < LEAST_CONTENT)
          return [];
        const isOnlyOne = isSameTag && (isPicture(node) || isField(node)) && index.count(scope, `<${node.tag}`) === 1;
        const isSure = isNamed || isOnlyOne || shares.classes > 0.5 || (shares.content > 0.5 && isContentThere[at]!);
        if (!isSure && !isSameTag) return [];
        const score = Object.entries(WEIGHTS).reduce(
          (sum, [name, weight]) => sum + weight * shares[name as keyof typeof shares],
          0,
        );
        return score > 0 ? { line, node, isSure, score } : [];
      });
    });
  }

  function pairInside(parent: Line, scope: SnapshotNode): void {
    const taken: SnapshotNode[] = [];
    const paired: Line[] = [];
    // A line that has no element may be a wrapper that was taken away, so its children are tried next.
    for (let lines = parent.children.filter(isShown); lines.length > 0;) {
      const ranked = rank(parent, lines, scope).sort(
        (one, other) => Number(other.isSure) - Number(one.isSure) || other.score - one.score,
      );
      for (const { line, node, isSure } of ranked) {
        if (matches.has(line) || taken.some((other) => index.holds(other, node) || index.holds(node, other))) continue;
        matches.set(line, { node, isSure });
        taken.push(node);
        paired.push(line);
      }
      lines = lines.flatMap((line) => (matches.has(line) ? [] : line.children.filter(isShown)));
    }
    for (const line of paired) pairInside(line, matches.get(line)!.node);
  }

  /** What has moved is found anywhere by its id, and a control also by its name. */
  function pairMoved(top: SnapshotNode): void {
    const taken = new Set([...matches.values()].flatMap(({ node, isSure }) => (isSure ? node : [])));
    for (const [line, own] of marks) {
      if (matches.has(line)) continue;
      const element = withRole(line);
      const node = own
        .filter((mark) => mark.startsWith('#') || (mark.startsWith("'") && isControl(element)))
        .flatMap((mark) => index.find(top, mark, MOST_TRIED_BY_MARK))
        .find(
          (each) => isControl(each) === isControl(element) && isField(each) === isField(element) && !taken.has(each),
        );
      if (!node) continue;
      matches.set(line, { node, isSure: true, hasMoved: true });
      taken.add(node);
      if (line.children.every((child) => !matches.has(child))) pairInside(line, node);
    }
  }

  const top = nodeIn(snapshot, snapshot.root);
  if (!top) return matches;
  matches.set(root, { node: top, isSure: true });
  pairInside(root, top);
  pairMoved(top);
  return matches;
}
