// Reads computed styles in a form that is the same on every machine.
import { digest } from '@witness/shared-schema/evidence';
import { kebabCase } from '@witness/shared-schema/css-name';
import { withSrgbColors } from './color.ts';

/** A longer value is an embedded image, which a digest stands for. */
const LONGEST_URL = 120;

/** A layer of a shadow that draws nothing. Tailwind keeps several as placeholders, and more with each version. */
const EMPTY_SHADOW = /^(?:rgba\(0, 0, 0, 0\)(?: 0px){4}, )+|, rgba\(0, 0, 0, 0\)(?: 0px){4}(?=,|$)/g;

/** Makes a computed value the same on every machine: sRGB colours, no origin, no rounding noise. */
export function normalizeValue(value: string): string {
  if (!/[(.]/.test(value)) return value.trim();
  return value
    .split(/(url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*")/)
    .map((part) => {
      if (part.startsWith('"')) return part;
      if (!part.startsWith('url("')) {
        return withSrgbColors(part)
          .replace(EMPTY_SHADOW, '')
          .replace(/-?\d+\.\d{3,}(?:e-\d+)?/g, (n) => String(Number(Number(n).toFixed(3))));
      }
      const url = part.replace(`url("${location.origin}/`, 'url("/');
      return url.length > LONGEST_URL ? `url("digest:${digest(url)}")` : url;
    })
    .join('')
    .trim();
}

export const readStyle = (element: Element, prop: string, pseudo?: string): string =>
  normalizeValue(getComputedStyle(element, pseudo).getPropertyValue(kebabCase(prop)));
