import { ancestry, markupParent } from '../dom/tree.ts';
import { isShownByHover } from '../dom/rules/interaction.ts';
import type { Attribution, ElementChange } from '../attribution/attribution.ts';
import { compare } from './changes.ts';
import type { Gesture } from '../attribution/gesture.ts';
import type { Scene } from './scene.ts';
import { childrenOf, ancestryIn, type Snapshot } from './element-view.ts';
import { Texts } from './texts.ts';

const FEWEST_PLACED_ROWS = 4;

export type Setting = Pick<Scene, 'circumstances' | 'base' | 'selectors' | 'isPointerStill' | 'isSecret'>;

export interface Evidence {
  gesture: Gesture;
  before: Snapshot;
  after: Snapshot;
  attribution: Attribution;
  /** What is known to come and go apart from this gesture: toasts, and what a hover opened. */
  transient: WeakSet<Element>;
}

/** Sorts what differs between two snapshots into the gesture's effects and the rest. */
export function stage({ gesture, before, after, attribution, transient }: Evidence, setting: Setting): Scene {
  const isOwn = (touch: ElementChange): boolean =>
    /^(hover|scroll)$/.test(gesture.kind) ? touch.trigger?.kind === gesture.kind : touch.isOwn;
  function changeOf(element: Element): ElementChange | undefined {
    const touch = attribution.elementChanges.get(element);
    return touch && touch.at >= before.takenAt ? touch : undefined;
  }
  const isHoverOnly = (element: Element): boolean =>
    gesture.kind !== 'hover' && ((after.looks.get(element) ?? before.looks.get(element))?.isHoverOnly ?? false);

  function isIncidental(element: Element): boolean {
    const chain = element.isConnected ? ancestry(element) : ancestryIn(before, element);
    if (chain.some((outer) => attribution.isSelfUpdating(outer))) return true;
    if (gesture.kind !== 'hover' && attribution.hoverTimed.has(element)) return true;
    const nearest = chain.map((outer) => changeOf(outer)).find(Boolean);
    return nearest !== undefined && !isOwn(nearest);
  }

  function isUnsteady(element: Element): boolean {
    const touch = changeOf(element);
    if (attribution.isSelfUpdating(element) || element.matches('[datetime]')) return true;
    if (transient.has(element) && !(touch && isOwn(touch)) && before.looks.has(element)) return true;
    // What scrolling brought stays, and a replay scrolls too.
    if (touch && !isOwn(touch) && touch.trigger?.kind !== 'scroll' && (touch.isContent || !before.looks.has(element)))
      return true;
    return isHoverOnly(element) && element.textContent.trim() !== '';
  }

  /** Hidden now, but shown in a replay whose pointer happens to be near. */
  const hasLatentText = (element: Element): boolean =>
    element.childElementCount <= 20 &&
    [...element.children].some(
      (child) => !after.looks.has(child) && child.textContent.trim() !== '' && isShownByHover(child),
    );

  /** A virtual list keeps its rows in any order, and a few more or fewer than are seen. */
  const isPlacedByScript = (element: Element): boolean =>
    childrenOf(after.looks.get(element)).filter(
      (child) => after.looks.get(child)?.isPositioned && child.hasAttribute('style'),
    ).length >= FEWEST_PLACED_ROWS;

  const all = compare(before, after, (element) => changeOf(element)?.isContent ?? false);
  const isEffect = (element: Element): boolean => !isIncidental(element) && !isHoverOnly(element);
  const isInHoverOnly = (element: Element): boolean => ancestry(element, markupParent).slice(0, 8).some(isHoverOnly);
  const changedNames = new Set([...attribution.changedAttributes, 'checked', 'has', 'target', 'disabled']);
  changedNames.delete('class');
  for (const classes of attribution.classChanges.values()) for (const name of classes.keys()) changedNames.add(name);

  return {
    ...setting,
    gesture,
    before,
    after,
    changes: {
      pairs: all.pairs,
      appeared: all.appeared.filter(isEffect),
      gone: all.gone.filter(({ element }) => isEffect(element)),
      retexted: all.retexted.filter((element) => !isIncidental(element)),
      rearranged: all.rearranged.filter((element) => !attribution.isSelfUpdating(element)),
    },
    textBefore: new Texts(
      before,
      (element) => (before.looks.get(element)?.isHoverOnly ?? false) && element.textContent.trim() !== '',
    ),
    textAfter: new Texts(after, isUnsteady, (element) => isPlacedByScript(element) || hasLatentText(element)),
    changedNames,
    hasChangedClass: (element) =>
      [...(attribution.classChanges.get(element)?.keys() ?? [])].some((name) => !/hover|focus/i.test(name)),
    wasChangedByHover: (element) => changeOf(element)?.trigger?.kind === 'hover',
    isIncidental: (element) => isIncidental(element) || isInHoverOnly(element),
  };
}
