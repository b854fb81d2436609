// Reads the computed styles that a snapshot keeps.
import { SIDES, WATCHED } from '@witness/shared-schema/evidence';
import type { Pseudo, Styles } from '@witness/shared-schema/evidence';
import { isTransparent } from '../dom/color.ts';
import { normalizeValue } from '../dom/style.ts';

const SVG_ONLY = ['fill', 'stroke'];
const ALWAYS_READ = Object.keys(WATCHED).filter(
  (prop) => !/^(border|content|left)/.test(prop) && !SVG_ONLY.includes(prop),
);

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
