// Says whether a layout that has fallen away plainly shows, and how; and finds hidden parts that now show.
import { childrenOf, classesOf, descendantsOf, type SnapshotNode } from '../snapshot.ts';
import { describeResize } from './arrangement.ts';
import { areaOf, fromCorner, ratioOf } from './boxes.ts';
import type { Comparison, ViewFault } from './comparison.ts';
import { describe, isControl, isPicture, withRole } from './elements.ts';
import { type ChangedLook, whatGave } from './fallen-looks.ts';
import { type Line, linesOf } from './outline.ts';
import { INLINE_STYLE } from './viewed-page.ts';

/** The least changes that plainly show once a rule is known to be lost. Less is a little wider or narrower. */
const PLAIN = { shiftPx: 64, dropPx: 80, widthRatio: 1.5, heightRatio: 1.8, resizePx: 32, paddingPx: 10, gutterPx: 32 };
/** How many levels below an element a move is put down to a rule that merely no longer matches it. */
const NEAR_DEPTH = 2;
/** A hidden element that has come to show is no smaller than a short word. */
const SMALLEST_SHOWN_AREA = 300;

const hasEdges = (line: Line): boolean =>
  isPicture(line) ||
  (isControl(withRole(line)) && line.tag !== 'a') ||
  line.looks.some(({ name }) => /^(background|image|border)$/.test(name));

/** How an element has plainly moved or changed size, within a line that holds it. */
function displacementOf(comparison: Comparison, line: Line, holder: Line): string | undefined {
  const [node, holderNode] = [comparison.nodeOf(line), comparison.nodeOf(holder)];
  const isSeen = hasEdges(line) || line.words !== undefined || line.flags.includes('abridged');
  if (!node || !holderNode || !isSeen || !comparison.matches.get(line)!.isSure) return undefined;
  const [was, now] = [line.box, fromCorner(node.box, comparison.page.screen)];
  const isOff = (side: 'width' | 'height', ratio: number): boolean =>
    ratioOf(was[side], now[side]) >= ratio && Math.abs(was[side] - now[side]) >= PLAIN.resizePx;
  if (hasEdges(line) && isOff('width', PLAIN.widthRatio)) return describeResize(line, node, 'width');
  if (hasEdges(line) && isOff('height', PLAIN.heightRatio)) return describeResize(line, node, 'height');
  const shift = now.x - was.x;
  const isOnlyStretched = line.words === undefined && Math.abs(shift + now.width - was.width) < PLAIN.shiftPx;
  if (Math.abs(shift) >= PLAIN.shiftPx && !isOnlyStretched)
    return `has moved about ${Math.round(Math.abs(shift))} px to the ${shift < 0 ? 'left' : 'right'}`;
  const drop = fromCorner(node.box, holderNode.box).y - fromCorner(was, holder.box).y;
  const isItem = comparison
    .chainOf(line)
    .some((outer) => outer.flags.includes('repeated') && linesOf(holder).includes(outer) && outer !== holder);
  return Math.abs(drop) >= PLAIN.dropPx && !isItem
    ? `has moved about ${Math.round(Math.abs(drop))} px ${drop < 0 ? 'up' : 'down'}`
    : undefined;
}

/** `turned` are the page's turned arrangements, of which those around the element are put down to its lost layout. */
export function lostLayout(
  comparison: Comparison,
  change: ChangedLook,
  turned: ViewFault[],
): Pick<ViewFault, 'lines' | 'nodes' | 'detail'> | undefined {
  const { line, look, value } = change;
  const own = turned.find(({ lines }) => lines.some((each) => each === line || comparison.parents.get(each) === line));
  if (own) return own;
  const holder = comparison.parents.get(line) ?? line;
  const neighbours = holder.children
    .filter((sibling) => sibling !== line)
    .flatMap((sibling) => [sibling, ...sibling.children]);
  // A class may have been taken off for good reason, while data or an addition moved something deep inside.
  const { page, variable } = comparison;
  const isRuleLost = page.matches(change.node, look.rule);
  const isNear = (each: Line): boolean =>
    comparison.chainOf(each).indexOf(line) <= NEAR_DEPTH && !variable.has(each) && !/^t[dh]$/.test(each.tag);
  for (const each of [...linesOf(line), ...neighbours].filter((other) => isRuleLost || isNear(other))) {
    const displacement = displacementOf(comparison, each, holder);
    if (displacement) return { lines: [each], detail: `${describe(each)} ${displacement}.` };
  }
  const isCramped =
    look.name === 'padding' &&
    Number.parseFloat(look.value) >= (hasEdges(line) ? PLAIN.paddingPx : isRuleLost ? PLAIN.gutterPx : Infinity) &&
    !Number.parseFloat(value);
  return isCramped
    ? { lines: [line], detail: `${describe(line)} has lost its padding, so its content touches its edge.` }
    : undefined;
}

function shownIn(comparison: Comparison, holder: Line, taken: Set<SnapshotNode>): ViewFault[] {
  const { page } = comparison;
  const hidden = holder.children.filter(({ flags }) => flags.includes('hidden'));
  const children = hidden.length > 0 ? childrenOf(page.snapshot, comparison.nodeOf(holder)) : [];
  const shown = hidden.flatMap((line) => {
    const isNamedAlike = ({ attributes }: SnapshotNode): boolean =>
      line.id ? attributes.id === line.id : line.classes.every((name) => classesOf(attributes.class).includes(name));
    const node = children.find(
      (child) =>
        child.tag === line.tag &&
        !taken.has(child) &&
        !child.isHoverOnly &&
        descendantsOf(page.snapshot, child).some(({ box }) => areaOf(box) >= SMALLEST_SHOWN_AREA) &&
        isNamedAlike(child),
    );
    if (node) taken.add(node);
    return node ? { line, node } : [];
  });
  const fault = (line: Line, more?: Partial<ViewFault>): ViewFault[] => [
    {
      kind: 'arrangement',
      lines: [line],
      nodes: shown.map(({ node }) => node),
      detail: `${describe(line)} was hidden, and now shows.`,
      ...more,
    },
  ];
  for (const { line, node } of shown) {
    const [look] = line.looks;
    if (!look || !page.matches(node, look.rule)) continue;
    const other = page.settersOf(node)[look.name]?.rule;
    if (look.rule === '[hidden]' && other)
      return fault(line, { look, cause: `It has the hidden attribute, which the rule ${other} overrides.` });
    if (!page.ruleState(look.rule, look.name))
      return fault(line, { look, cause: `${whatGave(look)}, and is gone or no longer sets that.` });
  }
  // What has lost its `display: none` may still be transparent, and yet push the rest away.
  const lost = hidden.find(
    ({ looks: [look] }) =>
      look && look.rule !== '[hidden]' && look.rule !== INLINE_STYLE && !page.ruleState(look.rule, look.name),
  );
  const holderNode = comparison.nodeOf(holder)!;
  const empty = holderNode.box.height - children.reduce((sum, { box }) => sum + box.height, 0);
  if (
    lost &&
    comparison.isRecordedSize &&
    Math.min(empty, holderNode.box.height - holder.box.height) >= 2 * PLAIN.dropPx
  ) {
    const cause = `${whatGave(lost.looks[0]!)}, and is gone or no longer sets that.`;
    return fault(holder, {
      detail: `${describe(lost)} was hidden, and now takes up room in ${describe(holder)}.`,
      look: lost.looks[0],
      cause,
    });
  }
  // One more part may be an addition, such as a banner. All of several, or a second tab's panel, are not.
  const arePanes =
    shown.some(({ line }) => line.role === 'tabpanel') && children.filter(({ role }) => role === 'tabpanel').length > 1;
  const areAll =
    shown.length > 1 && shown.length === hidden.length && shown.every(({ line }) => line.id ?? line.classes[0]);
  return comparison.isRecordedSize && !comparison.variable.has(holder) && (arePanes || areAll)
    ? fault(shown[0]!.line)
    : [];
}

export function hiddenPartsShown(comparison: Comparison): ViewFault[] {
  const taken = new Set([...comparison.matches.values()].map(({ node }) => node));
  return [...comparison.matches.keys()].flatMap((line) => shownIn(comparison, line, taken));
}
