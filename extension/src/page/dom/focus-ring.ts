// Tells whether a person can see that an element has the focus.
import { isTransparent } from './color.ts';
import { declares, matchingRules } from './rules/cascade.ts';
import { isHoverRule, isInteractive } from './rules/interaction.ts';
import { ancestry } from './tree.ts';

/** A ring may be drawn by a wrapper this many levels around the element. */
const FARTHEST_RING = 3;
const PAINTS = [
  'background-color',
  'border-top-color',
  'border-bottom-color',
  'color',
  'text-decoration-line',
  'opacity',
  'filter',
];

function hasOutline({ outlineStyle, outlineWidth, outlineColor }: CSSStyleDeclaration): boolean {
  return (
    outlineStyle === 'auto' ||
    (outlineStyle !== 'none' && Number.parseFloat(outlineWidth) > 0 && !isTransparent(outlineColor))
  );
}

/** Whether some layer of the shadow has a colour and a size. */
const hasShadow = ({ boxShadow }: CSSStyleDeclaration): boolean =>
  boxShadow
    .split(/,(?![^(]*\))/)
    .some((layer) => /[1-9][\d.]*px/.test(layer) && !isTransparent(layer.replace(/\)[^)]*$/, ')').trim()));

export function showsFocus(focused: Element): boolean {
  if (hasOutline(getComputedStyle(focused))) return true;
  const { labels } = focused as HTMLInputElement;
  const near = [
    ...ancestry(focused).slice(0, FARTHEST_RING + 1),
    ...focused.children,
    ...(labels ?? []),
    ...(focused.nextElementSibling ? [focused.nextElementSibling] : []),
  ];
  return near.some((element) =>
    [undefined, '::before', '::after'].some((pseudo) => {
      const rules = matchingRules(element, pseudo).filter(
        (rule) => (isInteractive(rule) && !isHoverRule(rule)) || /\[data-focus/.test(rule.selector),
      );
      const sets = (prop: string): boolean => rules.some(({ style }) => declares(style, prop));
      const style = getComputedStyle(element, pseudo);
      const setsShadow = sets('box-shadow') || rules.some((rule) => /--[\w-]*(ring|shadow)/.test(rule.style.cssText));
      return (setsShadow && hasShadow(style)) || (sets('outline-style') && hasOutline(style)) || PAINTS.some(sets);
    }),
  );
}
