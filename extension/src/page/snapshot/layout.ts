// The layout properties that a snapshot keeps.
import type { Styles } from '@witness/shared-schema/evidence';

const KEYWORDS = ['display', 'flex-direction', 'justify-content', 'position', 'text-align', 'text-transform'];
/** These also change as a side effect, so they count only where a rule about the gesture's change sets them. */
export const SHAPING = ['font-family', 'line-height', 'letter-spacing', 'border-top-left-radius', '-webkit-line-clamp'];
export const SIZES = ['width', 'height'];
const AS_COMPUTED = [...KEYWORDS, ...SHAPING];

/** How an element is laid out, as the page asked for it. A size that only follows from content or fonts is left out. */
export function readLayout(element: Element, style: CSSStyleDeclaration): Styles {
  const layout = Object.fromEntries(AS_COMPUTED.map((prop) => [prop, style.getPropertyValue(prop)]));
  // Unlike getComputedStyle, this says `auto` or `50%` where the layout has made pixels of it.
  const asked = element.computedStyleMap?.();
  for (const prop of SIZES) layout[prop] = String(asked?.get(prop) ?? 'auto');
  if (layout.display!.endsWith('grid')) layout.columns = String(asked?.get('grid-template-columns') ?? 'auto');
  return layout;
}
