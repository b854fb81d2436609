import { readStyle } from '../dom/style.ts';
import type { Pair } from './changes.ts';
import type { Candidate, Scene } from './scene.ts';
import { childrenOf, ancestryIn, type Look, type Snapshot } from './element-view.ts';

/** A smaller move is within what another machine's fonts and scrollbars cause. */
const SMALLEST_MOVE_PX = 48;
const SMALLEST_TOLERANCE_PX = 20;
const MOST_PLACES = 2;
const AROUND_TARGET = 4;
const BY_CONTENT = /auto|content|subgrid|none/;

/** Within its parent, which may have moved too. */
function boxIn({ looks }: Snapshot, { box, parent }: Look): Look['box'] {
  const outer = parent && looks.get(parent)?.box;
  return { ...box, x: box.x - (outer?.x ?? 0), y: box.y - (outer?.y ?? 0) };
}

/** The inline styles by which a script has moved or resized the element, each with how far. */
function movesOf({ before, after }: Scene, pair: Pair): [prop: string, pixels: number][] {
  const { style } = pair.element as HTMLElement;
  const [earlier, later] = [boxIn(before, pair.before), boxIn(after, pair.after)];
  const change = (part: keyof Look['box']): number => Math.abs(later[part] - earlier[part]);
  const isOnlyMoved = change('width') < 1 && change('height') < 1;
  const moves: [string, number, string][] = [
    ['left', change('x'), style.left],
    ['top', change('y'), style.top],
    ['width', change('width'), style.width || style.flexBasis],
    ['height', change('height'), style.height || style.flexBasis],
    ['transform', isOnlyMoved ? Math.max(change('x'), change('y')) : 0, style.transform],
  ];
  return moves.flatMap(([prop, pixels, set]) => (/\d/.test(set) && pixels >= SMALLEST_MOVE_PX ? [[prop, pixels]] : []));
}

function roughCheck({ selectors }: Scene, element: Element, moves: [string, number][], worth: number): Candidate[] {
  if (!selectors.isStable(element)) return [];
  const inWholePixels = (value: string): string =>
    value.replace(/-?[\d.]+(?=px)/g, (n) => String(Math.round(Number(n))));
  const styles = Object.fromEntries(moves.map(([prop]) => [prop, inWholePixels(readStyle(element, prop))]));
  const tolerance = Math.max(SMALLEST_TOLERANCE_PX, Math.round(Math.min(...moves.map(([, pixels]) => pixels)) / 4));
  return [
    { step: { action: 'expect_style', ...selectors.target(element), styles, tolerance }, subject: element, worth },
  ];
}

/** What was dragged, or lies beside it. Not a map's or a board's whole plane, which may glide on as fast as it was thrown. */
function isInHand({ gesture, after }: Scene, { element, after: look }: Pair): boolean {
  if (!gesture.isDrag || !gesture.target) return false;
  const chain = ancestryIn(after, gesture.target).slice(0, AROUND_TARGET);
  const isBeside = chain.slice(0, 2).some((inner) => after.looks.get(inner)?.parent === look.parent);
  const room = look.parent && after.looks.get(look.parent)?.box;
  const isPlane = room !== undefined && look.box.width >= room.width && look.box.height >= room.height;
  const isPlaced = isPlane && (element as HTMLElement).style.transform !== '';
  return (chain.includes(element) || isBeside) && look.box.width * look.box.height > 0 && !isPlaced;
}

function columnsOf({ element, before, after }: Pair): [string, number][] {
  const asked = after.layout.columns;
  if (!asked || !before.layout.columns || asked === before.layout.columns || BY_CONTENT.test(asked)) return [];
  const widths = readStyle(element, 'grid-template-columns').match(/[\d.]+(?=px)/g) ?? [];
  return widths.length > 0 && childrenOf(after).length > 1
    ? [['grid-template-columns', Math.min(...widths.map(Number))]]
    : [];
}

/**
 * Places and sizes, roughly: where a drag left something, how far a track slid, a grid's columns. Other pixels that a
 * script sets were usually measured from text.
 */
export function placeChecks(scene: Scene): Candidate[] {
  const candidates: Candidate[] = [];
  for (const pair of scene.changes.pairs.values()) {
    const { element } = pair;
    if (candidates.length >= MOST_PLACES) break;
    const isScripted = element instanceof HTMLElement && element.hasAttribute('style');
    const isTrack = isScripted && /^translate\w*\([^p]*%/.test(element.style.transform) && !pair.after.isPositioned;
    const placed = isScripted && isInHand(scene, pair) ? movesOf(scene, pair) : [];
    const slid = isTrack && placed.length === 0 ? movesOf(scene, pair).filter(([prop]) => prop === 'transform') : [];
    const moves = [...placed, ...slid, ...columnsOf(pair)];
    if (moves.length === 0 || scene.isIncidental(element) || scene.after.unfinished.has(element)) continue;
    candidates.push(...roughCheck(scene, element, moves, 6.5 - candidates.length * 2));
  }
  return candidates;
}
