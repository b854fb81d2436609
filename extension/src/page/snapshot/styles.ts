// The computed styles that a snapshot keeps.
import type { Pseudo, Styles } from '@witness/shared-schema/evidence';
import { isTransparent } from '../dom/color.ts';
import { normalizeValue } from '../dom/style.ts';

interface Watched {
  /** How much a change in it shows. */
  weight: number;
  /** Its value where nothing sets it. Absent for an inherited property. */
  plain?: string;
}

const SIDES = ['top', 'right', 'bottom', 'left'];

/** The properties that carry what a person sees of a state, and are the same with any font. */
export const WATCHED: Record<string, Watched> = {
  'background-color': { weight: 4, plain: 'rgba(0, 0, 0, 0)' },
  color: { weight: 3.5 },
  'text-decoration-line': { weight: 5, plain: 'none' },
  'font-weight': { weight: 3 },
  'font-size': { weight: 3 },
  'font-style': { weight: 3 },
  'background-image': { weight: 2.5, plain: 'none' },
  opacity: { weight: 2.5, plain: '1' },
  transform: { weight: 2, plain: 'none' },
  translate: { weight: 2, plain: 'none' },
  left: { weight: 2, plain: '' },
  rotate: { weight: 2, plain: 'none' },
  scale: { weight: 2, plain: 'none' },
  filter: { weight: 2, plain: 'none' },
  'box-shadow': { weight: 1.5, plain: 'none' },
  'outline-style': { weight: 1.5, plain: 'none' },
  fill: { weight: 3 },
  stroke: { weight: 3.5 },
  content: { weight: 3, plain: 'none' },
  ...Object.fromEntries(
    SIDES.flatMap((side) => [
      [`border-${side}-width`, { weight: 1.5, plain: '0px' }],
      [`border-${side}-color`, { weight: 1.5, plain: '' }],
    ]),
  ),
};

const SVG_ONLY = ['fill', 'stroke'];
const ALWAYS_READ = Object.keys(WATCHED).filter(
  (prop) => !/^(border|content|left)/.test(prop) && !SVG_ONLY.includes(prop),
);

export const isInherited = (prop: string): boolean => WATCHED[prop]?.plain === undefined;

export const styleValue = (styles: Styles | undefined, prop: string): string =>
  styles?.[prop] ?? WATCHED[prop]?.plain ?? '';

export function readStyles(style: CSSStyleDeclaration, isSvg: boolean): Styles {
  const styles: Styles = {};
  const take = (prop: string): void => {
    const value = style.getPropertyValue(prop);
    if (value !== WATCHED[prop]?.plain) styles[prop] = normalizeValue(value);
  };
  ALWAYS_READ.forEach(take);
  if (isSvg) SVG_ONLY.forEach(take);
  // `auto` is the browser's own focus ring.
  if (styles['outline-style'] === 'auto') delete styles['outline-style'];
  if (isTransparent(styles['background-color'] ?? '')) delete styles['background-color'];
  if (style.borderStyle === 'none') return styles;
  for (const side of SIDES) {
    take(`border-${side}-width`);
    if (styles[`border-${side}-width`]) take(`border-${side}-color`);
  }
  return styles;
}

/** A switch's knob is often a small box, or a pseudo-element, that a rule moves. */
export const readPlace = (style: CSSStyleDeclaration): Styles | undefined =>
  style.position === 'absolute' ? { left: normalizeValue(style.left) } : undefined;

export function readPseudoStyles(element: Element, pseudo: Pseudo): Styles | undefined {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === 'none' || content === 'normal' || style.display === 'none') return undefined;
  return { ...readStyles(style, false), ...readPlace(style), content: normalizeValue(content) };
}
