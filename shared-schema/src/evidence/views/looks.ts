// Reads the looks that an app's author gave an element, as opposed to those that it inherits or has by default.
import { childrenOf, nodeIn, type SnapshotNode } from '../snapshot.ts';
import { backdropOf, distance, toHex } from './colors.ts';
import { isPicture } from './elements.ts';
import type { Look } from './outline.ts';
import { INLINE_STYLE, isPaint, LAYOUTS, type LookName, type Paint, PAINTS, type ViewedPage } from './viewed-page.ts';

/** Browsers paint these themselves, each in its own way. */
const PAINTED_BY_BROWSER = /^(button|input|select|textarea|fieldset|hr|dialog|mark|iframe|table|td|th|meter|progress)$/;
/** Stands for a value that holds a variable or a sum, or is too long to read. */
const COMPUTED = '…';
const PLAIN_VALUE = /^[\w%. /-]{1,24}$/;
/** Less space than this at an element's side doesn't plainly show when it is lost. */
const LEAST_SPACE_PX = { margin: 24, padding: 12 };
/** A smaller element has no room to align its text in, and too little content to scroll. */
const LEAST_ROOM_PX = 120;
const REM_PX = 16;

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
  decoration: ({ styles }) => (styles['text-decoration-line']?.includes('line-through') ? 'line-through' : ''),
  bullets: (node, page) =>
    /^(ul|ol|li)$/.test(node.tag) && page.styleOf(node, 'list-style-type') === 'none' ? 'off' : '',
  opacity: ({ styles }) => styles.opacity && Number(styles.opacity).toFixed(1),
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

/** Whether a layout does enough that its loss could plainly show. Without this, most of an outline would be resets. */
function isTellingLayout({ snapshot }: ViewedPage, node: SnapshotNode, { name, value }: Look): boolean {
  const length = Math.abs(Number.parseFloat(value)) * (value.endsWith('em') ? REM_PX : 1);
  const holdsPositioned = (outer: SnapshotNode, depth: number): boolean =>
    childrenOf(snapshot, outer).some(
      (inner) => inner.layout.position === 'absolute' || (depth > 1 && holdsPositioned(inner, depth - 1)),
    );
  switch (name) {
    case 'margin':
    case 'padding':
      return !(length < LEAST_SPACE_PX[name]) || value.endsWith('%') || /^(ul|ol|body)$/.test(node.tag);
    case 'align':
      return /center|right|end/.test(value) && node.box.width >= LEAST_ROOM_PX;
    case 'overflow':
      return node.box.height >= LEAST_ROOM_PX;
    case 'position':
      return value !== 'relative' || holdsPositioned(node, 3);
    case 'max-width':
      return value !== '100%' || isPicture(node);
    default:
      return name !== 'visibility' && !/^(auto|none|normal|inherit|initial|unset)$/.test(value);
  }
}

function isAuthored(page: ViewedPage, node: SnapshotNode, look: Look): boolean {
  const { name, value, rule } = look;
  // Scripts measure the page and write the result in the style attribute.
  if (!isPaint(name)) return rule !== '' && rule !== INLINE_STYLE && isTellingLayout(page, node, look);
  if (value === 'none' || (rule === '' && (isInherited(name) || PAINTED_BY_BROWSER.test(node.tag)))) return false;
  if (name === 'radius') return valueOf(page, node, 'background') !== 'none' || borderOf(node) !== 'none';
  if (name === 'background') {
    const isOverOthers = /absolute|fixed|sticky/.test(node.layout.position ?? '') || PAINTED_BY_BROWSER.test(node.tag);
    return isOverOthers || distance(value, 'none', backdropOf(page.snapshot, node)) > 0;
  }
  const parent = nodeIn(page.snapshot, node.parent);
  // A link inherits no colour unless it is told to.
  return (
    !isInherited(name) || !parent || valueOf(page, parent, name) !== value || (name === 'color' && node.tag === 'a')
  );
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
