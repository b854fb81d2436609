// Records which elements changed, and whether the gesture or something else changed each.
import { classesOf, toggledClasses } from '@witness/shared-schema/evidence';
import { isElement, isText, ancestry, markupParent } from '../dom/tree.ts';

/** A hover or a scroll. It is recorded as a gesture only if it brings something into view. */
export interface Trigger {
  kind: 'hover' | 'scroll';
  element: Element;
}

/** Why a batch of mutations happened. */
export type ChangeCause =
  | { by: 'gesture' }
  | { by: 'trigger'; trigger: Trigger }
  /** A long timer that an earlier gesture set, as when its toast goes. */
  | { by: 'past' }
  /** An interval or a chain of timers, frames or pushed messages. `isPrompt`: just after the person's input. */
  | { by: 'loop'; loop: number; isPrompt: boolean };

export interface ElementChange {
  at: number;
  /** A gesture or a loop has changed it, not only a hover, a scroll or an earlier gesture's timer. */
  isOwn: boolean;
  /** When a gesture or a loop last changed it; 0 if none has. */
  ownAt: number;
  trigger?: Trigger;
  /** Its text or children changed, or it was added or removed; not only its attributes. */
  isContent: boolean;
}

export interface KnownElements {
  isForeign(element: Element): boolean;
  /** Whether the last snapshot shows the element. */
  wasSeen(element: Element): boolean;
}

/** How often a loop has changed an element. */
interface Ticking {
  loop: number;
  ticks: number;
  at: number;
  isContent: boolean;
}

/** Stands for whatever repeats without a timer of the page's, such as messages on a socket. It never ends. */
export const PUSHED = -1;
/** How many levels of ancestors count as close around an element. */
const CLOSE_AROUND = 4;
/** Pushed changes closer together than this are one message's. */
const SHORTEST_PUSH_GAP_MS = 200;
/** An element with more descendants is part of the page's layout. */
const LARGEST_PART = 60;

/** Whether the element holds so much of the page that a timer's change to it says nothing about its content. */
export function isLayout(element: Element): boolean {
  const inside = element.getElementsByTagName('*').length;
  return (
    element.matches('html, body') ||
    inside > LARGEST_PART ||
    (inside > 8 && inside * 2 > document.body?.getElementsByTagName('*').length)
  );
}

/** Keeps, for each element that changed, whether the gesture changed it or something else did. */
export class Attribution {
  readonly elementChanges = new Map<Element, ElementChange>();
  /** Classes that the gesture added or removed, by element, each with whether it was there before. */
  readonly classChanges = new Map<Element, Map<string, boolean>>();
  readonly changedAttributes = new Set<string>();
  /** Classes that have come or gone at any time: they tell a state, and are no name for an element. */
  readonly stateClasses = new Set<string>();
  /** What a hover has changed after a delay. Whether such a timer has fired by the next step depends on the pace. */
  readonly hoverTimed = new WeakSet<Element>();
  readonly #ticking = new Map<Element, Ticking>();
  readonly #everSelfUpdating = new WeakSet<Element>();
  #running = new Set<number>();

  /** Returns the elements that changed. */
  take(
    records: MutationRecord[],
    changeCause: ChangeCause,
    at: number,
    { isForeign, wasSeen }: KnownElements,
  ): Set<Element> {
    const changed = new Map<Element, boolean>();
    for (const record of records) {
      const target = isElement(record.target)
        ? record.target
        : (markupParent(record.target) ?? (record.target as ShadowRoot).host);
      if (!target || isForeign(target)) continue;
      if (record.type === 'attributes') {
        if (this.#takeAttribute(target, record, changeCause, wasSeen(target)) && !changed.has(target))
          changed.set(target, false);
        continue;
      }
      const nodes = [...record.addedNodes, ...record.removedNodes].filter(
        (node) => !(isElement(node) && isForeign(node)),
      );
      for (const node of nodes) if (isElement(node)) changed.set(node, true);
      const isFeed = changeCause.by === 'loop' && nodes.length > 0 && !target.matches('html, body, head');
      if (record.type === 'characterData' || nodes.some(isText) || isFeed) changed.set(target, true);
    }
    for (const [element, isContent] of changed) this.#noteChange(element, isContent, changeCause, at);
    return new Set(changed.keys());
  }

  #takeAttribute(
    element: Element,
    { attributeName, oldValue }: MutationRecord,
    changeCause: ChangeCause,
    wasSeen: boolean,
  ): boolean {
    const name = attributeName ?? '';
    if (element.getAttribute(name) === oldValue) return false;
    const isOwn = changeCause.by === 'gesture';
    if (isOwn) this.changedAttributes.add(name);
    if (name !== 'class') return true;
    const earlier = classesOf(oldValue);
    const toggled = toggledClasses(oldValue, element.getAttribute('class'));
    // A new element that is given a class is being set up, not changing its state.
    for (const each of toggled) if (wasSeen || earlier.includes(each)) this.stateClasses.add(each);
    if (!isOwn) return true;
    const changes = this.classChanges.get(element) ?? new Map<string, boolean>();
    for (const each of toggled) if (!changes.has(each)) changes.set(each, earlier.includes(each));
    this.classChanges.set(element, changes);
    return true;
  }

  #noteChange(element: Element, isContent: boolean, changeCause: ChangeCause, at: number): void {
    const earlier = this.elementChanges.get(element);
    if (changeCause.by === 'loop' && (isContent || changeCause.loop !== PUSHED)) {
      const ticking = this.#ticking.get(element);
      // One change by a loop marks it as self-updating; two if the first came with an input; three if no timer is behind them.
      const isSameTick = changeCause.loop === PUSHED && at - (ticking?.at ?? 0) < SHORTEST_PUSH_GAP_MS;
      const ticks =
        (ticking?.ticks ?? (changeCause.loop === PUSHED ? -1 : Number(!changeCause.isPrompt))) + Number(!isSameTick);
      this.#ticking.set(element, {
        loop: changeCause.loop,
        ticks,
        at: isSameTick ? ticking!.at : at,
        isContent: isContent || (ticking?.isContent ?? false),
      });
      this.#running.add(changeCause.loop);
    }
    // Pointing into a menu that has opened changes it again; what opened it is the thing to keep.
    const trigger =
      changeCause.by === 'trigger' && !(earlier?.trigger && element.contains(changeCause.trigger.element))
        ? changeCause.trigger
        : earlier?.trigger;
    const ownAt = changeCause.by === 'gesture' || changeCause.by === 'loop' ? at : (earlier?.ownAt ?? 0);
    this.elementChanges.set(element, {
      at,
      ownAt,
      isOwn: ownAt > 0,
      trigger,
      isContent: isContent || (earlier?.isContent ?? false),
    });
  }

  /** What gestures have changed since then. */
  ownSince(since: number): Element[] {
    return [...this.elementChanges].flatMap(([element, { ownAt }]) => (ownAt > since ? element : []));
  }

  /** The hover or scroll, made since `since`, that alone has changed the element or something close around it. */
  triggerAround(element: Element, since: number): Trigger | undefined {
    const nearest = ancestry(element)
      .slice(0, CLOSE_AROUND)
      .map((outer) => this.elementChanges.get(outer))
      .find(Boolean);
    return nearest && !nearest.isOwn && nearest.at > since ? nearest.trigger : undefined;
  }

  /** What a loop changed is an ordinary effect once the loop has ended, as a progress bar's does. */
  setRunning(loops: number[]): void {
    this.#running = new Set([PUSHED, ...loops]);
  }

  /** Notes that the element shows something chosen at random, which a replay won't see again. */
  markRandom(element: Element): void {
    this.#everSelfUpdating.add(element);
  }

  /** Whether the element changes by itself, like a clock. */
  isSelfUpdating(element: Element): boolean {
    const ticking = this.#ticking.get(element);
    const isTicking = ticking !== undefined && ticking.ticks >= 2 && this.#running.has(ticking.loop);
    if (!isTicking && !this.#everSelfUpdating.has(element)) return false;
    return !isLayout(element);
  }

  /** Forgets what a snapshot taken at `since` already shows. */
  restart(since: number): void {
    for (const [element, { isContent }] of this.#ticking) {
      // Where a stopwatch stands when it is stopped depends on the person's pace.
      if (isContent && this.isSelfUpdating(element)) this.#everSelfUpdating.add(element);
      if (!element.isConnected || !this.isSelfUpdating(element)) this.#ticking.delete(element);
    }
    for (const [element, change] of this.elementChanges) {
      if (change.at <= since) this.elementChanges.delete(element);
      else if (change.ownAt <= since) Object.assign(change, { ownAt: 0, isOwn: false });
    }
    for (const element of this.classChanges.keys())
      if (!this.elementChanges.has(element)) this.classChanges.delete(element);
    if (this.elementChanges.size === 0) this.changedAttributes.clear();
  }
}
