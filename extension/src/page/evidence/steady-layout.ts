// Tells which layout properties of an element will be the same in a replay, with any font.
import type { Styles } from '@witness/shared-schema/evidence';
import { matchingRules, rankRules } from '../dom/rules/cascade.ts';
import { interactiveRules } from '../dom/rules/interaction.ts';
import { normalizeValue, readStyle } from '../dom/style.ts';
import { SHAPING, SIZES } from '../snapshot/layout.ts';
import type { Watched } from './gather.ts';
import { hasChangedClass, isAboutChange } from './steady-styles.ts';

const FINEST_SHARE = 12;

/** Two thirds is a count of something; 49.7% is where a pointer happened to be. */
function isRoundShare(percent: number): boolean {
  const parts = [100, ...Array.from({ length: FINEST_SHARE }, (_, at) => at + 1)];
  return parts.some((count) => Math.abs((percent * count) / 100 - Math.round((percent * count) / 100)) < 0.001);
}

const isInline = (element: Element, prop: string): boolean =>
  Boolean((element as HTMLElement).style.getPropertyValue(prop));

/** Pixels that a script sets were usually measured, from text or from the pointer. */
function isSteadySize(element: Element, prop: string, value: string): boolean {
  if (/^[\d.]+%$/.test(value)) return isRoundShare(Number.parseFloat(value));
  const declared = rankRules(matchingRules(element), prop)[0]?.style.getPropertyValue(prop) ?? '';
  return !isInline(element, prop) && /^[\d.]+(px|r?em)$/.test(declared) && readStyle(element, prop) === value;
}

/** A browser's own font has another name elsewhere, and so has a radius without end. */
function isShapedByChange(watched: Watched, element: Element, prop: string, value: string): boolean {
  if (isInline(element, prop)) return !/px/.test(value);
  const [winner] = rankRules(matchingRules(element), prop);
  return (
    winner !== undefined && !/e\+/.test(value) && (isAboutChange(winner, watched) || hasChangedClass(watched, element))
  );
}

export function steadyLayout(watched: Watched, element: Element, layout: Styles): Styles {
  const rivals = interactiveRules(element);
  const steady = Object.entries(layout)
    .map(([prop, value]) => [prop, normalizeValue(value)] as const)
    .filter(([prop]) => rankRules(rivals, prop).length === 0)
    .filter(([prop, value]) => !SIZES.includes(prop) || isSteadySize(element, prop, value))
    .filter(([prop, value]) => !SHAPING.includes(prop) || isShapedByChange(watched, element, prop, value));
  return Object.fromEntries(steady);
}
