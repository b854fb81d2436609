// The limit on a picture's size, which is checked before anything is drawn or decoded.
import { NoVerdict } from '../../support/errors.ts';

/** A page of 1280 × 50,000. To compare two pictures takes about 25 bytes a pixel. */
const MOST_PIXELS = 64_000_000;
/** Where a PNG's header chunk has its type, width and height. */
const [TYPE_AT, WIDTH_AT, HEIGHT_AT] = [12, 16, 20];

export interface Size {
  width: number;
  height: number;
}

export const isTooLarge = ({ width, height }: Size): boolean => width * height > MOST_PIXELS;

/** From the header alone. What is no PNG has no pixels, and its decoder will say what is wrong. */
export function sizeOfPng(png: Buffer): Size {
  const hasHeader = png.length >= HEIGHT_AT + 4 && png.toString('latin1', TYPE_AT, WIDTH_AT) === 'IHDR';
  return hasHeader
    ? { width: png.readUInt32BE(WIDTH_AT), height: png.readUInt32BE(HEIGHT_AT) }
    : { width: 0, height: 0 };
}

export function refuseTooLarge(what: string, size: Size, advice: string): void {
  if (!isTooLarge(size)) return;
  const measure = `${Math.round(size.width)} × ${Math.round(size.height)} pixels`;
  throw new NoVerdict(`${what} is ${measure}, and a picture may have ${MOST_PIXELS / 1e6} million. ${advice}`);
}
