import { isAlike } from './changes.ts';
import type { Scene } from './scene.ts';
import { childrenOf, ancestryIn } from './element-view.ts';
import { GAP, ownTextOf } from './texts.ts';

/** The most text that one check states whole. */
const LONGEST_EXACT = 200;
/** A region is checked whole when at least this share of its text is new. */
const MOSTLY = 0.5;

const LISTS = 'ul, ol, tbody, [role=list], [role=listbox], [role=menu], [role=rowgroup]';
const NOTICES = '[role=alert], [role=status]';
const ANNOUNCEMENTS = '[role=alert], [role=status], [aria-live], output, dialog, [role=dialog], [role=alertdialog]';

export function isWhole({ textAfter }: Scene, element: Element): boolean {
  const text = textAfter.of(element);
  return text.length <= LONGEST_EXACT && !text.includes(GAP);
}

/** Whether the parent is a run of like things, of which the child is or was one. */
function isListOf({ after }: Scene, parent: Element, child: Element): boolean {
  if (parent.matches(LISTS)) return true;
  const siblings = childrenOf(after.looks.get(parent));
  return !parent.matches('body, main') && siblings.every((other) => isAlike(other, child)) && !ownTextOf(after, parent);
}

/** Cuts a long or gappy element into the largest parts that can each be stated whole. */
export function blocksOf(scene: Scene, element: Element): Element[] {
  if (scene.textAfter.runsOf(element).length === 0) return [];
  if (isWhole(scene, element) || ownTextOf(scene.after, element)) return [element];
  return childrenOf(scene.after.looks.get(element)).flatMap((child) => blocksOf(scene, child));
}

/** The elements whose text tells of a change, each with how many characters of it are news. */
function piecesOf(scene: Scene): Map<Element, number> {
  const { changes, after, textAfter, textBefore } = scene;
  const pieces = new Map<Element, number>();
  const add = (element: Element, news = textAfter.of(element).length): void =>
    void pieces.set(element, Math.max(news, pieces.get(element) ?? 0));

  for (const element of changes.retexted) add(element, ownTextOf(after, element).length || 1);
  for (const element of changes.appeared) {
    const parent = after.looks.get(element)?.parent;
    if (textAfter.runsOf(element).length === 0) continue;
    if (parent && isListOf(scene, parent, element) && isWhole(scene, parent)) add(parent);
    else for (const block of blocksOf(scene, element)) add(block);
  }
  for (const { element, from } of changes.gone) {
    if (textBefore.of(element) && isListOf(scene, from, element) && isWhole(scene, from)) add(from);
  }
  for (const element of changes.rearranged) if (isWhole(scene, element) && !element.matches('body')) add(element);
  return pieces;
}

/** The fewest regions that cover the changed text, without taking in much that did not change. */
export function regionsOf(scene: Scene): Element[] {
  const pieces = piecesOf(scene);
  const chains = [...pieces.keys()]
    .map((piece) => ancestryIn(scene.after, piece))
    .filter((chain) => !chain.slice(1).some((outer) => pieces.has(outer) && isWhole(scene, outer)));
  const totals = new Map<Element, { news: number; pieces: number }>();
  for (const chain of chains) {
    for (const outer of chain) {
      const { news = 0, pieces: count = 0 } = totals.get(outer) ?? {};
      totals.set(outer, { news: news + pieces.get(chain[0]!)!, pieces: count + 1 });
    }
  }
  // A notice may go, and a check that took in the lasting text around it would have to be transient too.
  const notices = scene.changes.appeared.filter((root) => root.matches(`${NOTICES}, :has(${NOTICES})`));
  const aroundNotices = new Set(notices.flatMap((notice) => ancestryIn(scene.after, notice).slice(1)));
  const regions = chains.map((chain) => {
    let region = chain[0]!;
    for (const outer of chain.slice(1)) {
      if (outer.matches('body') || aroundNotices.has(outer) || !isWhole(scene, outer)) break;
      const total = totals.get(outer)!;
      const isMostlyNews = total.news >= scene.textAfter.of(outer).length * MOSTLY;
      if (total.pieces > totals.get(region)!.pieces && isMostlyNews) region = outer;
    }
    return region;
  });
  return [...new Set(regions)];
}

/** How much a reviewer would care about a region's text. */
export function prominence({ after, textAfter, circumstances, gesture }: Scene, region: Element): number {
  const text = textAfter.of(region).toLowerCase();
  const chain = ancestryIn(after, region);
  const reasons = [
    chain.some((outer) => outer.matches(ANNOUNCEMENTS)) && 2,
    circumstances.typed.some((typed) => typed.length > 1 && text.includes(typed.toLowerCase())) && 2,
    (region.matches('h1, h2') || region.querySelector('h1, h2') !== null) && 1.5,
    gesture.target !== undefined &&
      chain.slice(0, 3).some((outer) => ancestryIn(after, gesture.target!).slice(0, 3).includes(outer)) &&
      1,
    after.looks.get(region)?.isOnScreen && 1,
    /\d/.test(text) && 0.5,
    chain.some((outer) => outer.matches('nav, footer, aside')) && -1,
    !/[\p{L}\d]/u.test(text) && -2,
  ];
  return reasons.reduce<number>((sum, points) => sum + (points || 0), 0);
}
