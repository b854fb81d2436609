// An outline, and the text in which a spec keeps it: the screen's size, then one element a line, indented by depth.
//   a#home.brand role=link 'Home' optional @2,1.5 10x4 | .brand { color: #0066cc; float: left }
import type { Box, NodeId } from '../snapshot.ts';
import { groupBy } from './group-by.ts';
import { isLookName, type LookName } from './viewed-page.ts';

/** One thing that the app's author gave an element. */
export interface Look {
  name: LookName;
  value: string;
  /** The selector of the rule that gives it. Empty where that can't be read, as in another origin's sheet. */
  rule: string;
}

/**
 * - `optional`: it may be absent, as a toast may.
 * - `repeated`: it stands for the items of a list, which run `across` or `down` if there were several.
 * - `hidden`: it was there, and could not be seen.
 * - `abridged`: what it holds is in an earlier view.
 */
const FLAGS = ['optional', 'repeated', 'across', 'down', 'hidden', 'abridged'] as const;
export type Flag = (typeof FLAGS)[number];

export interface Line {
  tag: string;
  id?: string;
  classes: string[];
  role?: string;
  /** `*` stands for words that may be others next time. */
  words?: string;
  flags: Flag[];
  /** From the screen's corner. It is kept to half a percent of the screen: enough to tell sides and to draw it. */
  box: Box;
  looks: Look[];
  children: Line[];
  /** The element that it was made from. It is not stored. */
  node?: NodeId;
}

export interface Outline {
  screen: Pick<Box, 'width' | 'height'>;
  root: Line;
}

const UNKNOWN_RULE = '?';
const SCREEN = /^screen ([1-9]\d{0,4})x([1-9]\d{0,4})$/;
const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`;
const ELEMENT = new RegExp(
  String.raw`^( *)([^\s#.]+)(?:#([^\s.]+))?((?:\.[^\s.]+)*)(?: role=(\S+))?(?: '(.*)')?((?: (?:${FLAGS.join('|')}))*)(?: @${NUMBER},${NUMBER} ${NUMBER}x${NUMBER})?$`,
);
/** Far more than the recorder writes. Matching takes time that grows with the square of an element's children. */
const MOST_LINES = 1000;

/** The line and all below it, in the page's order. */
export const linesOf = (line: Line): Line[] => [line, ...line.children.flatMap(linesOf)];

/** Its tag, id and classes, as a selector has them. */
export const tagOf = ({ tag, id, classes }: Pick<Line, 'tag' | 'id' | 'classes'>): string =>
  [tag + (id ? `#${id}` : ''), ...classes].join('.');

function formatBox({ x, y, width, height }: Box, screen: Outline['screen']): string {
  const percent = (length: number, whole: number): number => Math.round((length / whole) * 200) / 2;
  const [left, top] = [percent(x, screen.width), percent(y, screen.height)];
  return `@${left},${top} ${percent(x + width, screen.width) - left}x${percent(y + height, screen.height) - top}`;
}

export function formatOutline({ screen, root }: Outline): string[] {
  function format(line: Line, indent: string): string[] {
    const { role, words, flags, box, looks, children } = line;
    const place = !flags.includes('hidden') && formatBox(box, screen);
    const element = [tagOf(line), role && `role=${role}`, words && `'${words}'`, ...flags, place].filter(Boolean);
    const rules = [...groupBy(looks, ({ rule }) => rule || UNKNOWN_RULE)].map(
      ([rule, given]) => `${rule} { ${given.map(({ name, value }) => `${name}: ${value}`).join('; ')} }`,
    );
    const own = indent + [element.join(' '), ...rules].join(' | ');
    return [own, ...children.flatMap((child) => format(child, `${indent} `))];
  }
  return [`screen ${screen.width}x${screen.height}`, ...format(root, '')];
}

/** A line of an outline's text that can't be read. */
export class OutlineError extends Error {
  readonly index: number;

  constructor(index: number, message: string) {
    super(message);
    this.index = index;
  }
}

function parseLooks(written: string, index: number): Look[] {
  const opening = written.lastIndexOf(' { ');
  if (opening < 1 || !written.endsWith(' }')) throw new OutlineError(index, 'has a rule without its { }');
  const rule = written.slice(0, opening);
  return written
    .slice(opening + 3, -2)
    .split('; ')
    .map((declaration) => {
      const [name = '', value] = declaration.split(': ');
      if (!isLookName(name) || !value) throw new OutlineError(index, 'has a look that Witness does not know');
      return { name, value, rule: rule === UNKNOWN_RULE ? '' : rule };
    });
}

/** Throws an `OutlineError`. */
export function parseOutline(text: string[]): Outline {
  const [, width = 0, height = 0] = SCREEN.exec(text[0] ?? '')?.map(Number) ?? [];
  if (!width) throw new OutlineError(0, 'must be the size of the screen, such as "screen 1280x800"');
  if (text.length > MOST_LINES) throw new OutlineError(MOST_LINES, `is past the limit of ${MOST_LINES} lines`);
  // A line whose parent was deleted by hand goes to the nearest line above that is indented less.
  const open: { indent: number; line: Line }[] = [];
  for (let index = 1; index < text.length; index++) {
    const [element = '', ...rules] = text[index]!.split(' | ');
    const [, spaces = '', tag, id, classes = '', role, words, flags = '', ...numbers] = ELEMENT.exec(element) ?? [];
    if (!tag) throw new OutlineError(index, 'is not an element');
    const [x, y, across, down] = numbers.map((part, at) => (Number(part ?? 0) * (at % 2 ? height : width)) / 100);
    const line: Line = {
      tag,
      id,
      classes: classes.split('.').slice(1),
      role,
      words,
      flags: flags.split(' ').slice(1) as Flag[],
      box: { x: x!, y: y!, width: across!, height: down! },
      looks: rules.flatMap((rule) => parseLooks(rule, index)),
      children: [],
    };
    while (open.length > 1 && open.at(-1)!.indent >= spaces.length) open.pop();
    open.at(-1)?.line.children.push(line);
    open.push({ indent: spaces.length, line });
  }
  if (!open[0]) throw new OutlineError(0, 'has no element after it');
  return { screen: { width, height }, root: open[0].line };
}

/** The text with `mask` applied to all that came from the page. What it changes is left out. */
export function maskOutline(text: string[], mask: (text: string) => string): string[] {
  const isClean = (part: string): boolean => mask(part) === part;
  const outline = parseOutline(text);
  for (const line of linesOf(outline.root)) {
    if (line.id && !isClean(line.id)) line.id = undefined;
    if (line.words && !isClean(line.words)) line.words = '*';
    line.classes = line.classes.filter(isClean);
    line.looks = line.looks.filter(({ rule, value }) => isClean(rule) && isClean(value));
  }
  return formatOutline(outline);
}
