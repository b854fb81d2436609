// Finds arrangements that have turned: beside became below, a grid a column, a size several times off.
import { ancestorsOf, childrenOf, nodeIn, type SnapshotNode } from '../snapshot.ts';
import { flowOf, ratioOf, relationOf } from './boxes.ts';
import type { Comparison, ViewFault } from './comparison.ts';
import { describe, isField, isOutOfFlow, isPicture } from './elements.ts';
import type { Line } from './outline.ts';
import type { ViewedPage } from './viewed-page.ts';

const SEVERAL_TIMES = 3;
/** A smaller difference in size is a spacing, whatever the ratio. */
const LEAST_RESIZE_PX = 60;
/** Up to this height a box is a line of text or a control, which wraps when words or fonts change. */
const LINE_HEIGHT_PX = 64;
/** Fonts and rewording don't make a box this many times wider. */
const WRAPPED_WIDTH_RATIO = 2;

/** Whether an element's children go on to the next row when one is full. */
function wraps(page: ViewedPage, holder: SnapshotNode, children: SnapshotNode[]): boolean {
  const { display = '', 'flex-direction': direction = '' } = holder.layout;
  if (display.endsWith('flex')) return direction.startsWith('row') && page.styleOf(holder, 'flex-wrap') !== 'nowrap';
  if (display.endsWith('grid')) return true;
  return children.every(
    (child) => /^(inline|contents)/.test(child.layout.display ?? '') || page.styleOf(child, 'float') !== 'none',
  );
}

/** Whether boxes run another way only because their row is fuller or emptier than it was. */
function hasOnlyWrapped(
  page: ViewedPage,
  holder: SnapshotNode,
  moved: SnapshotNode[],
  widthRatio: number,
  now: string,
): boolean {
  if (!wraps(page, holder, moved)) return false;
  if (now === 'beside' || flowOf(childrenOf(page.snapshot, holder).map(({ box }) => box)) === 'across') return true;
  const isInline = moved.every(({ layout }) => layout.display === 'inline');
  return isInline || (widthRatio < WRAPPED_WIDTH_RATIO && moved.some(({ box }) => box.height <= LINE_HEIGHT_PX));
}

function turnedPair({ page, matches, index, variable }: Comparison, first: Line, second: Line): ViewFault | undefined {
  const [one, other] = [matches.get(first)!, matches.get(second)!];
  const was = relationOf(first.box, second.box);
  if (!was || [one, other].some(({ isSure, hasMoved }) => !isSure || hasMoved)) return undefined;
  const chains = [one, other].map(({ node }) => ancestorsOf(page.snapshot, node));
  const holder = chains[0]!.find((node) => index.holds(node, other.node))!;
  const paths = chains.map((chain) => chain.slice(0, chain.indexOf(holder)));
  const branches = paths.flatMap((path) => path.at(-1) ?? []);
  if (branches.length < 2 || paths.flat().some(isOutOfFlow)) return undefined;
  // Either may have been moved into another part of what holds both.
  if (
    paths.flat().some((node) => node !== one.node && node !== other.node && childrenOf(page.snapshot, node).length > 2)
  )
    return undefined;
  const now = relationOf(branches[0]!.box, branches[1]!.box);
  if (!now || now === was || relationOf(one.node.box, other.node.box) === was) return undefined;
  const widthRatio = Math.max(
    ratioOf(first.box.width, one.node.box.width),
    ratioOf(second.box.width, other.node.box.width),
  );
  if (hasOnlyWrapped(page, holder, branches, variable.has(first) ? 1 : widthRatio, now)) return undefined;
  const side = other.node.box.y > one.node.box.y ? 'below' : 'above';
  const change =
    was === 'beside'
      ? `stood beside ${describe(first)}, and is now ${side} it`
      : `stood ${second.box.y > first.box.y ? 'below' : 'above'} ${describe(first)}, and is now beside it`;
  return { kind: 'arrangement', lines: [second, first], detail: `${describe(second)} ${change}.` };
}

function turnedList({ page, matches }: Comparison, line: Line): ViewFault | undefined {
  const { node, isSure } = matches.get(line)!;
  const was = line.flags.find((flag) => flag === 'across' || flag === 'down');
  const holder = nodeIn(page.snapshot, node.parent);
  if (!was || !holder || !(isSure || line.children.length > 0)) return undefined;
  const items = childrenOf(page.snapshot, holder).filter((item) => item.tag === node.tag && !isOutOfFlow(item));
  const now = flowOf(items.map(({ box }) => box));
  if (!now || now === was) return undefined;
  if (
    hasOnlyWrapped(
      page,
      holder,
      items,
      ratioOf(line.box.width, node.box.width),
      now === 'across' ? 'beside' : 'stacked',
    )
  )
    return undefined;
  const change =
    was === 'across' ? 'side by side, and are now in one column' : 'in one column, and are now side by side';
  return { kind: 'arrangement', lines: [line], nodes: items, detail: `The items ${describe(line)} stood ${change}.` };
}

/** Most boxes take their size from their words and data. These don't: pictures, fields, panes, and boxes that scroll. */
function resized({ page, matches, variable }: Comparison, line: Line): ViewFault | undefined {
  const { node, isSure, hasMoved } = matches.get(line)!;
  if (!isSure || hasMoved || variable.has(line) || node.parent === undefined) return undefined;
  const isOff = (side: 'width' | 'height'): boolean =>
    ratioOf(line.box[side], node.box[side]) >= SEVERAL_TIMES &&
    Math.abs(line.box[side] - node.box[side]) >= LEAST_RESIZE_PX;
  const isPane =
    Math.min(line.box.height, node.box.height) > LINE_HEIGHT_PX &&
    !isOutOfFlow(node) &&
    !/table/.test(node.layout.display ?? '');
  const hasShrunkAroundContent = (): boolean =>
    node.box.height < line.box.height &&
    page.styleOf(node, 'overflow-y') !== 'visible' &&
    childrenOf(page.snapshot, node).reduce((sum, { box }) => sum + box.height, 0) > node.box.height * 2;
  const isWidthOff = isOff('width') && (isPicture(node) || isPane || (isField(node) && node.tag !== 'select'));
  const isHeightOff = isOff('height') && ((isPicture(node) && node.tag !== 'iframe') || hasShrunkAroundContent());
  if (!isWidthOff && !isHeightOff) return undefined;
  return {
    kind: 'arrangement',
    lines: [line],
    detail: `${describe(line)} ${describeResize(line, node, isWidthOff ? 'width' : 'height')}.`,
  };
}

export function describeResize(line: Line, node: SnapshotNode, side: 'width' | 'height'): string {
  const [was, now] = [line, node].map(({ box }) => Math.round(box[side]));
  return `was about ${was} px ${side === 'width' ? 'wide' : 'high'}, and is now ${now} px`;
}

export function turnedArrangements(comparison: Comparison): ViewFault[] {
  const { matches } = comparison;
  return [...matches.keys()].flatMap((line) => {
    const children = line.children.filter((child) => matches.has(child) && !child.flags.includes('repeated'));
    const pairs = children.slice(1).map((second, at) => turnedPair(comparison, children[at]!, second));
    return [...pairs, turnedList(comparison, line), resized(comparison, line)].filter((fault) => fault !== undefined);
  });
}
