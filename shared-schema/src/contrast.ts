// The contrast between two colours, as WCAG defines it.
/** Red, green and blue, of 255. */
export type Rgb = ArrayLike<number>;

/** Far below WCAG's 4.5: pale grey on white (#ccc) is a poor choice, and still not a bug. */
export const LEAST_CONTRAST = 1.5;

const linear = (level: number): number => (level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const luminanceOf = (rgb: Rgb): number =>
  0.2126 * linear(rgb[0]!) + 0.7152 * linear(rgb[1]!) + 0.0722 * linear(rgb[2]!);

/** From 1, for equal lightness, to 21. */
export function contrastOf(one: Rgb, other: Rgb): number {
  const ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}
