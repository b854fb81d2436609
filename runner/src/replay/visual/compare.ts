// Compares two PNG images.
import type { Point } from '@witness/shared-schema';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';

export interface Comparison {
  /** Of the pixels in either picture. */
  share: number;
  /** As `width × height`. */
  sizes: [baseline: string, actual: string];
  /** The corner of the first square in which every pixel differs. */
  solidPatch(): Point | undefined;
  /** The baseline, faded, with the pixels that differ in red. */
  diff(): Buffer;
}

const RED = Buffer.from([255, 0, 0, 255]);

/** Anti-aliasing and a shift by a pixel change lines that are thinner than this. */
const SOLID_PATCH_PX = 5;

function findSolidPatch(one: Buffer, other: Buffer, width: number, height: number): Point | undefined {
  /** For each column: how many rows in a row have had a differing run that ends there. */
  const rows = new Uint8Array(width);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, run = 0; x < width; x++, at += 4) {
      run = one.readUInt32LE(at) === other.readUInt32LE(at) ? 0 : run + 1;
      rows[x] = run >= SOLID_PATCH_PX ? rows[x]! + 1 : 0;
      if (rows[x] === SOLID_PATCH_PX) return { x: x + 1 - SOLID_PATCH_PX, y: y + 1 - SOLID_PATCH_PX };
    }
  }
  return undefined;
}

function padded(picture: PNG, width: number, height: number): PNG {
  const canvas = new PNG({ width, height });
  PNG.bitblt(picture, canvas, 0, 0, picture.width, picture.height, 0, 0);
  return canvas;
}

/** A pixel differs when a channel shifts by more than `tolerance` levels, or when only one picture has it. */
export function comparePictures(baselinePng: Buffer, actualPng: Buffer, tolerance: number): Comparison {
  const pictures = [PNG.sync.read(baselinePng), PNG.sync.read(actualPng)] as const;
  const [widths, heights] = [pictures.map((one) => one.width), pictures.map((one) => one.height)];
  const [width, height] = [Math.max(...widths), Math.max(...heights)];
  const [sharedWidth, sharedHeight] = [Math.min(...widths), Math.min(...heights)];
  const [baseline, actual] = [padded(pictures[0], width, height).data, padded(pictures[1], width, height).data];
  const unshared: number[] = [];
  // pixelmatch's own threshold is perceptual, and the spec's is in levels, so small shifts are evened out first.
  for (let pixel = 0, at = 0; pixel < width * height; pixel++, at += 4) {
    const isShared = pixel % width < sharedWidth && pixel < width * sharedHeight;
    let shift = 0;
    for (let channel = at; channel < at + 4; channel++)
      shift = Math.max(shift, Math.abs(baseline[channel]! - actual[channel]!));
    if (!isShared) unshared.push(at);
    if (shift > 0 && (shift <= tolerance || !isShared)) actual.writeUInt32LE(baseline.readUInt32LE(at), at);
  }
  const diff = new PNG({ width, height });
  const differing = pixelmatch(baseline, actual, diff.data, width, height, { threshold: 0, includeAA: true });
  return {
    share: (differing + unshared.length) / (width * height),
    sizes: [`${widths[0]} × ${heights[0]}`, `${widths[1]} × ${heights[1]}`],
    solidPatch: () => (differing > 0 ? findSolidPatch(baseline, actual, width, height) : undefined),
    diff() {
      for (const at of unshared) diff.data.set(RED, at);
      return PNG.sync.write(diff);
    },
  };
}
