import { locate, STABLE_COST } from '../selectors/locate.ts';
import { resolveSelector } from '../selectors/resolve.ts';
import { isShown } from '../dom/visibility.ts';
import { isAlike } from './changes.ts';
import { isWhole } from './regions.ts';
import type { Candidate, Scene } from './scene.ts';
import { childrenOf, ancestryIn } from './element-view.ts';
import { GAP } from './texts.ts';

/** Fewer items that come or go are each checked by their words. */
const FEWEST_COUNTED = 3;
const MOST_COUNTS = 2;
const MOST_ANCHORS = 4;
const SPACING = ['height', 'padding-top', 'padding-bottom', 'transform'];

function addTo<Key>(groups: Map<Key, Element[]>, key: Key, element: Element): void {
  if (!groups.get(key)?.push(element)) groups.set(key, [element]);
}

/** Whether all of a list is there and was read. What a virtual list holds depends on the height of its rows. */
export function isComplete({ after, textAfter }: Scene, list: Element): boolean {
  const isSpaced = (element: Element | null): boolean =>
    SPACING.some((prop) => (element as HTMLElement | null)?.style?.getPropertyValue(prop));
  const around = [...ancestryIn(after, list).slice(0, 3), list.firstElementChild, list.lastElementChild];
  return !textAfter.of(list).includes(GAP) && !around.some(isSpaced);
}

/** A selector for just these items. It names no class, because a count has no fallback. */
function selectorOfItems(
  { after, selectors }: Scene,
  list: Element,
  tag: string,
  items: Element[],
): string | undefined {
  const unstable = { ...selectors.unstable, className: () => true };
  for (const anchor of ancestryIn(after, list).slice(0, MOST_ANCHORS)) {
    const [{ selector, cost }] = locate(anchor, { search: selectors.search, unstable, withoutText: true });
    if (cost > STABLE_COST + 2 || (anchor.matches('html, body') && !/^(tr|article|figure)$|-/.test(tag))) continue;
    const row = tag === 'tr' && anchor !== list ? 'tbody > tr' : tag;
    const found = [`${selector} >> ${row}`, `${selector} >> :scope > ${tag}`].find((source) => {
      const matches = resolveSelector(source).filter(isShown);
      return matches.length === items.length && matches.every((match, at) => match === items[at]);
    });
    if (found && (items.length > 0 || anchor === list)) return found;
  }
  return undefined;
}

/** How many items a list has, when too many came or went to name each. */
export function countChecks(scene: Scene): Candidate[] {
  const { changes, after, textAfter } = scene;
  const turnover = new Map<Element, Element[]>();
  const came = changes.appeared.map((element) => ({ element, from: after.looks.get(element)?.parent }));
  for (const { element, from } of [...came, ...changes.gone]) {
    if (from) addTo(turnover, from, element);
  }
  return [...turnover]
    .filter(([list, moved]) => moved.length >= FEWEST_COUNTED && isComplete(scene, list))
    .filter(([, moved]) => moved.every((item) => isAlike(item, moved[0]!)))
    .slice(0, MOST_COUNTS)
    .flatMap(([list, [sample]]) => {
      const ofKind = (item: Element): boolean => item.localName === sample!.localName;
      const items = childrenOf(after.looks.get(list)).filter(ofKind);
      const earlier = childrenOf(changes.pairs.get(list)?.before).filter(ofKind).length;
      const isStatedWhole = isWhole(scene, list) && textAfter.of(list) !== '';
      if (items.length === earlier || isStatedWhole) return [];
      const selector = selectorOfItems(scene, list, CSS.escape(sample!.localName), items);
      // A server's list may have more by the next run, as the journey itself adds to it.
      const compare = items.length > earlier ? ('>=' as const) : undefined;
      return selector
        ? { step: { action: 'expect_count', selector, count: items.length, compare }, subject: list, worth: 7.5 }
        : [];
    });
}

/** Of many like siblings, the first two and the last: a fault in a loop shows at one of its ends. */
export function withEndsOfRuns(scene: Scene, elements: Element[]): Element[] {
  const parentOf = (element: Element): Element | undefined => scene.after.looks.get(element)?.parent;
  const runs = new Map<Element | undefined, Element[]>();
  for (const element of elements) addTo(runs, parentOf(element), element);
  const passedOver = new Set<Element>();
  for (const [parent, run] of runs) {
    const isRun =
      run.length > FEWEST_COUNTED + 1 && run.every((each) => isAlike(each, run[0]!) && !/^\D+$/.test(each.id));
    if (!parent || !isRun || !isComplete(scene, parent)) continue;
    const last = childrenOf(scene.after.looks.get(parent)).findLast((child) => run.includes(child));
    for (const element of run.slice(2)) if (element !== last) passedOver.add(element);
  }
  return elements.filter((element) => !passedOver.has(element));
}
