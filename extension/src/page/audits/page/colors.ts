// Parses computed colours, and paints one over another.
import { withSrgbColors } from '../../dom/color.ts';

export type Rgba = [red: number, green: number, blue: number, alpha: number];

const parsed = new Map<string, Rgba[]>();

/** The colours in a computed value, such as a gradient's stops. */
export function colorsIn(value: string): Rgba[] {
  if (!parsed.has(value)) {
    const written = withSrgbColors(value).match(/rgba?\([^()]*\)/g) ?? [];
    parsed.set(
      value,
      written.map((color) => [...color.match(/[\d.]+/g)!.map(Number), 1].slice(0, 4) as Rgba),
    );
  }
  return parsed.get(value)!;
}

export const colorOf = (value: string): Rgba => colorsIn(value)[0] ?? [0, 0, 0, 0];

/** `below` is opaque, and so is the result. */
export function paintOver(below: Rgba, above: Rgba, opacity = 1): Rgba {
  const mixed = (at: number): number => Math.round(below[at]! + (above[at]! - below[at]!) * above[3] * opacity);
  return [mixed(0), mixed(1), mixed(2), 1];
}

export const formatColor = (color: Rgba): string => `rgb(${color.slice(0, 3).join(', ')})`;
