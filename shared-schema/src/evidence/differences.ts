// Lists a diff fact by fact, as far as a person could notice: for `expect_effect`, and for what a mutant changed.
import { diffSnapshots, type Pair } from './diff.ts';
import { ownTextOf } from './snapshot-text.ts';
import { boxInParent, PSEUDO_ELEMENTS, type Snapshot, type SnapshotNode } from './snapshot.ts';

export interface Difference {
  /** In the earlier snapshot, except for `extra`. */
  node: SnapshotNode;
  /** One of `factsOf`; or `missing`, `extra`, `order` or `box`. */
  fact: string;
  before?: string;
  after?: string;
  /** For `box`: by how many pixels. */
  shift?: number;
}

/** Less is rounding, or a digit of another width. */
const SMALLEST_SHIFT_PX = 3;
/** Of 255 levels. */
const SMALLEST_COLOR_SHIFT = 4;
const SMALLEST_SIZE_CHANGE_PX = 0.6;
const TEXT_STYLES = /^(color|font-|text-(align|transform))/;
const ONLY_PAINTS = /color|background|shadow|outline|opacity|cursor|text-decoration|transition|fill|stroke/;
/** A screen reader tells of these, and the eye does not. */
const INVISIBLE_STATES = /^aria-(?!valuenow)/;

/** What can be seen of one element: its `text`, states such as `value`, and styles as `style color` or `style::before content`. */
export function factsOf(snapshot: Snapshot, node: SnapshotNode): Record<string, string> {
  const facts: Record<string, string> = {};
  const text = ownTextOf(node);
  if (text) facts.text = text;
  if (node.shape) facts.shape = node.shape;
  for (const [name, value] of Object.entries(node.states)) if (!INVISIBLE_STATES.test(name)) facts[name] = value;
  const takesText = node.role === 'textbox' || node.tag === 'input' || 'contenteditable' in node.attributes;
  if (node.id === snapshot.focused && takesText) facts.focused = 'true';
  const ofText = Object.entries(node.layout).filter(([prop]) => TEXT_STYLES.test(prop));
  for (const pseudo of ['', ...PSEUDO_ELEMENTS] as const) {
    const styles = pseudo ? (node.pseudo[pseudo] ?? {}) : { ...node.styles, ...Object.fromEntries(ofText) };
    const hasText = pseudo ? styles.content !== '""' : text !== '' || 'value' in node.states;
    for (const [prop, value] of Object.entries(styles)) {
      if (hasText || !TEXT_STYLES.test(prop)) facts[`style${pseudo} ${prop}`] = value;
    }
  }
  return facts;
}

/** Two colours or two sizes that nobody would tell apart. */
function isSlight(one = '', other = ''): boolean {
  const form = [/^rgba?\([^)]*\)$/, /^[\d.]+px$/].findIndex((kind) => kind.test(one) && kind.test(other));
  if (form < 0) return false;
  const [first = [], second = []] = [one, other].map((value) => [...value.match(/[\d.]+/g)!.map(Number), 1]);
  const levels = first.slice(0, 4).map((part, at) => Math.abs(part - (second[at] ?? 0)) * (at === 3 ? 255 : 1));
  return Math.max(...levels) < (form === 0 ? SMALLEST_COLOR_SHIFT : SMALLEST_SIZE_CHANGE_PX);
}

/** The styles that changed because the pointer or the focus came or went. */
function stylesOfHoverOrFocus({ before, after }: Pair): string[] {
  const [earlier, later] = [before.interactiveStyles ?? {}, after.interactiveStyles ?? {}];
  return Object.entries({ ...earlier, ...later }).flatMap(([rule, props]) =>
    rule in earlier && rule in later ? [] : props,
  );
}

function differencesOfPair(before: Snapshot, after: Snapshot, pair: Pair): Difference[] {
  const [earlier, later] = [factsOf(before, pair.before), factsOf(after, pair.after)];
  const unstable = stylesOfHoverOrFocus(pair);
  const isAnimated = pair.before.isAnimated ?? pair.after.isAnimated ?? false;
  const isExcused = (fact: string): boolean =>
    fact.startsWith('style') &&
    (isAnimated || unstable.includes(fact.replace(/^style ?/, '')) || isSlight(earlier[fact], later[fact]));
  const found: Difference[] = Object.keys({ ...earlier, ...later })
    .filter((fact) => earlier[fact] !== later[fact] && !isExcused(fact))
    .map((fact) => ({ node: pair.before, fact, before: earlier[fact], after: later[fact] }));

  const [one, other] = [boxInParent(before, pair.before), boxInParent(after, pair.after)];
  // Scrolling moves these within their parents.
  const isPinned = /fixed|sticky/.test(pair.after.layout.position ?? '') || pair.after.parent === undefined;
  const sides = isPinned ? (['width', 'height'] as const) : (['x', 'y', 'width', 'height'] as const);
  const shift = Math.round(Math.max(...sides.map((side) => Math.abs(one[side] - other[side]))));
  return shift >= SMALLEST_SHIFT_PX && !isAnimated ? [...found, { node: pair.before, fact: 'box', shift }] : found;
}

export function listDifferences(before: Snapshot, after: Snapshot): Difference[] {
  const { pairs, appeared, gone, rearranged } = diffSnapshots(before, after);
  const paired = [...pairs.values()];
  // A focus rule that changes a size may move anything on the page.
  const isLayoutStable = paired.flatMap(stylesOfHoverOrFocus).every((prop) => ONLY_PAINTS.test(prop));
  return [
    ...paired
      .flatMap((pair) => differencesOfPair(before, after, pair))
      .filter(({ fact }) => isLayoutStable || fact !== 'box'),
    ...gone.flatMap(({ node }) => (node.isUnread ? [] : { node, fact: 'missing' })),
    ...appeared.map((node) => ({ node, fact: 'extra' })),
    ...rearranged.map(({ id }) => ({ node: pairs.get(id)!.before, fact: 'order' })),
  ];
}
