// Tells which styles of an element come from the app's state, and so will be the same in a replay.
import { holds, ancestry } from '../dom/tree.ts';
import { declares, matchingRules, rankRules } from '../dom/rules/cascade.ts';
import { ifHovered, interactiveRules, isHoverRule, isInteractive } from '../dom/rules/interaction.ts';
import { classesIn } from '../dom/rules/selector-text.ts';
import type { Rule } from '../dom/rules/sheets.ts';
import { nodeOf } from '../snapshot/live-snapshot.ts';
import type { Watched } from './gather.ts';
import type { Pseudo } from '@witness/shared-schema/evidence';

/** On a page with no doctype, a bare `:hover` matches only links. */
const HOVERED = ':is(:hover)';

/** What browsers draw alike with no rule from the page. Their other defaults, such as a button's grey, differ. */
const UNIVERSAL_DEFAULTS = /^(font-weight|font-style|text-decoration-line|opacity|content)$/;

const VARIABLE = /(?<=var\()--[\w-]+/g;
/** A hover is the business of one widget, which is no more than this many levels deep. */
const FARTHEST_VARIABLE = 5;
const SIDEWAYS = ['left', 'right', 'inset-inline-start', 'inset-inline-end'];
const LONGEST_TRACK_PX = 100;
const RING = /^(box-shadow|outline-style)$/;

/** A translation may be measured from text, and so differ with the font. A turn or a scale does not. */
function isSteadyTransform(element: Element, value: string, winner: Rule | undefined): boolean {
  if (value === 'none' || /^matrix\((-?[\d.]+, ){4}0, 0\)$/.test(value))
    return winner !== undefined || value === 'none';
  const declared = winner?.style.getPropertyValue('transform') ?? '%';
  return !(element as HTMLElement).style?.transform && !/%|var\(|ch|ex/.test(declared);
}

/** Whether a replay's pointer, which stays where the target was, may be on the element. */
function overlapsTarget({ gesture, before, after }: Watched, element: Element): boolean {
  const [one, other] = [gesture.target && nodeOf(before, gesture.target)?.box, nodeOf(after, element)?.box];
  if (!one || !other || gesture.isDrag) return true;
  const isApart = (start: 'x' | 'y', size: 'width' | 'height'): boolean =>
    one[start] + one[size] <= other[start] + 1 || other[start] + other[size] <= one[start] + 1;
  return !isApart('x', 'width') && !isApart('y', 'height');
}

/** Whether the person's pointer and a replay's are both on the element, or neither is. */
function isPointedAtAlike({ gesture, after }: Watched, element: Element): boolean {
  const { x = 0, y = 0, width = 0, height = 0 } = nodeOf(after, element)?.box ?? {};
  const hits = gesture.points?.map(
    (point) => point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height,
  );
  return new Set(hits).size < 2;
}

/** A place is steady if a rule gives its pixels, or if the gesture's rule measures it from a track that no text widens. */
function isSteadyPlace(watched: Watched, track: Element | null, matching: Rule[]): boolean {
  const winners = SIDEWAYS.map((prop) => rankRules(matching, prop)[0]);
  if (/^-?[\d.]+(px|r?em)$/.test(winners[0]?.style.left ?? '')) return true;
  const { width = Infinity } = (track && nodeOf(watched.after, track)?.box) ?? {};
  const isBare = track !== null && width <= LONGEST_TRACK_PX && track.textContent.trim() === '';
  return isBare && winners.some((rule) => rule && isAboutChange(rule, watched));
}

/** The hover and focus rules that set a variable in the value, on something that the element inherits it from. */
function rivalsByVariable(element: Element, pseudo: Pseudo | undefined, value: string): Rule[] {
  const variables = value.match(VARIABLE);
  if (!variables) return [];
  return ancestry(element)
    .slice(pseudo ? 0 : 1, FARTHEST_VARIABLE)
    .flatMap((outer) => interactiveRules(outer))
    .filter(({ style }) => variables.some((name) => declares(style, name)));
}

export const hasChangedClass = ({ attribution }: Watched, element: Element): boolean =>
  [...(attribution.classChanges.get(element)?.keys() ?? [])].some((name) => !/hover|focus/i.test(name));

/** Whether the rule names a class, attribute or state that the gesture changed. */
export function isAboutChange({ selector }: Rule, { attribution }: Watched): boolean {
  const toggled = [...attribution.classChanges.values()].flatMap((classes) => [...classes.keys()]);
  const changedNames = new Set([...attribution.changedAttributes, ...toggled, 'checked', 'has', 'target']);
  changedNames.delete('class');
  const attributes = Array.from(selector.matchAll(/[[:]([\w-]+)/g), ([, name = '']) => name);
  return [...classesIn(selector), ...attributes].some((name) => changedNames.has(name) && !/hover|focus/i.test(name));
}

/**
 * Makes the test of whether a style will be the same in a replay and comes from the app's state: not from the pointer
 * or the focus being on the element, from the browser's defaults, or from measured text.
 */
export function steadiness(
  watched: Watched,
  element: Element,
  pseudo: Pseudo | undefined,
  isNew: boolean,
): (prop: string, value: string) => boolean {
  const { gesture, isPointerStill } = watched;
  const matching = matchingRules(element, pseudo);
  const interactive = interactiveRules(element, pseudo);
  // A replay's pointer is on the target too, but on the same part of it only if the step says where.
  const target =
    gesture.kind === 'pointer' && isPointerStill && gesture.target?.matches(HOVERED) ? gesture.target : undefined;
  const isAtPointer =
    target !== undefined && (holds(element, target) || (holds(target, element) && isPointedAtAlike(watched, element)));
  const isAway = gesture.kind === 'pointer' && !element.matches(HOVERED) && !overlapsTarget(watched, element);
  const isControl = element.matches('button, input, select, textarea, a, mark, dialog, hr, fieldset');

  return (prop, value) => {
    const ranked = rankRules(matching, prop);
    const [winner] = ranked;
    const inline = pseudo ? undefined : (element as HTMLElement).style;
    const isInline = inline !== undefined && declares(inline, prop);
    if (prop === 'transform' && !isSteadyTransform(element, value, winner)) return false;
    if (prop === 'translate' && (isInline || /ch|ex/.test(winner?.style.translate ?? ''))) return false;
    if (prop === 'left' && (isInline || !isSteadyPlace(watched, pseudo ? element : element.parentElement, matching)))
      return false;
    if (!winner && !isInline && isControl && !UNIVERSAL_DEFAULTS.test(prop)) return false;
    // That a new <b> is bold is the browser's doing, except in an editor, where the tag is the point.
    if (!winner && !isInline && isNew && prop.startsWith('font-') && !(element as HTMLElement).isContentEditable)
      return false;
    if (isInline) return true;
    // The page is read as the next gesture's press begins.
    if (winner && /(?<!:not\():active\b/.test(winner.selector)) return false;

    const variables = winner?.style.cssText.match(VARIABLE) ?? [];
    const rivals = interactive.filter(({ style }) => [prop, ...variables].some((name) => declares(style, name)));
    if (winner) rivals.push(...rivalsByVariable(element, pseudo, winner.style.getPropertyValue(prop)));
    if (rivals.length === 0) return true;
    const isByState = isNew
      ? winner !== undefined && !isInteractive(winner)
      : ranked.some((rule) => isAboutChange(rule, watched)) || (isAway && hasChangedClass(watched, element));
    if (!winner || !isByState) return false;
    // A focus ring is no part of the state, and Safari gives a clicked button no focus.
    if (isInteractive(winner) && !isHoverRule(winner) && RING.test(prop)) return false;
    if (isInteractive(winner)) return (isAtPointer || !isHoverRule(winner)) && isAboutChange(winner, watched);
    // The pointer may be on it in a replay, which does no harm where the state's rule wins even then.
    const isUnrivalled = (): boolean =>
      rivals.every(({ style }) => declares(style, prop)) &&
      rankRules(matchingRules(element, pseudo, ifHovered), prop)[0] === winner;
    const isOutOfReach = isAway && rivals.every((rule) => !isHoverRule(rule) || /:hover[^ >+~]*$/.test(rule.selector));
    return isAtPointer || isOutOfReach || isUnrivalled();
  };
}
