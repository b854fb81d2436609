// Reads a canvas's fingerprint.
import { fingerprintDigit } from '@witness/shared-schema/evidence';

const GRID = 8;
/** Pixels sampled along each side of a cell. */
const CELL = 16;

/**
 * The mean colours of an 8 × 8 grid over white, a character a channel. Coarse, so that fonts and pixel density don't
 * count. Undefined when the canvas has no size, or holds another origin's image.
 */
export function canvasFingerprint(canvas: HTMLCanvasElement): string | undefined {
  const side = GRID * CELL;
  const copy = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  if (!copy) return undefined;
  let pixels: Uint8ClampedArray;
  try {
    copy.fillStyle = '#fff';
    copy.fillRect(0, 0, side, side);
    copy.imageSmoothingQuality = 'medium';
    copy.drawImage(canvas, 0, 0, side, side);
    pixels = copy.getImageData(0, 0, side, side).data;
  } catch {
    return undefined;
  }
  const sums = new Float64Array(GRID * GRID * 3);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const cell = Math.floor(pixel / side / CELL) * GRID + Math.floor((pixel % side) / CELL);
    for (let channel = 0; channel < 3; channel++) sums[cell * 3 + channel]! += pixels[pixel * 4 + channel]!;
  }
  return Array.from(sums, (sum) => fingerprintDigit(sum / CELL / CELL)).join('');
}
