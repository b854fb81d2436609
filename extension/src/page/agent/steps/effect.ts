import { finiteAnimations } from '../../activity/animations.ts';
import { canvasFingerprint } from '../../dom/canvas.ts';
import { checkedOf, valueOf } from '../../dom/state.ts';
import { digest } from '../../dom/style.ts';
import { visibleText } from '../../dom/text.ts';
import { isElement, isTag, isText, ancestry, renderedChildren } from '../../dom/tree.ts';
import { hasVisibleBox, visibilityWithin, type Visibility, visibilityOf, unreadable } from '../../dom/visibility.ts';
import { matchingRules, rankRules } from '../../dom/rules/cascade.ts';
import { isInteractive } from '../../dom/rules/interaction.ts';
import { nextFrame, now, pause } from '../clock.ts';
import { type StateMatches, stateMatches } from './state-rules.ts';

import type { Watch } from '../page-state.ts';

const PROPS = `color background-color background-image border-top-color border-bottom-color border-left-color
  border-top-width border-bottom-width border-left-width box-shadow opacity filter transform translate rotate scale
  font-size font-weight font-style font-family text-align text-decoration-line text-transform fill stroke content`.split(
  /\s+/,
);
const FOLLOWS_COLOR = /^(color|border-.*-color|fill|stroke)$/;
const ONLY_PAINTS = /color|^background|shadow|^outline|^opacity|^cursor|^text-decoration|^transition|^fill|^stroke/;

/** How one element, or one of its pseudo-elements, looks. */
interface Look {
  element: Element;
  content: string;
  box: string;
  styles: string[];
}

interface Snapshot {
  at: number;
  looks: Look[];
  states: StateMatches;
}

function contentOf(element: Element, visibility: Visibility): string {
  const text = unreadable(element, visibility)
    ? []
    : [...renderedChildren(element)].filter(isText).map(({ data }) => data);
  const picture = isTag(element, 'canvas') ? canvasFingerprint(element) : element.getAttribute('src');
  return [text.join('').trim(), valueOf(element), checkedOf(element), picture, element.getAttribute('d')].join('|');
}

function looksIn(root: Element, isIgnored: (element: Element) => boolean): Look[] {
  const looks: Look[] = [];
  const origin = root.getBoundingClientRect();
  const read = (style: CSSStyleDeclaration): string[] => PROPS.map((prop) => style.getPropertyValue(prop));
  const visit = (element: Element, visibility: Visibility): void => {
    if (visibility.hiddenWithContent) return;
    if (!visibility.hiddenItself && !isIgnored(element)) {
      const { x, y, width, height } = visibility.rect;
      const isPinned = ancestry(element).some((outer) => /fixed|sticky/.test(getComputedStyle(outer).position));
      const box = [width, height, ...(isPinned ? [] : [x - origin.x, y - origin.y])].map(Math.round).join();
      const content = contentOf(element, visibility);
      if (hasVisibleBox(element, visibility) || content !== '||||') {
        looks.push({ element, content, box, styles: read(visibility.style) });
      }
      for (const pseudo of ['::before', '::after']) {
        const style = getComputedStyle(element, pseudo);
        if (style.content !== 'none') looks.push({ element, content: pseudo, box: '', styles: read(style) });
      }
    }
    for (const child of renderedChildren(element))
      if (isElement(child)) visit(child, visibilityWithin(child, visibility.inside));
  };
  visit(root, visibilityOf(root));
  return looks;
}

/** The properties of each element that moved only because the pointer or the focus did. */
function excusedProps(before: StateMatches, after: StateMatches): Map<Element, string[]> {
  const excused = new Map<Element, string[]>();
  for (const [rule, matching] of after) {
    const { style, pseudo } = rule;
    const matched = before.get(rule) ?? [];
    const excuse = (element: Element, props: string[]): void =>
      void excused.set(element, [...(excused.get(element) ?? []), ...props]);
    // A rule that came to apply and lost to a plain one explains nothing.
    const mayHaveWon = (element: Element, prop: string): boolean =>
      isInteractive(rankRules(matchingRules(element, pseudo), prop)[0] ?? rule);
    for (const element of matched) if (!matching.includes(element)) excuse(element, [...style]);
    for (const element of matching.filter((one) => !matched.includes(one))) {
      excuse(element, [...style].filter(mayHaveWon.bind(null, element)));
    }
  }
  return excused;
}

function differs(before: Look[], after: Look[], excused: Map<Element, string[]>, mindsBoxes: boolean): boolean {
  if (before.length !== after.length) return true;
  return after.some(({ element, content, box, styles }, index) => {
    const earlier = before[index]!;
    if (content !== earlier.content || (mindsBoxes && box !== earlier.box)) return true;
    return PROPS.some((prop, at) => {
      if (styles[at] === earlier.styles[at]) return false;
      const explains = (name: string): boolean =>
        name === prop || name.startsWith('--') || (name === 'color' && FOLLOWS_COLOR.test(prop));
      return !ancestry(element).some((outer) => excused.get(outer)?.some(explains));
    });
  });
}

/** Compares an element's look before and after a gesture, leaving out what moves by itself. */
export function effectOperations(watch: Watch) {
  const snapshots = new Map<number, Snapshot>();
  const gist = (element: Element): string => digest(visibleText(element));

  function ignoring(since: number): { isIgnored(element: Element): boolean; isSettled(): boolean } {
    const spinning = document
      .getAnimations()
      .filter(({ effect, startTime }) => effect?.getComputedTiming().endTime === Infinity && Number(startTime) < since)
      .map(({ effect }) => (effect as KeyframeEffect).target);
    let isSettled = true;
    const isIgnored = (element: Element): boolean => {
      const inTicker = ancestry(element).some(
        (outer) => watch.isSelfUpdating(outer, since) && !outer.matches('html, body'),
      );
      if (inTicker || spinning.includes(element)) isSettled = false;
      return inTicker || spinning.includes(element);
    };
    return { isIgnored, isSettled: () => isSettled };
  }

  return {
    /** Returns a digest of the text, by which a later document can be compared. */
    async rememberLook(element: Element, step: number): Promise<string> {
      await pause(watch.firstTicksIn()).then(nextFrame);
      const at = now();
      snapshots.set(step, { at, looks: looksIn(element, ignoring(at).isIgnored), states: stateMatches() });
      return gist(element);
    },
    lookChanged(element: Element, asked: { step: number; gist: string; countsHover: boolean }): boolean {
      const before = snapshots.get(asked.step);
      if (!before) return gist(element) !== asked.gist;
      // Halfway through a transition, a look that is on its way back would pass for a change.
      if (finiteAnimations().some((animation) => 'transitionProperty' in animation)) return false;
      const { isIgnored, isSettled } = ignoring(before.at);
      const looks = looksIn(element, isIgnored);
      const excused = asked.countsHover ? new Map<Element, string[]>() : excusedProps(before.states, stateMatches());
      const mindsBoxes = isSettled() && [...excused.values()].flat().every((prop) => ONLY_PAINTS.test(prop));
      return differs(before.looks, looks, excused, mindsBoxes);
    },
  };
}
