// Reads the looks that an app's author gave an element, as opposed to those that it inherits or has by default.
import { nodeIn, type SnapshotNode } from '../snapshot.ts';
import { toHex } from './colors.ts';
import type { Look } from './outline.ts';
import { INLINE_STYLE, isPaint, LAYOUTS, type LookName, type Paint, PAINTS, type ViewedPage } from './viewed-page.ts';

/** Browsers paint these themselves, each in its own way. */
const PAINTED_BY_BROWSER = /^(button|input|select|textarea|fieldset|hr|dialog|mark|iframe|table|td|th|meter|progress)$/;
/** Stands for a value that holds a variable or a sum, or is too long to read. */
const COMPUTED = '…';
const PLAIN_VALUE = /^[\w%. /-]{1,24}$/;
/** A rule that names no class or id and sets one of these is a reset, which every element has. */
const NEUTRAL = /^(0|0px|auto|none|normal|static|visible|inherit|initial|unset|block|start|left|100%)$/;

function borderOf({ styles }: SnapshotNode): string {
  const colors = ['top', 'right', 'bottom', 'left'].map((side) => toHex(styles[`border-${side}-color`]));
  const drawn = colors.filter((color) => color !== 'none');
  // One or two sides are a dividing line, which comes and goes with an item's place in its list.
  return drawn.length >= 3 ? drawn[0]! : 'none';
}

function fontOf({ layout }: SnapshotNode): string {
  const family = layout['font-family'] ?? '';
  if (/mono|courier|consolas/i.test(family)) return 'monospace';
  return /(^|, )serif|times|georgia/i.test(family) ? 'serif' : 'sans-serif';
}

function contentOf({ pseudo }: SnapshotNode): string {
  const parts = Object.values(pseudo).filter((styles) => styles !== undefined);
  const isDrawn = parts.some(
    (styles) =>
      !/^"[ .]?"$/.test(styles.content ?? '') || Object.keys(styles).some((prop) => /^b(ackground|order)/.test(prop)),
  );
  return isDrawn ? 'drawn' : parts.length > 0 ? 'empty' : 'none';
}

const pixels = (length = ''): string =>
  length.endsWith('px') ? `${Math.min(Math.round(Number.parseFloat(length)), 999)}px` : length;

const READERS: Record<Paint, (node: SnapshotNode, page: ViewedPage) => string | undefined> = {
  background: ({ styles }) => toHex(styles['background-color']),
  image: ({ styles }) =>
    styles['background-image'] && (styles['background-image'].includes('url(') ? 'picture' : 'gradient'),
  border: borderOf,
  radius: ({ layout }) => pixels(layout['border-top-left-radius']).replace(/^0px$/, ''),
  color: ({ styles }) => toHex(styles.color),
  'font-size': ({ styles }) => pixels(styles['font-size']),
  'font-weight': ({ styles }) => styles['font-weight'],
  font: fontOf,
  decoration: ({ styles }) => styles['text-decoration-line'],
  bullets: (node, page) =>
    /^(ul|ol|li)$/.test(node.tag) && page.styleOf(node, 'list-style-type') === 'none' ? 'off' : '',
  opacity: ({ styles }) => styles.opacity,
  fill: ({ styles }) => toHex(styles.fill),
  stroke: ({ styles }) => toHex(styles.stroke),
  content: contentOf,
};

export const isInherited = (name: LookName): boolean => /^(color|font|fill|stroke)/.test(name);

/** What an element has of a look just now, whoever gave it. A layout's value is as the author wrote it. */
export function valueOf(page: ViewedPage, node: SnapshotNode, name: LookName): string {
  if (isPaint(name)) return READERS[name](node, page) || 'none';
  const declared = page.settersOf(node)[name]?.declared;
  if (declared === undefined) return 'none';
  if (PLAIN_VALUE.test(declared)) return declared;
  return name === 'padding' ? pixels(page.styleOf(node, 'padding-left')) : COMPUTED;
}

function isAuthored(page: ViewedPage, node: SnapshotNode, { name, value, rule }: Look): boolean {
  if (!isPaint(name)) {
    // Scripts measure the page and write the result in the style attribute.
    if (rule === '' || rule === INLINE_STYLE || name === 'visibility') return false;
    return /[.#]/.test(rule) || !NEUTRAL.test(value) || /^(html|body)$/.test(node.tag);
  }
  if (value === 'none') return false;
  if (rule === '') return /^(background|image|border)$/.test(name) && !PAINTED_BY_BROWSER.test(node.tag);
  if (name === 'radius') return valueOf(page, node, 'background') !== 'none' || borderOf(node) !== 'none';
  const parent = nodeIn(page.snapshot, node.parent);
  return !isInherited(name) || !parent || valueOf(page, parent, name) !== value || /^(a|button)$/.test(node.tag);
}

export function looksOf(page: ViewedPage, node: SnapshotNode): Look[] {
  const setters = page.settersOf(node);
  return (Object.keys({ ...PAINTS, ...LAYOUTS }) as LookName[]).flatMap((name) => {
    const setter = setters[name];
    if (setter?.isInteractive || (!setter && !/^(background|image|border)$/.test(name))) return [];
    // The text of an outline parts its rules with a bar.
    const look = {
      name,
      value: valueOf(page, node, name),
      rule: setter?.rule.includes(' | ') ? '' : (setter?.rule ?? ''),
    };
    return isAuthored(page, node, look) ? look : [];
  });
}
