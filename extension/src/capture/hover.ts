// Records the hovers that a replay needs, such as the one that opens a menu.
import type { Point, StepInput } from '@witness/shared-schema';
import type { Target } from '../page/selectors/selector-writer.ts';
import { holds, ancestry, renderedParent } from '../page/dom/tree.ts';
import { isShown } from '../page/dom/visibility.ts';
import { isShownByHover } from '../page/dom/rules/interaction.ts';
import { type LiveSnapshot, nodeOf } from '../page/snapshot/live-snapshot.ts';
import type { Gestures } from './gestures.ts';
import { HoverLoads } from './hover-loads.ts';
import type { Listeners } from './listeners.ts';
import { distance, intendedTarget, offsetIn, pointOf, positionIn, targetOf } from './targets.ts';

/** A hand shakes by this much as it clicks. */
const JITTER_PX = 4;
const LONGEST_TRAIL = 30;
const DEEPEST_REVEALED = 12;

interface Visit {
  element: Element;
  point: Point;
}

/** Records a hover only when it matters: it revealed the next target, or the person rested and something appeared. */
export class Hovers {
  readonly #gestures: Gestures;
  /** The elements that the pointer has been on, the latest last. */
  #trail: Visit[] = [];
  /** Where a replay's pointer is. */
  #anchor: Visit | undefined;
  /** The page after the last gesture, before the pointer moved on. */
  #beforeMoving: LiveSnapshot | undefined;

  readonly #loads: HoverLoads;

  constructor(gestures: Gestures, signal: AbortSignal) {
    this.#loads = new HoverLoads(signal);
    this.#gestures = gestures;
  }

  readonly listeners: Listeners = {
    pointerover: (event) => this.#moved(event),
    pointermove: (event) => this.#moved(event),
    pointerout: (event) => this.#moved(event, (event.relatedTarget as Element | null) ?? document.documentElement),
  };

  #moved(event: PointerEvent, element = targetOf(event)): void {
    const point = pointOf(event);
    // The browser also sends these when the page moves under a still pointer, which a replay's pointer gets too.
    if (
      !element ||
      event.buttons !== 0 ||
      event.pointerType === 'touch' ||
      (this.#anchor && distance(this.#anchor.point, point) <= JITTER_PX && this.#trail.length === 0)
    )
      return;
    if (event.type === 'pointerover') this.#loads.noteEntry(element, event.timeStamp);
    if (event.type !== 'pointerout') {
      const others = this.#trail.at(-1)?.element === element ? this.#trail.slice(0, -1) : this.#trail;
      this.#trail = [...others.slice(1 - LONGEST_TRAIL), { element, point }];
    }
    const { watcher } = this.#gestures;
    if ((this.#beforeMoving?.takenAt ?? 0) < watcher.inputAt) this.#beforeMoving = watcher.latest;
    const isStillOnAnchor = this.#anchor?.element === element && this.#hasStayedIn(element);
    if (!isStillOnAnchor || element.localName === 'canvas') watcher.trigger({ kind: 'hover', element });
  }

  #hasStayedIn(outer: Element): boolean {
    return this.#trail.every(({ element }) => !element.isConnected || holds(outer, element));
  }

  /** A recorded gesture has left the pointer here. */
  settleAt(element: Element, point: Point): void {
    this.#anchor = { element, point };
    this.#trail = [];
    this.#loads.forget();
    this.#gestures.watcher.triggers.forget();
  }

  /** A chart puts its shapes in another order when it is pointed at, so one that has only its place is named by the drawing. */
  #subjectOf(hit: Element): Element {
    const meant = intendedTarget(hit);
    const drawing = (meant as SVGElement).ownerSVGElement;
    return drawing && this.#gestures.name(meant).selector.includes('nth=') ? drawing : meant;
  }

  #stepFor(hit: Element, subject: Element, target: Partial<Target>): StepInput {
    // An element that gave way to what it opened has no box left to measure from.
    const point = isShown(hit) ? this.#trail.findLast(({ element }) => element === hit)?.point : undefined;
    const position =
      point && (subject === intendedTarget(hit) ? positionIn(subject, hit, point) : offsetIn(subject, point));
    return { action: 'hover', ...(target as Target), position };
  }

  /** The pointer has rested on the element, and something appeared. */
  recordRest(hit: Element): void {
    const visit = this.#trail.at(-1);
    if (!hit.isConnected || !visit || hit.matches('html, body') || this.#gestures.interruptions.holds(hit)) return;
    this.#interposeRevealers(hit);
    const element = this.#subjectOf(hit);
    this.#gestures.begin({ kind: 'hover', element }, (target) => this.#stepFor(hit, element, target));
    this.settleAt(hit, visit.point);
  }

  /**
   * The neighbour from which the pointer entered `shown`, if that was out of sight until the pointer moved and nothing
   * else has changed it. This finds a menu however it is hidden, also by a style sheet that can't be read.
   */
  #neighbourThatOpened(shown: Element): Element | undefined {
    const { inputAt, writer } = this.#gestures.watcher;
    const { takenAt = 0 } = this.#beforeMoving ?? {};
    const parent = renderedParent(shown);
    if (!parent || takenAt < inputAt) return undefined;
    const [own, around] = [shown, parent].map((element) => nodeOf(this.#beforeMoving, element));
    if (!around || around.isUnread) return undefined;
    // On a large page, a menu that is kept far off the screen is not read.
    const wasOffScreen = own?.isUnread && getComputedStyle(shown).position === 'absolute';
    if (own && !wasOffScreen) return undefined;
    const hasOtherCause = ancestry(shown).some((outer) => {
      const change = writer.attribution.elementChanges.get(outer);
      return change && change.at > takenAt && (change.trigger?.kind !== 'hover' || change.ownAt > takenAt);
    });
    const from = this.#trail.findLast(({ element }) => !holds(shown, element))?.element;
    return !hasOtherCause && isShown(shown) && from && holds(parent, from) ? from : undefined;
  }

  /** What was pointed at to bring `shown` into view, if a hover did. */
  #revealerOf(shown: Element): Element | undefined {
    const { watcher } = this.#gestures;
    const parent = renderedParent(shown);
    if (isShownByHover(shown) && parent) {
      const near = renderedParent(parent)?.matches('html, body') ? parent : (renderedParent(parent) ?? parent);
      const before = this.#trail
        .map(({ element }) => element)
        .filter((element) => !holds(shown, element) && element.isConnected);
      const last = before.at(-1) ?? this.#anchor?.element;
      const isBeside =
        last !== undefined &&
        !holds(shown, last) &&
        holds(parent.matches('html, body') ? parent : near, last) &&
        (holds(parent, last) || parent.childElementCount === 1);
      return isBeside ? last : parent;
    }
    const opener = watcher.triggers.openedBy.get(shown);
    if (opener) return opener;
    // Opened since the page was last read.
    const { latest } = watcher;
    if (!latest || nodeOf(latest, shown) || !parent || nodeOf(latest, parent)?.isUnread) return undefined;
    const { takenAt } = latest;
    const touch = (nodeOf(latest, parent) ? ancestry(shown) : [shown])
      .map((outer) => watcher.writer.attribution.elementChanges.get(outer))
      .find((each) => each && (each.trigger || each.ownAt > takenAt));
    return touch?.trigger?.kind === 'hover' && touch.ownAt <= takenAt && !holds(shown, touch.trigger.element)
      ? touch.trigger.element
      : undefined;
  }

  #interposeRevealers(element: Element, check?: StepInput, seen = new Set<Element>()): void {
    for (const shown of ancestry(element).slice(0, DEEPEST_REVEALED)) {
      const revealer = this.#revealerOf(shown) ?? this.#neighbourThatOpened(shown);
      if (!revealer?.isConnected || seen.has(revealer) || revealer.matches('html, body')) continue;
      const { element: anchored } = this.#anchor ?? {};
      const isHeldOpen =
        anchored &&
        ((holds(shown, anchored) && this.#hasStayedIn(shown)) ||
          (this.#gestures.last?.step?.action === 'hover' && intendedTarget(anchored) === intendedTarget(revealer)));
      if (isHeldOpen) return;
      this.#interposeRevealers(revealer, undefined, seen.add(revealer));
      const subject = this.#subjectOf(revealer);
      this.#gestures.interpose(this.#stepFor(revealer, subject, this.#gestures.name(subject)), check);
      return;
    }
  }

  /** Writes the hovers without which a gesture's element would not be there, the outermost first. */
  reveal(element: Element, target: Target): void {
    const { selector } = target;
    this.#interposeRevealers(element, isShown(element) ? { action: 'expect_visible', selector } : undefined);
    // A replay settles after the hover, so the code has come by the time of the click.
    if (this.#loads.didLoadFor(element)) this.#gestures.interpose({ action: 'hover', ...target });
  }
}
