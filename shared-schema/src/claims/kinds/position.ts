// Position, roughly: where a drag left something, how far a track slid, a grid's columns. And layout: a list that became a
// grid, a sidebar that collapsed, a meter that filled. Other pixels that a script sets were usually measured from text.
import {
  type Box,
  childrenOf,
  isField,
  nodeIn,
  type Pair,
  type Snapshot,
  type SnapshotNode,
} from '../../evidence/index.ts';
import { type Candidate, firstOf, inTurn, type Scene, targetOf } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';

/** A smaller move is within what another machine's fonts and scrollbars cause. */
const SMALLEST_MOVE_PX = 48;
const SMALLEST_TOLERANCE_PX = 20;
/** What a drag moves is its element, or one this many levels around it. */
const AROUND_TARGET = 4;
const BY_CONTENT = /auto|content|subgrid|none/;

type Move = [prop: string, pixels: number];

/** Within its parent, which may have moved too. */
function boxIn(snapshot: Snapshot, { box, parent }: SnapshotNode): Box {
  const outer = nodeIn(snapshot, parent)?.box;
  return { ...box, x: box.x - (outer?.x ?? 0), y: box.y - (outer?.y ?? 0) };
}

/** What was dragged, or lies beside it. Not a map's or a board's whole plane, which may glide on as fast as it was thrown. */
function isInHand({ evidence, after, targetChain, ask }: Scene, node: SnapshotNode): boolean {
  const chain = evidence.gesture.isDrag ? targetChain.slice(0, AROUND_TARGET) : [];
  if (!chain.includes(node) && !chain.slice(0, 2).some(({ parent }) => parent === node.parent)) return false;
  const room = nodeIn(after.snapshot, node.parent)?.box;
  const isPlane = room !== undefined && node.box.width >= room.width && node.box.height >= room.height;
  return node.box.width * node.box.height > 0 && !(isPlane && ask.inlineStyles(node.id).transform);
}

/** The inline styles by which a script has moved or resized the node, each with how far. */
function movesOf(scene: Scene, pair: Pair): Move[] {
  const [earlier, later] = [boxIn(scene.before.snapshot, pair.before), boxIn(scene.after.snapshot, pair.after)];
  const change = (part: keyof Box): number => Math.abs(later[part] - earlier[part]);
  const shift = change('width') < 1 && change('height') < 1 ? Math.max(change('x'), change('y')) : 0;
  const all: Move[] = [
    ['left', change('x')],
    ['top', change('y')],
    ['width', change('width')],
    ['height', change('height')],
    ['transform', shift],
  ];
  const moves = all.filter(([, pixels]) => pixels >= SMALLEST_MOVE_PX);
  const isHeld = moves.length > 0 && isInHand(scene, pair.after);
  const mayBeTrack =
    shift > 0 &&
    pair.before.styles.transform !== pair.after.styles.transform &&
    pair.after.layout.position !== 'absolute';
  const inline = moves.length > 0 && (isHeld || mayBeTrack) ? scene.ask.inlineStyles(pair.after.id) : {};
  if (!isHeld)
    return /^translate\w*\([^p]*%/.test(inline.transform ?? '') ? moves.filter(([prop]) => prop === 'transform') : [];
  return moves.filter(([prop]) =>
    /\d/.test(inline[prop] ?? (/width|height/.test(prop) ? (inline['flex-basis'] ?? '') : '')),
  );
}

function columnsOf({ after, ask }: Scene, pair: Pair): Move[] {
  const [earlier, asked] = [pair.before.layout.columns, pair.after.layout.columns];
  if (
    !asked ||
    !earlier ||
    asked === earlier ||
    BY_CONTENT.test(asked) ||
    childrenOf(after.snapshot, pair.after).length < 2
  )
    return [];
  const widths = ask.style(pair.after.id, 'grid-template-columns').match(/[\d.]+(?=px)/g);
  return widths ? [['grid-template-columns', Math.min(...widths.map(Number))]] : [];
}

const isSettled = (scene: Scene, node: SnapshotNode): boolean =>
  !scene.isIncidental(node) && !scene.after.snapshot.unfinished.includes(node.id);

export function positionClaims(scene: Scene): Candidate[] {
  const moved = [...scene.changes.pairs.values()]
    .map((pair) => ({ node: pair.after, moves: [...movesOf(scene, pair), ...columnsOf(scene, pair)] }))
    .filter(({ node, moves }) => moves.length > 0 && isSettled(scene, node));
  const checks = firstOf(moved, MOST.positions, ({ node, moves }): Candidate | undefined => {
    const target = targetOf(scene, node, true);
    const inWholePixels = (value: string): string =>
      value.replace(/-?[\d.]+(?=px)/g, (pixels) => String(Math.round(Number(pixels))));
    const styles = Object.fromEntries(moves.map(([prop]) => [prop, inWholePixels(scene.ask.style(node.id, prop))]));
    const tolerance = Math.max(SMALLEST_TOLERANCE_PX, Math.round(Math.min(...moves.map(([, pixels]) => pixels)) / 4));
    return (
      target && {
        step: { action: 'expect_style', ...target, styles, tolerance, reason: 'it comes to rest there' },
        subject: node,
        score: SCORE.position,
      }
    );
  });
  return inTurn(checks, NEXT.position);
}

function changedLayout({ changes }: Scene, pair: Pair): string[] {
  const outer = changes.pairs.get(pair.after.parent ?? 0);
  const differs = ({ before, after }: Pair, prop: string): boolean => before.layout[prop] !== after.layout[prop];
  // A dialog positions the page while it locks its scrolling.
  const isPage = /^(html|body)$/.test(pair.after.tag);
  // Text properties are handed down, and a flex container makes blocks of its children.
  const follows = (prop: string): boolean =>
    (/^(text-|display|font-|line-|letter-)/.test(prop) && outer !== undefined && differs(outer, prop)) ||
    (/^(line-|letter-)/.test(prop) && pair.before.styles['font-size'] !== pair.after.styles['font-size']);
  return Object.keys(pair.after.layout).filter(
    (prop) => prop !== 'columns' && !(prop === 'position' && isPage) && differs(pair, prop) && !follows(prop),
  );
}

/** A meter that was empty had no size, so it seems new. */
function metersFromNothing({ changes, ask }: Scene): Pair[] {
  return changes.appeared.slice(0, MOST.examined).flatMap((node) => {
    const prop =
      node.parts.length === 0
        ? ['width', 'height'].find((size) => ask.inlineStyles(node.id)[size]?.endsWith('%'))
        : undefined;
    return prop ? { before: { ...node, layout: { ...node.layout, [prop]: '0%' } }, after: node } : [];
  });
}

export function layoutClaims(scene: Scene): Candidate[] {
  const changed = [...scene.changes.pairs.values(), ...metersFromNothing(scene)]
    .map((pair) => ({ pair, props: changedLayout(scene, pair) }))
    .filter(({ pair, props }) => props.length > 0 && isSettled(scene, pair.after))
    .slice(0, MOST.examined / 3);
  const checks = firstOf(changed, MOST.layouts, ({ pair: { before, after }, props }): Candidate | undefined => {
    const styles = scene.ask.steadyLayout(
      after.id,
      Object.fromEntries(props.map((prop) => [prop, after.layout[prop]!])),
    );
    const target = Object.keys(styles).length > 0 ? targetOf(scene, after, true) : undefined;
    const was = Object.fromEntries(Object.keys(styles).map((prop) => [prop, before.layout[prop]!]));
    const isMeter = after.parts.length === 0 && (styles.width ?? styles.height)?.endsWith('%') && !isField(after);
    return (
      target && {
        step: { action: 'expect_style', ...target, styles, reason: 'its layout changes' },
        subject: after,
        before: was,
        score: isMeter ? SCORE.meter : SCORE.layout,
      }
    );
  });
  return inTurn(checks, NEXT.layout);
}
