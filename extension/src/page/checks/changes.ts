import { childrenOf, type Look, type Snapshot } from '../snapshot/scan.ts';
import { ownTextOf, Texts } from './texts.ts';

/** An element that is there both before and after. A framework may have made it anew, so `was` may be its twin. */
export interface Pair {
  element: Element;
  was: Element;
  before: Look;
  after: Look;
}

export interface Changes {
  /** The outermost elements that came into view. */
  appeared: Element[];
  /** The outermost that went, each with the element that it went from. */
  gone: { element: Element; from: Element }[];
  /** Elements whose own text differs. */
  retexted: Element[];
  /** Elements whose children are in another order, or have come from elsewhere or left for it. */
  rearranged: Element[];
  pairs: Map<Element, Pair>;
}

export const isAlike = (one: Element, other: Element): boolean =>
  one.localName === other.localName && one.classList[0] === other.classList[0];

/** A wrapper with no size of its own, such as a portal, shows only when what is in it does. That is the thing to name. */
function substanceOf(snapshot: Snapshot, element: Element): Element {
  const look = snapshot.looks.get(element);
  const [only, other] = childrenOf(look);
  const isWrapper = look && look.box.width * look.box.height === 0 && only && !other && !ownTextOf(snapshot, element);
  return isWrapper && !snapshot.looks.get(only)?.isUnread ? substanceOf(snapshot, only) : element;
}

/** Pairs new children with removed ones that they stand in for: by their text, or else by their place. */
function findTwins(removed: Element[], added: Element[], textBefore: Texts, textAfter: Texts): Map<Element, Element> {
  const twins = new Map<Element, Element>();
  if (removed.length === 0 || added.length === 0) return twins;
  const waiting = new Map<string, Element[]>();
  for (const element of removed) {
    const key = `${element.localName} ${textBefore.of(element)}`;
    waiting.set(key, [...(waiting.get(key) ?? []), element]);
  }
  for (const element of added) {
    const twin = waiting.get(`${element.localName} ${textAfter.of(element)}`)?.shift();
    if (twin) twins.set(element, twin);
  }
  const taken = new Set(twins.values());
  const restRemoved = removed.filter((element) => !taken.has(element));
  const restAdded = added.filter((element) => !twins.has(element));
  if (restAdded.length === restRemoved.length && restAdded.every((element, at) => isAlike(element, restRemoved[at]!))) {
    restAdded.forEach((element, at) => twins.set(element, restRemoved[at]!));
  }
  return twins;
}

/**
 * What differs between two snapshots. `isRewritten` tells of elements whose content is known to have changed, which
 * matters where the first snapshot did not read them.
 */
export function compare(before: Snapshot, after: Snapshot, isRewritten: (element: Element) => boolean): Changes {
  const changes: Changes = { appeared: [], gone: [], retexted: [], rearranged: [], pairs: new Map() };
  const [textBefore, textAfter] = [new Texts(before), new Texts(after)];

  function walkUnknown(element: Element): void {
    if (isRewritten(element)) changes.retexted.push(element);
    else childrenOf(after.looks.get(element)).forEach(walkUnknown);
  }

  function walk(element: Element, was: Element): void {
    const [lookBefore, lookAfter] = [before.looks.get(was), after.looks.get(element)];
    if (!lookBefore || !lookAfter || lookAfter.isUnread) return;
    if (lookBefore.isUnread) return walkUnknown(element);
    changes.pairs.set(element, { element, was, before: lookBefore, after: lookAfter });
    if (ownTextOf(before, was) !== ownTextOf(after, element)) changes.retexted.push(element);

    const [earlier, later] = [childrenOf(lookBefore), childrenOf(lookAfter)];
    const missing = earlier.filter((child) => !after.looks.has(child));
    const added = later.filter((child) => !before.looks.has(child));
    const removed = missing.filter((child) => !child.isConnected && !before.looks.get(child)?.isUnread);
    const twins = findTwins(removed, added, textBefore, textAfter);
    const replaced = new Set(twins.values());
    const stayed = earlier.filter((child) => replaced.has(child) || after.looks.has(child));
    const kept = later.flatMap((child) => twins.get(child) ?? (before.looks.has(child) ? child : []));
    if (kept.length !== stayed.length || kept.some((child, at) => child !== stayed[at]))
      changes.rearranged.push(element);

    for (const child of missing) {
      const isKnown = !before.looks.get(child)?.isUnread || !child.isConnected;
      if (!replaced.has(child) && isKnown) changes.gone.push({ element: substanceOf(before, child), from: element });
    }
    for (const child of later) {
      if (twins.has(child) || before.looks.has(child)) walk(child, twins.get(child) ?? child);
      else if (!after.looks.get(child)?.isUnread) changes.appeared.push(substanceOf(after, child));
    }
  }

  walk(document.documentElement, document.documentElement);
  return changes;
}
