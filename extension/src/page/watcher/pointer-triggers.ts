// Decides whether a hover or a scroll brought something into view, and so is a gesture to record.
import type { Activity } from '../activity/track.ts';
import { sceneOf } from '@witness/shared-schema/claims';
import { fingerprintDistance } from '@witness/shared-schema/evidence';
import { holds, ancestry } from '../dom/tree.ts';
import type { Trigger } from '../attribution/attribution.ts';
import { type CheckWriter, newObservation } from './check-writer.ts';
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';
import { runningTime } from '../dom/running-time.ts';

/** The pointer has come to rest when it has not moved for this long. */
const REST_MS = 300;
/** What the page does this soon after a move or a scroll is put down to it. An observer tells of a scroll frames later. */
const ATTRIBUTED_FOR_MS = { hover: 35, scroll: 500 };
const MOST_REMEMBERED = 500;
const NOTICEABLE_DRAWING = 16;

/** Follows hovers and scrolls, and finds out whether they brought anything into view. */
export class PointerTriggers {
  /** For each thing that a hover opened, the element that was pointed at. */
  readonly openedBy = new WeakMap<Element, Element>();
  last: Trigger | undefined;
  readonly #activity: Pick<Activity, 'mark'>;
  readonly #byOrigin = new Map<number, Trigger>();
  #origin = 0;
  #movedAt: number | undefined;
  #scrolled: Trigger | undefined;
  /** The page as it was before the pointer came to where it is. */
  before: LiveSnapshot | undefined;
  #recorded: Trigger | undefined;

  constructor(activity: Pick<Activity, 'mark'>) {
    this.#activity = activity;
  }

  /** Tells the page's hooks what is happening. Hovers and scrolls are numbered below zero, and gestures above. */
  mark(trigger: Trigger): void {
    if (trigger.kind !== this.last?.kind || trigger.element !== this.last.element) {
      this.#byOrigin.set(--this.#origin, (this.last = trigger));
      this.before = undefined;
      this.#byOrigin.delete(this.#origin + MOST_REMEMBERED);
    }
    this.#activity.mark(this.#origin, ATTRIBUTED_FOR_MS[trigger.kind]);
    this.#movedAt = runningTime();
  }

  byOrigin(origin: number): Trigger | undefined {
    return origin < 0 ? (this.#byOrigin.get(origin) ?? this.last) : undefined;
  }

  noteChange(trigger: Trigger, isContent: boolean): void {
    if (trigger.kind === 'scroll' && isContent) this.#scrolled = trigger;
    // A tooltip may come long after the pointer stopped.
    this.#movedAt ??= runningTime() - REST_MS;
  }

  get hasScrolledContent(): boolean {
    return this.#scrolled !== undefined;
  }

  /** A scroll that changed the page's content, as in a virtual list; once. */
  takeScroll(): Trigger | undefined {
    const scrolled = this.#scrolled;
    this.#scrolled = undefined;
    return scrolled;
  }

  /** A gesture has used the pointer where it is. */
  forget(): void {
    this.#movedAt = undefined;
    this.#recorded = this.last;
    this.before = undefined;
  }

  isRecorded(trigger: Trigger): boolean {
    return trigger === this.#recorded;
  }

  get isPending(): boolean {
    return this.#movedAt !== undefined;
  }

  get isFresh(): boolean {
    return this.#movedAt !== undefined && !this.isResting;
  }

  get isResting(): boolean {
    return this.#movedAt !== undefined && runningTime() - this.#movedAt >= REST_MS;
  }

  /** Notes what hovers opened between two snapshots. Returns the hover that the pointer rests in, if it showed something. */
  review(writer: CheckWriter, latest: LiveSnapshot, after: LiveSnapshot, isResting: boolean): Trigger | undefined {
    const { last } = this;
    if (isResting) this.#movedAt = undefined;
    if (last?.kind !== 'hover' || !(isResting || this.isPending)) return undefined;
    const before = (this.before ??= latest);
    const { changes, after: reading } = sceneOf(
      writer.evidence(newObservation({ id: 0, kind: 'hover' }, before), after),
    );
    let isShowing = false;
    for (const node of changes.appeared) {
      const root = after.elements.get(node.id)!;
      const trigger = ancestry(root)
        .map((outer) => writer.attribution.elementChanges.get(outer)?.trigger)
        .find(Boolean);
      const pointedAt = trigger?.element ?? (isResting && node.isHoverOnly ? last.element : undefined);
      if (!pointedAt || holds(root, pointedAt)) continue;
      this.openedBy.set(root, pointedAt);
      writer.transient.add(root);
      isShowing ||=
        /[\p{L}\d]{2}/u.test(reading.text.of(node)) &&
        (holds(pointedAt, last.element) || holds(last.element, pointedAt));
    }
    const [earlier, later] = [before, after].map((snapshot) => nodeOf(snapshot, last.element)?.states.canvas);
    const isDrawn = Boolean(
      earlier &&
      later &&
      !writer.drawings.isEndless(last.element) &&
      fingerprintDistance(earlier, later) >= NOTICEABLE_DRAWING,
    );
    const isRewritten = changes.retexted.some(
      ({ id }) => writer.attribution.elementChanges.get(after.elements.get(id)!)?.trigger === last,
    );
    return isResting && (isShowing || isDrawn || isRewritten) ? last : undefined;
  }
}
