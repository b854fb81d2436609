import type { Look, Snapshot } from '../../snapshot/scan.ts';
import { PSEUDO_ELEMENTS, type Pseudo } from '../../snapshot/styles.ts';
import { ownTextOf } from '../../checks/texts.ts';
import { type Circumstances, generalize } from '../../checks/volatile.ts';
import { isTag } from '../../dom/tree.ts';
import { matchingRules, rankRules, ruleMatches } from '../../dom/rules/cascade.ts';
import { interactiveRules, isInteractive } from '../../dom/rules/interaction.ts';

/** What a person perceives of one element, in a form that can be compared between runs. */
export interface Seen {
  parent?: string;
  /** By `text`, a state such as `value`, or a style such as `style color` and `style::before content`. */
  facts: Record<string, string>;
  /** Facts that show only where the pointer or the focus is, or are in motion. */
  unsure?: string[];
  /** Left, top, width and height, whatever is scrolled. */
  box?: number[];
  /** How far down the page it stands, if it is off screen. */
  depth?: number;
  isUnread?: true;
}

/** A frame's elements by their paths. */
export type Sight = Record<string, Seen>;

export interface Viewpoint {
  typed: string[];
  /** The gesture was a hover or a Tab, so the looks that it brings are its effect. */
  countsEngagement: boolean;
}

const NEEDS_INK = /^(color|font-)/;
const HANDED_DOWN = /^style (color|font-|fill|stroke)/;
/** A screen reader tells of these, and the eye does not. */
const UNSEEN_STATE = /^aria-(?!valuenow)/;

export const circumstancesOf = (typed: string[]): Circumstances => ({
  now: new Date(),
  locale: navigator.language,
  host: location.host,
  typed,
});

/** Where layout puts an element on the page, whatever is scrolled, and whichever of its ancestors are positioned. */
function offsetOf(element: HTMLElement): [x: number, y: number] {
  const outer = element.offsetParent as HTMLElement | null;
  const [x, y] = outer ? offsetOf(outer) : [0, 0];
  return [
    x + (outer?.clientLeft ?? 0) + (element.offsetLeft ?? 0),
    y + (outer?.clientTop ?? 0) + (element.offsetTop ?? 0),
  ];
}

/** From its parent's corner, so that what moves along with its parent has not moved. */
function boxOf(element: Element, { box, parent }: Look, outer: Look | undefined): number[] {
  if (!(element instanceof HTMLElement)) {
    return [box.x - (outer?.box.x ?? 0), box.y - (outer?.box.y ?? 0), box.width, box.height].map(Math.round);
  }
  const [[x, y], [outerX, outerY]] = [offsetOf(element), parent ? offsetOf(parent as HTMLElement) : [0, 0]];
  return [x - outerX, y - outerY, element.offsetWidth, element.offsetHeight];
}

/** The properties that a hover or focus rule sets just now. */
function engagedProps(element: Element, pseudo?: Pseudo): string[] {
  const active = interactiveRules(element, pseudo).filter((rule) => ruleMatches(element, rule));
  if (active.length === 0) return [];
  const matching = matchingRules(element, pseudo);
  const props = new Set(active.flatMap(({ style }) => [...style]));
  return [...props].filter((prop) => rankRules(matching, prop).slice(0, 1).some(isInteractive));
}

function factsOf(snapshot: Snapshot, element: Element, look: Look, steady: (text: string) => string): Seen['facts'] {
  const facts: Seen['facts'] = {};
  const text = ownTextOf(snapshot, element);
  if (text) facts.text = steady(text);
  for (const [name, value] of Object.entries(look.states)) {
    if (UNSEEN_STATE.test(name) || value.startsWith('blob:')) continue;
    const isMasked = name === 'value' && isTag(element, 'input') && element.type === 'password';
    facts[name] = isMasked ? value && '*' : name === 'canvas' ? value : steady(value);
  }
  if (element === snapshot.focused && element.matches(':read-write')) facts.focused = 'true';
  for (const pseudo of [undefined, ...PSEUDO_ELEMENTS]) {
    const styles = (pseudo ? look.pseudo[pseudo] : look.styles) ?? {};
    const hasInk = pseudo ? styles.content !== '""' : text !== '' || 'value' in look.states;
    for (const [prop, value] of Object.entries(styles)) {
      if (hasInk || !NEEDS_INK.test(prop)) facts[`style${pseudo ?? ''} ${prop}`] = value;
    }
  }
  return facts;
}

export function sightFrom(snapshot: Snapshot, pathOf: (element: Element) => string, viewpoint: Viewpoint): Sight {
  const circumstances = circumstancesOf(viewpoint.typed);
  const steady = (text: string): string => generalize(text, circumstances);
  const moving = new Set(
    [document, ...snapshot.shadowRoots]
      .flatMap((root) => root.getAnimations())
      .flatMap(({ playState, effect }) => (playState === 'running' ? [(effect as KeyframeEffect | null)?.target] : [])),
  );
  const sight: Sight = {};
  // Children come before their parents in a snapshot.
  for (const [element, look] of [...snapshot.looks].toReversed()) {
    const parent = look.parent && pathOf(look.parent);
    if (look.isUnread) {
      sight[pathOf(element)] = { parent, facts: {}, isUnread: true };
      continue;
    }
    const facts = factsOf(snapshot, element, look, steady);
    const unsure = (sight[parent ?? '']?.unsure ?? []).filter((fact) => HANDED_DOWN.test(fact));
    if (moving.has(element)) unsure.push('style');
    if (!viewpoint.countsEngagement && element.matches(':is(:hover), :focus-within, :focus + *')) {
      for (const pseudo of [undefined, ...PSEUDO_ELEMENTS]) {
        unsure.push(...engagedProps(element, pseudo).map((prop) => `style${pseudo ?? ''} ${prop}`));
      }
    }
    for (const fact of unsure.filter((each) => HANDED_DOWN.test(each))) {
      unsure.push(...PSEUDO_ELEMENTS.map((pseudo) => fact.replace(' ', `${pseudo} `)));
    }
    const box = moving.has(element) ? undefined : boxOf(element, look, look.parent && snapshot.looks.get(look.parent));
    sight[pathOf(element)] = {
      parent,
      facts,
      box,
      depth: look.isOnScreen ? undefined : look.box.y,
      ...(unsure.length > 0 && { unsure }),
    };
  }
  const root = sight[pathOf(document.documentElement)];
  if (root && window === window.top) {
    Object.assign(root.facts, {
      url: steady(location.href.replace(location.origin, '').replace(/#$/, '')),
      title: steady(document.title),
    });
  }
  return sight;
}
