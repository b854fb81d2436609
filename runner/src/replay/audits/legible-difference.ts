// Tells whether two pictures differ by as much as a readable letter would make them.
import { contrastOf, LEAST_CONTRAST } from '@witness/shared-schema/contrast';
import { PNG } from 'pngjs';

/** Fewer pixels than this are a caret or a rounded corner, not a letter. */
const LEAST_PIXELS = 6;

export function differsLegibly(one: Buffer, other: Buffer): boolean {
  const [first, second] = [PNG.sync.read(one).data, PNG.sync.read(other).data];
  let count = 0;
  for (let at = 0; at < Math.min(first.length, second.length) && count < LEAST_PIXELS; at += 4) {
    if (contrastOf(first.subarray(at, at + 3), second.subarray(at, at + 3)) >= LEAST_CONTRAST) count++;
  }
  return count >= LEAST_PIXELS;
}
