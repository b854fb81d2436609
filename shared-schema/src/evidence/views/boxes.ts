// How two boxes stand to each other.
import type { Box } from '../snapshot.ts';

/** Boxes that overlap by less only touch: outlines round them, and margins may be negative. */
const TOUCHING_PX = 8;
/** Boxes share a row or a column if they overlap along it by this share of the smaller. */
const ALIGNED_SHARE = 0.4;

export const areaOf = ({ width, height }: Box): number => width * height;

/** How many times the larger of two lengths is the smaller. */
export const ratioOf = (one: number, other: number): number =>
  Math.max(one, other, 1) / Math.max(Math.min(one, other), 1);

/** Undefined for boxes that lie over each other, or corner to corner. */
export function relationOf(one: Box, other: Box): 'beside' | 'stacked' | undefined {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  const [width, height] = [Math.min(one.width, other.width), Math.min(one.height, other.height)];
  if (width < TOUCHING_PX || height < TOUCHING_PX) return undefined;
  if (down > height * ALIGNED_SHARE && across <= Math.min(TOUCHING_PX, width * ALIGNED_SHARE)) return 'beside';
  return across > width * ALIGNED_SHARE && down <= Math.min(TOUCHING_PX, height * ALIGNED_SHARE)
    ? 'stacked'
    : undefined;
}

/** How items run: `across` if any stands beside the one before it. Undefined for one alone, or for a pile. */
export function flowOf(boxes: Box[]): 'across' | 'down' | undefined {
  const relations = boxes.slice(1).map((box, at) => relationOf(boxes[at]!, box));
  if (relations.includes('beside')) return 'across';
  return relations.includes('stacked') ? 'down' : undefined;
}

export const fromCorner = (box: Box, corner: Pick<Box, 'x' | 'y'>): Box => ({
  ...box,
  x: box.x - corner.x,
  y: box.y - corner.y,
});
