import { normalizeValue, readStyle } from '../dom/style.ts';
import { matchingRules, rankRules } from '../dom/rules/cascade.ts';
import { interactiveRules } from '../dom/rules/interaction.ts';
import type { Pair } from './changes.ts';
import { SHAPING, SIZES } from '../snapshot/layout.ts';
import type { Candidate, Scene } from './scene.ts';
import { isAboutChange } from './steady-styles.ts';

const MOST_LAYOUTS = 2;
const MOST_EXAMINED = 8;
const FINEST_SHARE = 12;

/** Two thirds is a count of something; 49.7% is where a pointer happened to be. */
function isRoundShare(percent: number): boolean {
  const parts = [100, ...Array.from({ length: FINEST_SHARE }, (_, at) => at + 1)];
  return parts.some((count) => Math.abs((percent * count) / 100 - Math.round((percent * count) / 100)) < 0.001);
}

/** Pixels that a script sets were usually measured, from text or from the pointer. */
function isSteadySize({ element }: Pair, prop: string, value: string): boolean {
  if (/^[\d.]+%$/.test(value)) return isRoundShare(Number.parseFloat(value));
  const declared = rankRules(matchingRules(element), prop)[0]?.style.getPropertyValue(prop) ?? '';
  const isInline = Boolean((element as HTMLElement).style.getPropertyValue(prop));
  return !isInline && /^[\d.]+(px|r?em)$/.test(declared) && readStyle(element, prop) === value;
}

/** A browser's own font has another name elsewhere, and so has a radius without end. */
function isShapedByChange(scene: Scene, { element }: Pair, prop: string, value: string): boolean {
  if ((element as HTMLElement).style.getPropertyValue(prop)) return !/px/.test(value);
  const [winner] = rankRules(matchingRules(element), prop);
  return winner !== undefined && !/e\+/.test(value) && (isAboutChange(winner, scene) || scene.hasChangedClass(element));
}

function changedProps({ changes }: Scene, { before, after }: Pair): string[] {
  const outer = after.parent && changes.pairs.get(after.parent);
  const differs = (pair: Pick<Pair, 'before' | 'after'>, prop: string): boolean =>
    pair.before.layout[prop] !== pair.after.layout[prop];
  // Text properties are handed down, and a flex container makes blocks of its children.
  const follows = (prop: string): boolean =>
    (/^(text-|display|font-|line-|letter-)/.test(prop) && outer !== undefined && differs(outer, prop)) ||
    (/^(line-|letter-)/.test(prop) && before.styles['font-size'] !== after.styles['font-size']);
  return Object.keys(after.layout).filter(
    (prop) => prop !== 'columns' && differs({ before, after }, prop) && !follows(prop),
  );
}

/** A meter that was empty had no size, so it seems new. */
function metersFromNothing({ changes, after }: Scene): Pair[] {
  return changes.appeared.flatMap((element) => {
    const look = after.looks.get(element)!;
    const prop = SIZES.find((size) => (element as HTMLElement).style?.getPropertyValue(size).endsWith('%'));
    if (!prop || element.childElementCount > 0 || element.textContent.trim() !== '') return [];
    return { element, was: element, before: { ...look, layout: { ...look.layout, [prop]: '0%' } }, after: look };
  });
}

/** A list that became a grid, a sidebar that collapsed, a meter that filled. */
export function layoutChecks(scene: Scene): Candidate[] {
  const { changes, after, selectors } = scene;
  return [...changes.pairs.values(), ...metersFromNothing(scene)]
    .map((pair) => ({ pair, props: changedProps(scene, pair) }))
    .filter(({ pair: { element }, props }) => props.length > 0 && !after.unfinished.has(element))
    .slice(0, MOST_EXAMINED)
    .flatMap(({ pair, props }) => {
      const { element } = pair;
      if (scene.isIncidental(element) || !selectors.isStable(element)) return [];
      const rivals = interactiveRules(element);
      const values = props.map((prop) => [prop, normalizeValue(pair.after.layout[prop]!)] as const);
      const steady = values.filter(
        ([prop, value]) =>
          rankRules(rivals, prop).length === 0 &&
          (!SIZES.includes(prop) || isSteadySize(pair, prop, value)) &&
          (!SHAPING.includes(prop) || isShapedByChange(scene, pair, prop, value)),
      );
      if (steady.length === 0) return [];
      const step = {
        action: 'expect_style' as const,
        ...selectors.target(element),
        styles: Object.fromEntries(steady),
      };
      return {
        step,
        subject: element,
        before: Object.fromEntries(steady.map(([prop]) => [prop, pair.before.layout[prop]!])),
      };
    })
    .slice(0, MOST_LAYOUTS)
    .map((candidate, at) => ({ ...candidate, worth: 5 - at }));
}
