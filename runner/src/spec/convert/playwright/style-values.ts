// Rewrites CSS values in the form that a browser computes, for `toHaveCSS`.
import { formatRgb, parse } from 'culori';

/** Values that a browser would write another way, which Playwright's comparison of text doesn't allow for. */
const NOT_AS_COMPUTED = [
  /\d(?!(px|s|deg|fr|d)\b)[a-z%]/i,
  /#[\da-f]{3}|'|,\S|\s\s/i,
  /(?<![\w-])(?!(rgba?|matrix(3d)?|[a-z-]+-gradient|cubic-bezier|blur)\()[\w-]+\(/i,
  /\.\d{3}|(?<!\d)\.\d|\.\d*0(?!\d)/,
  /\b(currentcolor|inherit|initial|unset|revert)\b/i,
];
const SHORTHAND = /^(background|border(-(top|right|bottom|left))?|font|outline|text-decoration|flex|transition)$/;
/** The browser leaves out the sides that repeat. */
const BY_SIDES = /^(margin|padding|inset|gap|border-(radius|width|style|color))$/;
const COMPUTED_SHADOW = /^(none|(rgba?\([^)]*\)( \S+px){3,4}( inset)?(, |$))+)$/;
const WEIGHTS: Record<string, string> = { normal: '400', bold: '700' };
const ZERO = /^0(px|s|deg|%)?$/;

function isDoubtful(prop: string, value: string): boolean {
  const unquoted = value.replace(/"[^"]*"/g, '""');
  const words = unquoted.replace(/\([^)]*\)/g, '').split(' ');
  return (
    SHORTHAND.test(prop) ||
    NOT_AS_COMPUTED.some((form) => form.test(unquoted)) ||
    (words.length > 1 && (words.includes('0') || (BY_SIDES.test(prop) && new Set(words).size < words.length))) ||
    unquoted.split(/[\s,()]+/).some((word) => /^[a-z]+$/i.test(word) && parse(word) !== undefined) ||
    (prop.endsWith('-shadow') && !COMPUTED_SHADOW.test(value)) ||
    (prop === 'line-height' && /^[\d.]+$/.test(value)) ||
    // The browser quotes a family's name only where it must.
    (prop === 'font-family' ? /"[\w-]+"|\w \w/.test(value.replace(/"[^",]* [^"]*"/g, '')) : /[A-Z]/.test(unquoted))
  );
}

/** What to expect of a computed style, and whether the browser may write the same value otherwise. */
export function asComputed(prop: string, value: string): { computed: string | RegExp; isDoubtful?: boolean } {
  const color = /(^|-)(color|fill|stroke)$/.test(prop) && !prop.startsWith('--') ? formatRgb(value) : undefined;
  if (color) return { computed: color };
  // Only the browser knows which unit a property's zero has.
  if (value === '0' && !SHORTHAND.test(prop)) return { computed: ZERO };
  if (prop === 'font-weight' && Object.hasOwn(WEIGHTS, value)) return { computed: WEIGHTS[value]! };
  return { computed: value, isDoubtful: isDoubtful(prop, value) };
}
