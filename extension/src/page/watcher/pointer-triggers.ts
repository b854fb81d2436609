import type { Activity } from '../activity/track.ts';
import { fingerprintDistance } from '../dom/canvas.ts';
import { holds, lineage } from '../dom/tree.ts';
import type { Stir } from '../attribution/attribution.ts';
import { type Judge, openCase } from './check-writer.ts';
import type { Snapshot } from '../snapshot/scan.ts';

/** The pointer has come to rest when it has not moved for this long. */
const REST_MS = 300;
/** What the page does this soon after a move or a scroll is put down to it. An observer tells of a scroll frames later. */
const BLAME_MS = { hover: 35, scroll: 500 };
const MOST_REMEMBERED = 500;
const NOTICEABLE_DRAWING = 16;

/** Follows hovers and scrolls, and finds out whether they brought anything into view. */
export class Stirs {
  /** For each thing that a hover opened, the element that was pointed at. */
  readonly openedBy = new WeakMap<Element, Element>();
  last: Stir | undefined;
  readonly #activity: Pick<Activity, 'mark'>;
  readonly #byOrigin = new Map<number, Stir>();
  #origin = 0;
  #movedAt: number | undefined;
  #scrolled: Stir | undefined;
  /** The page as it was before the pointer came to where it is. */
  before: Snapshot | undefined;
  #recorded: Stir | undefined;

  constructor(activity: Pick<Activity, 'mark'>) {
    this.#activity = activity;
  }

  /** Stirs are numbered below zero, and gestures above. */
  mark(stir: Stir): void {
    if (stir.kind !== this.last?.kind || stir.element !== this.last.element) {
      this.#byOrigin.set(--this.#origin, (this.last = stir));
      this.before = undefined;
      this.#byOrigin.delete(this.#origin + MOST_REMEMBERED);
    }
    this.#activity.mark(this.#origin, BLAME_MS[stir.kind]);
    this.#movedAt = Date.now();
  }

  byOrigin(origin: number): Stir | undefined {
    return origin < 0 ? (this.#byOrigin.get(origin) ?? this.last) : undefined;
  }

  noteChange(stir: Stir, isContent: boolean): void {
    if (stir.kind === 'scroll' && isContent) this.#scrolled = stir;
    // A tooltip may come long after the pointer stopped.
    this.#movedAt ??= Date.now() - REST_MS;
  }

  get hasScrolledContent(): boolean {
    return this.#scrolled !== undefined;
  }

  /** A scroll that changed the page's content, as in a virtual list; once. */
  takeScroll(): Stir | undefined {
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

  isRecorded(stir: Stir): boolean {
    return stir === this.#recorded;
  }

  get isPending(): boolean {
    return this.#movedAt !== undefined;
  }

  get isFresh(): boolean {
    return this.#movedAt !== undefined && !this.isResting;
  }

  get isResting(): boolean {
    return this.#movedAt !== undefined && Date.now() - this.#movedAt >= REST_MS;
  }

  /** Notes what hovers opened between two snapshots. Returns the hover that the pointer rests in, if it showed something. */
  review(judge: Judge, latest: Snapshot, after: Snapshot, isResting: boolean): Stir | undefined {
    const { last } = this;
    if (isResting) this.#movedAt = undefined;
    if (last?.kind !== 'hover' || !(isResting || this.isPending)) return undefined;
    const before = (this.before ??= latest);
    const { changes, textAfter } = judge.scene(openCase({ id: 0, kind: 'hover' }, before), after);
    let isShowing = false;
    for (const root of changes.appeared) {
      const stir = lineage(root)
        .map((outer) => judge.attribution.touches.get(outer)?.stir)
        .find(Boolean);
      const pointedAt = stir?.element ?? (isResting && after.looks.get(root)?.isHoverOnly ? last.element : undefined);
      if (!pointedAt || holds(root, pointedAt)) continue;
      this.openedBy.set(root, pointedAt);
      judge.passing.add(root);
      isShowing ||=
        /[\p{L}\d]{2}/u.test(textAfter.of(root)) && (holds(pointedAt, last.element) || holds(last.element, pointedAt));
    }
    const [earlier, later] = [before, after].map(({ looks }) => looks.get(last.element)?.states.canvas);
    const isDrawn = Boolean(
      earlier &&
      later &&
      !judge.drawings.isEndless(last.element) &&
      fingerprintDistance(earlier, later) >= NOTICEABLE_DRAWING,
    );
    const isRewritten = changes.retexted.some((element) => judge.attribution.touches.get(element)?.stir === last);
    return isResting && (isShowing || isDrawn || isRewritten) ? last : undefined;
  }
}
