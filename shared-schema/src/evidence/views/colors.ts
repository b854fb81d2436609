// Colours as outlines write them, and how far apart two of them look.
import { ancestorsOf, type Snapshot, type SnapshotNode } from '../snapshot.ts';

/** `rgb()` or `rgba()` as `#rrggbb` or `#rrggbbaa`. Anything else, and a fully transparent colour, is `none`. */
export function toHex(color: string | undefined): string {
  const [red, green, blue, alpha = 1] = (color?.startsWith('rgb') && color.match(/[\d.]+/g)?.map(Number)) || [];
  if (red === undefined || alpha === 0) return 'none';
  const channels = alpha < 1 ? [red, green!, blue!, alpha * 255] : [red, green!, blue!];
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** Red, green and blue of a colour that is painted over another. */
function over(hex: string, behind: number[]): number[] {
  if (!hex.startsWith('#')) return behind;
  const [red, green, blue, alpha = 255] = hex.match(/\w\w/g)?.map((pair) => Number.parseInt(pair, 16)) ?? [];
  return [red, green, blue].map((channel = 0, at) => (channel * alpha + behind[at]! * (255 - alpha)) / 255);
}

/** The colour that shows through an element. */
export const backdropOf = (snapshot: Snapshot, node: SnapshotNode): number[] =>
  ancestorsOf(snapshot, node)
    .slice(1)
    .reduceRight((behind, { styles }) => over(toHex(styles['background-color']), behind), [255, 255, 255]);

/** The largest difference in any channel, of 255 levels, between two colours over one backdrop. */
export function distance(one: string, other: string, backdrop: number[]): number {
  const second = over(other, backdrop);
  return Math.max(...over(one, backdrop).map((channel, at) => Math.abs(channel - second[at]!)));
}

/** A colour whose channels differ by no more than this is a black, a white or a grey. */
const GREY_LEVELS = 24;
const OPPOSITE_LEVELS = 170;

/** Whether a dark theme's colour has become a light one's, or the reverse. No new brand colour does that. */
export function isOtherTheme(one: string, other: string): boolean {
  const isGrey = (hex: string): boolean => {
    const channels = over(hex, [0, 0, 0]);
    return hex.length === '#rrggbb'.length && Math.max(...channels) - Math.min(...channels) <= GREY_LEVELS;
  };
  return isGrey(one) && isGrey(other) && distance(one, other, [0, 0, 0]) >= OPPOSITE_LEVELS;
}
