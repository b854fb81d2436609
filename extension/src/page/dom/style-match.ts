// Decides whether an element's computed style is an expected value, however that is written.
import { withSrgbColors } from './color.ts';
import { normalizeValue, readStyle } from './style.ts';
import { renderedParent } from './tree.ts';
import { sameValue, type ValueContext } from './same-value.ts';

const NOT_A_COLOR = /^(inherit|initial|unset|revert|revert-layer)$/i;
/** Of the parts that a shorthand leaves out, those that a person would see. */
const RESET_BY_SHORTHAND: Record<string, string> = {
  'background-color': 'transparent',
  'background-image': 'none',
  'text-decoration-line': 'none',
};
const WEIGHTS: Record<string, string> = { normal: '400', bold: '700' };

let parser: OffscreenCanvasRenderingContext2D | null | undefined;

function parseColor(token: string): number[] | undefined {
  if (NOT_A_COLOR.test(token) || !CSS.supports('color', token)) return undefined;
  parser ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!parser) return undefined;
  parser.fillStyle = token;
  const written = withSrgbColors(parser.fillStyle);
  if (written.startsWith('#')) return [...[1, 3, 5].map((at) => Number.parseInt(written.slice(at, at + 2), 16)), 1];
  return [...(written.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);
}

function contextOf(element: Element, prop: string, pseudo?: string): ValueContext {
  const fontSize = (of: Element, part?: string): number => Number.parseFloat(getComputedStyle(of, part).fontSize);
  const parent = pseudo ? element : (element.parentElement ?? element);
  const em = prop === 'font-size' ? fontSize(parent) : fontSize(element, pseudo);
  const units = { em, rem: fontSize(document.documentElement), vw: innerWidth / 100, vh: innerHeight / 100 };
  return {
    color: (token) => parseColor(/^currentcolor$/i.test(token) ? getComputedStyle(element, pseudo).color : token),
    units: { ...units, ...(prop === 'font-size' && { '%': em / 100 }), ...(prop === 'line-height' && { '': em }) },
  };
}

/** The computed form of the values that are usually written another way. */
function asComputed(prop: string, value: string): string {
  if (prop === 'font-weight') return WEIGHTS[value] ?? value;
  if (prop === 'opacity' && value.endsWith('%')) return String(Number.parseFloat(value) / 100);
  if (prop.endsWith('-shadow')) {
    const lengths = prop === 'box-shadow' ? 4 : 3;
    const padded = (run: string): string => [...run.trim().split(' '), '0px', '0px'].slice(0, lengths).join(' ');
    return value.replace(/-?[\d.]+[a-z]+(?: -?[\d.]+[a-z]+)+/g, padded);
  }
  if (prop !== 'transform' || value === 'none') return value;
  try {
    return new DOMMatrix(value).toString();
  } catch {
    return value;
  }
}

/** A matrix's last two numbers are lengths. */
const withPixels = (transform: string): string =>
  transform.replace(/^none$/, 'matrix(1, 0, 0, 1, 0, 0)').replace(/^(matrix\(.*, )(\S+), (\S+)\)$/, '$1$2px, $3px)');

const LINE_WIDTH = /^(border|outline|column-rule)(-\w+)*-width$/;

/** A line is rounded down to whole pixels of the display, so 1px reads 0.667px at 150%. */
function isSameLineWidth(...widths: string[]): boolean {
  const [thin = NaN, thick = NaN] = widths
    .map((width) => Number(/^([\d.]+)px$/.exec(width)?.[1]))
    .toSorted((a, b) => a - b);
  return thin > 0 && thick - thin < 1 && Number.isInteger(thin) !== Number.isInteger(thick);
}

/** Whether two values of a property mean the same on an element. */
export function isSameStyle(
  one: string,
  other: string,
  on: { element: Element; prop: string; pseudo?: string; tolerance?: number },
): boolean {
  if (one === other) return true;
  const { element, prop, pseudo, tolerance } = on;
  if (LINE_WIDTH.test(prop) && isSameLineWidth(one, other)) return true;
  const plain = (value: string): string =>
    normalizeValue(asComputed(prop, prop === 'font-family' ? value.replace(/["']/g, '') : value));
  const [first, second] = [one, other].map((value) =>
    tolerance && prop === 'transform' ? withPixels(plain(value)) : plain(value),
  );
  return sameValue(first!, second!, contextOf(element, prop, pseudo), tolerance);
}

/** Layout makes pixels of a width or height that is a percentage, so it is measured against what holds the element. */
function hasShare(element: Element, prop: string, expected: string): boolean {
  const style = getComputedStyle(element);
  const isPositioned = style.position === 'absolute';
  const holder = isPositioned ? (element as HTMLElement).offsetParent : renderedParent(element);
  if (!/^(width|height)$/.test(prop) || !/^[\d.]+%$/.test(expected) || !holder) return false;
  const asked = element.computedStyleMap?.().get(prop);
  if (asked) return normalizeValue(String(asked)) === normalizeValue(expected);
  const padding = (prop === 'width' ? ['left', 'right'] : ['top', 'bottom']).map((side) =>
    isPositioned ? 0 : Number.parseFloat(readStyle(holder, `padding-${side}`)),
  );
  const room = (prop === 'width' ? holder.clientWidth : holder.clientHeight) - padding[0]! - padding[1]!;
  return Math.abs(Number.parseFloat(style.getPropertyValue(prop)) - (room * Number.parseFloat(expected)) / 100) <= 1;
}

export interface Part {
  prop: string;
  found: string;
  expected: string;
}

interface Leeway {
  pseudo?: string;
  tolerance?: number;
}

const isMet = (element: Element, { prop, found, expected }: Part, leeway: Leeway): boolean =>
  isSameStyle(found, expected, { ...leeway, element, prop });

/** The browser puts the value in its own order and splits a shorthand, on an element that is in no page. */
function partsOf(element: Element, prop: string, expected: string, { pseudo }: Leeway): Part[] {
  const { style } = document.createElementNS('http://www.w3.org/1999/xhtml', 'i');
  style.setProperty(prop, expected);
  return [...style].flatMap((longhand) => {
    const value = style.getPropertyValue(longhand);
    const meant = value === 'initial' ? RESET_BY_SHORTHAND[longhand] : value;
    return meant === undefined ? [] : { prop: longhand, found: readStyle(element, longhand, pseudo), expected: meant };
  });
}

export const wrongPart = (element: Element, prop: string, expected: string, leeway: Leeway): Part | undefined =>
  partsOf(element, prop, expected, leeway).find((part) => part.prop !== prop && !isMet(element, part, leeway));

/** Whether an element's computed style is the expected value, however that is written. */
export function hasStyle(element: Element, prop: string, expected: string, leeway: Leeway): boolean {
  const whole = { prop, found: readStyle(element, prop, leeway.pseudo), expected: expected.trim() };
  if (isMet(element, whole, leeway) || (!leeway.pseudo && hasShare(element, prop, whole.expected))) return true;
  const parts = partsOf(element, prop, expected, leeway);
  return parts.length > 0 && parts.every((part) => isMet(element, part, leeway));
}
