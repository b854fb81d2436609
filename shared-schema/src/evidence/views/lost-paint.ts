// Says whether a paint that has fallen away plainly shows, and how.
import { childrenOf, descendantsOf } from '../snapshot.ts';
import { ownTextOf } from '../snapshot-text.ts';
import { areaOf, ratioOf } from './boxes.ts';
import { backdropOf, distance } from './colors.ts';
import { isControl, isField, isPicture } from './elements.ts';
import type { ChangedLook } from './fallen-looks.ts';
import { valueOf } from './looks.ts';
import type { Paint, ViewedPage } from './viewed-page.ts';

/** The least differences that plainly show. Colours are in levels of 255, in the channel that differs most. */
const PLAIN = {
  /** A pale green or yellow on white. */
  background: 20,
  /** A side bar's grey on white. */
  largeBackground: 10,
  border: 20,
  /** A red or a blue against black, but not one grey against the next. */
  ink: 70,
  fontSizeRatio: 1.25,
  fontWeight: 300,
  opacity: 0.25,
};
const LARGE_SHARE_OF_SCREEN = 0.02;

type Judge = (change: ChangedLook, page: ViewedPage) => string | false;

/** Whether an element has text that takes the look from it. */
const showsInText = ({ node, look, value }: ChangedLook, page: ViewedPage): boolean =>
  descendantsOf(page.snapshot, node).some(
    (inner) => (ownTextOf(inner) || isField(inner)) && valueOf(page, inner, look.name) === value,
  );

const colorDistance = ({ node, look, value }: ChangedLook, { snapshot }: ViewedPage): number =>
  distance(look.value, value, backdropOf(snapshot, node));

const has = (page: ViewedPage, { node }: ChangedLook, name: Paint): boolean => valueOf(page, node, name) !== 'none';

const ink: Judge = (change, page) =>
  (change.value === 'none' || colorDistance(change, page) >= PLAIN.ink) && `is no longer drawn in ${change.look.value}`;

export const PAINT_JUDGES: Record<Paint, Judge> = {
  background(change, page) {
    const { node, line, look, value } = change;
    const isOverContent =
      /absolute|fixed/.test(node.layout.position ?? '') && childrenOf(page.snapshot, node).length > 0;
    if (isOverContent && value === 'none' && look.value.length === '#rrggbb'.length)
      return 'has lost its background, so what is behind it shows through';
    const isLarge = areaOf(line.box) >= areaOf(page.screen) * LARGE_SHARE_OF_SCREEN;
    const isReplaced = has(page, change, 'image') && !line.looks.some(({ name }) => name === 'image');
    return (
      !isReplaced &&
      colorDistance(change, page) >= (isLarge ? PLAIN.largeBackground : PLAIN.background) &&
      `has lost its background of ${look.value}`
    );
  },
  image(change, page) {
    const { node, line, look, value } = change;
    const gained = (name: Paint): boolean => has(page, change, name) && !line.looks.some((each) => each.name === name);
    const isReplaced =
      look.value === 'gradient'
        ? has(page, change, 'background')
        : gained('content') || childrenOf(page.snapshot, node).some(isPicture);
    return value === 'none' && !isReplaced && `has lost its background ${look.value}`;
  },
  border(change, page) {
    const { node, value } = change;
    const fill = distance(valueOf(page, node, 'background'), 'none', backdropOf(page.snapshot, node));
    const isStillSetOff =
      fill >= PLAIN.largeBackground ||
      Object.keys(node.styles).some((prop) => /^(box-shadow|outline|border)/.test(prop));
    return value === 'none' && !isStillSetOff && colorDistance(change, page) >= PLAIN.border && 'has lost its border';
  },
  radius: () => false,
  color: (change, page) =>
    colorDistance(change, page) >= PLAIN.ink &&
    showsInText(change, page) &&
    `has lost its colour: ${change.look.value} became ${change.value}`,
  'font-size': (change, page) =>
    ratioOf(Number.parseFloat(change.look.value), Number.parseFloat(change.value)) >= PLAIN.fontSizeRatio &&
    showsInText(change, page) &&
    `has lost its size of text: ${change.look.value} became ${change.value}`,
  'font-weight': (change, page) =>
    Number(change.look.value) - Number(change.value) >= PLAIN.fontWeight &&
    showsInText(change, page) &&
    'is no longer bold',
  font: (change, page) => showsInText(change, page) && `has lost its font: ${change.look.value} became ${change.value}`,
  decoration: ({ look }) => look.value.includes('line-through') && 'is no longer struck through',
  bullets: ({ node }, { snapshot }) =>
    [node, ...childrenOf(snapshot, node)].some(({ layout }) => layout.display === 'list-item') && 'now has bullets',
  opacity: ({ look, value, node }) =>
    (Number(value) || 1) - Number(look.value) >= PLAIN.opacity &&
    !(isControl(node) && !node.states.disabled) &&
    'is no longer faded',
  fill: ink,
  stroke: ink,
  content: ({ look, node }, { snapshot }) =>
    look.value === 'drawn' && childrenOf(snapshot, node).length === 0 && !ownTextOf(node) && 'has lost its icon',
};
