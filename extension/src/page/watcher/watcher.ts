// Waits for the page to settle after each gesture, takes its snapshots, and has its checks and views written.
import { ViewWriter } from './view-writer.ts';
import type { Activity, Pending } from '../activity/track.ts';
import { focusedElement } from '../dom/tree.ts';
import type { Trigger } from '../attribution/attribution.ts';
import {
  hasToastTimer,
  isFrameOfTrigger,
  isOnlyAnimating,
  isResponding,
  isAwaited,
  isDrawing,
  LONGEST_WAIT_MS,
  POLL_MS,
  SHORTEST_QUIET_MS,
  longestWaitFor,
} from './wait-for-settle.ts';
import { CrossFrameAttribution } from '../attribution/cross-frame.ts';
import { type WatcherState, attributeBatch } from './mutation-batches.ts';
import { type Observation, type Context, CheckWriter, newObservation } from './check-writer.ts';
import { untrackedDelay } from '../activity/untracked-delay.ts';
import { OutstandingWork } from './outstanding-work.ts';
import { PendingChecks } from './pending-checks.ts';
import { type Gesture, type GestureTiming, PROMPT_MS, QUIET_MS } from '../attribution/gesture.ts';
import { MutationFeed } from '../attribution/mutation-feed.ts';
import { atAnimationsEnd } from '../snapshot/read-ahead.ts';
import { Reader } from '../snapshot/reader.ts';
import type { Candidate } from '@witness/shared-schema/claims';
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';
import { PointerTriggers } from './pointer-triggers.ts';
import { CancelledTimers } from '../attribution/cancelled-timers.ts';
import type { WatcherEvents } from './watcher-events.ts';
import { runningTime } from '../dom/running-time.ts';

/** Watches what each gesture changes, and reports its checks: when the page settles, and again after each late effect. */
export class Watcher implements WatcherState {
  readonly writer: CheckWriter;
  readonly triggers: PointerTriggers;
  readonly pendingChecks: PendingChecks;
  latest: LiveSnapshot | undefined;
  current: Observation = newObservation({ id: 0, kind: 'load' }, undefined);
  inputAt = runningTime();
  readonly #activity: Activity;
  readonly #events: WatcherEvents;
  readonly #feed: MutationFeed;
  readonly #views: ViewWriter | undefined;
  readonly #reader = new Reader();
  readonly #crossFrame = new CrossFrameAttribution();
  readonly #cancelledTimers = new CancelledTimers();
  #change = { at: runningTime(), byTimer: false };
  /** Since when the gesture has had effects that no report shows. */
  #unreportedSince: number | undefined = runningTime();
  #isStale = false; // Something else has changed the page since it was read.
  #isHeld = false;
  readonly #work = new OutstandingWork();
  #revision = 0;
  #state: 'idle' | 'polling' | 'stopped' = 'idle';

  constructor(activity: Activity, context: Context, events: WatcherEvents) {
    this.#activity = activity;
    this.#events = events;
    this.writer = new CheckWriter(context);
    this.triggers = new PointerTriggers(activity);
    this.pendingChecks = new PendingChecks(events.report);
    this.#views = events.onView && new ViewWriter(this, events.onView);
    this.#feed = new MutationFeed(activity, () => this.#wake());
    this.#wake();
  }

  /** Whether the last input was so lately that the next one continues it, as a slider's values do. */
  get isRecent(): boolean {
    return runningTime() - this.inputAt < PROMPT_MS;
  }

  get #timing(): GestureTiming {
    return { gesture: this.current.gesture, inputAt: this.inputAt, changedAt: Math.max(this.#change.at, this.inputAt) };
  }

  /** Call it just before a gesture, while the page is as the last one left it. Finishes that one's checks if it can. */
  close(): void {
    this.#takeMutations();
    if ((this.#unreportedSince === undefined && !this.#isStale) || this.#isHeld || !this.#reader.isQuick) return;
    const isSettled = this.#isSettled(this.#activity.pending(), SHORTEST_QUIET_MS);
    if (isSettled || (!this.isRecent && isOnlyAnimating(this.#activity.pending())))
      this.#conclude(this.#reader.readNow(this.writer.scanOptions(this.current)), false, isSettled);
  }

  /** What the last gesture changed, and no report shows yet, is counted with this one. */
  begin(gesture: Gesture, expectsEffect = false): void {
    this.#takeMutations();
    const { attribution } = this.writer;
    const readAt = this.latest?.takenAt ?? 0;
    const unreported = attribution.ownSince(readAt);
    if (this.#unreportedSince !== undefined) this.pendingChecks.withdraw(unreported, this.current.gesture.id, 'late');
    attribution.restart(readAt);
    this.#crossFrame.forget();
    this.pendingChecks.current = gesture.id;
    this.#cancelledTimers.leave(this.current.gesture.id, this.#activity.pending());
    // An address is never counted with the next gesture, whose own timer may be about to change it again.
    if (this.latest && gesture.kind !== 'elsewhere') this.latest.url = location.href;
    this.#work.forget();
    this.current = { ...newObservation(gesture, this.latest), expectsEffect: expectsEffect && unreported.length === 0 };
    this.touch();
  }

  /** A gesture began in another frame or tab, at the time that its id tells. */
  beginElsewhere(id: number): void {
    this.latest = this.#crossFrame.rewind(id, this.latest);
    this.begin({ id, kind: 'elsewhere' });
  }

  /** The gesture goes on: another key, the pointer's release. With `hold`, nothing is read until the next touch. */
  touch(hold = false): void {
    this.#activity.mark(this.current.gesture.id);
    this.inputAt = runningTime();
    this.#isHeld = hold;
    this.writer.drawings.noteInput(this.current.gesture.target);
    this.#markUnreported({ at: this.inputAt, byTimer: false });
  }

  /** The gesture's step has changed, so its checks are written anew. */
  revise(): void {
    this.pendingChecks.clear(this.current.gesture.id);
    this.#markUnreported();
  }

  /** Names the gesture that brought this document, or brought it back. */
  attributeLoad(id: number, isRestored: boolean): void {
    if (isRestored) this.current = newObservation({ id, kind: 'load' }, undefined);
    if (this.current.gesture.kind !== 'load') return;
    this.current.gesture.id = id;
    this.#markUnreported();
  }

  /** The gesture had an effect outside the DOM. One whose score is 0 is checked only if there is no other. */
  note(extra?: Candidate, isPerceived = true): void {
    if (isPerceived) this.current.expectsEffect = false;
    if (extra) this.current.extras.push(extra);
    this.#markUnreported();
  }

  /** The page has changed its own address. When an earlier gesture's timer did, that is no effect of this one. */
  noteAddress(): void {
    const { origin, via } = this.#activity.cause();
    const { before, gesture } = this.current;
    if (!before || via === 'input' || origin === gesture.id) return this.note(undefined, false);
    before.url = location.href;
    if (this.latest) this.latest.url = location.href;
    this.pendingChecks.dropAddresses(origin);
  }

  /** The page scrolled by itself. A smooth scroll goes on with no mutation and no timer to show for it. */
  noteScroll(): void {
    const at = runningTime();
    const isAnswer = at - this.#timing.changedAt < PROMPT_MS && at - this.inputAt < LONGEST_WAIT_MS;
    if (isAnswer && /^(pointer|key)$/.test(this.current.gesture.kind)) this.#markUnreported({ at, byTimer: false });
  }

  noteFocus(): void {
    this.current.gesture.focused = focusedElement();
  }

  trigger(trigger: Trigger): void {
    this.triggers.mark(trigger);
    this.writer.drawings.noteInput(trigger.element);
    this.current.isPointerStill = false;
    this.#wake();
  }

  /** Resolves when the last gesture's effects are reported, or `limitMs` is up. */
  async settled(limitMs: number): Promise<void> {
    const { loadedAt } = this.#feed;
    for (const deadline = runningTime() + limitMs; runningTime() < deadline; await untrackedDelay(POLL_MS)) {
      const pending = this.#activity.pending();
      this.#takeMutations();
      this.#followWork(pending);
      const isRead = this.#unreportedSince === undefined && (this.latest?.takenAt ?? 0) > loadedAt;
      if (isRead && !this.#work.isAnimating && !pending.some(isAwaited)) return;
    }
  }

  stop(): void {
    this.#state = 'stopped';
    this.#revision++;
    this.#feed.stop();
  }

  #markUnreported(change = this.#change): void {
    this.#change = change;
    this.#unreportedSince ??= runningTime();
    this.#revision++;
    this.#wake();
  }

  #wake(): void {
    if (this.#state !== 'idle') return;
    this.#state = 'polling';
    void untrackedDelay(POLL_MS).then(async () => {
      if (this.#state === 'polling') await this.#poll().catch((error: unknown) => this.#fail(error));
      if (this.#state === 'stopped') return;
      this.#state = 'idle';
      if (this.#unreportedSince !== undefined || this.#isStale || this.triggers.isPending || this.#work.isPending)
        this.#wake();
    });
  }

  #fail(error: unknown): void {
    [this.#unreportedSince, this.#isStale] = [undefined, false];
    this.#events.onError(error);
  }

  #takeMutations(): void {
    this.#isStale ||= this.#feed.loadedAt >= (this.latest?.takenAt ?? Infinity);
    for (const batch of this.#feed.drain()) {
      const outcome = attributeBatch(batch, this.#timing, this);
      const byTimer = batch.cause.via !== 'request' && batch.at - this.inputAt > PROMPT_MS;
      if (outcome === 'effect') this.#markUnreported({ at: batch.at, byTimer });
      this.current.hasRequested ||= outcome === 'effect' && batch.cause.hasRequested;
      this.#isStale ||= outcome === 'aside';
      this.current.isScrolledAway ||= this.triggers.hasScrolledContent && this.current.gesture.kind !== 'scroll';
    }
  }

  #followWork(pending: Pending[]): void {
    const cutShort = this.#cancelledTimers.takeCancelled(pending);
    if (cutShort) this.pendingChecks.dropAddresses(cutShort, cutShort);
    const progress = this.#work.poll(pending, this.#timing, this.latest?.shadowRoots);
    // What a loop leaves behind when it ends by itself, as a progress bar does, is the gesture's late effect.
    if (progress) this.#markUnreported(progress === 'loop ended' ? { at: runningTime(), byTimer: true } : undefined);
  }

  #isSettled(pending: Pending[], quietMs: number): boolean {
    return runningTime() - this.#change.at >= quietMs && !isResponding(pending, this.#timing, this);
  }

  async #poll(): Promise<void> {
    this.#takeMutations();
    const pending = this.#activity.pending();
    this.#followWork(pending);
    const isTriggerDrawing = pending.some(isFrameOfTrigger);
    this.current.isCanvasHovered ||=
      isTriggerDrawing && !this.current.isPointerStill && this.triggers.last?.element.localName === 'canvas';
    const scrolled = this.triggers.takeScroll();
    if (scrolled) this.#events.onTrigger?.(scrolled);
    const now = runningTime();
    const unreportedSince = this.#unreportedSince;
    const isOverdue = now - Math.max(unreportedSince ?? now, this.inputAt) > longestWaitFor(pending);
    const isResting =
      unreportedSince === undefined && this.triggers.isResting && !isTriggerDrawing && !isDrawing(pending, this);
    const isDue =
      unreportedSince === undefined
        ? isResting || (this.#isStale && !this.triggers.isPending)
        : isOverdue || this.#isSettled(pending, QUIET_MS);
    if (!isDue || this.#isHeld) return;

    const revision = this.#revision;
    const isOutdated = (): boolean => {
      this.#takeMutations();
      return this.#revision !== revision && !(isOverdue && this.inputAt <= now);
    };
    const snapshot = await this.#reader.read(this.writer.scanOptions(this.current), isOutdated);
    // What a loop removes between two slices outdates nothing else, but can't be named any more.
    const isIntact = snapshot && (isOverdue || [...snapshot.elements.values()].every((element) => element.isConnected));
    if (snapshot && isIntact) this.#conclude(snapshot, isResting);
  }

  /** Of a page that a script is still animating, no new look is taken. */
  #conclude(after: LiveSnapshot, isResting: boolean, isSettled = true): void {
    const { writer } = this;
    this.#feed.observe(after.shadowRoots);
    writer.attribution.setRunning(this.#activity.loops());
    writer.noteRandomValues(this.#activity.randomValues(), after);
    const hovered = this.latest && this.triggers.review(writer, this.latest, after, isResting);
    if (hovered) {
      this.latest = this.triggers.before;
      this.#events.onTrigger?.(hovered);
    }
    const isEffect = this.#unreportedSince !== undefined && !this.current.isScrolledAway;
    if (isEffect) {
      this.#work.isAnimating = after.unfinished.length > 0;
      const [{ id }, mayToast] = [this.current.gesture, hasToastTimer(this.#activity.pending(), this.#timing)];
      const { checks, warnings } = atAnimationsEnd(after.shadowRoots, new Set(), () =>
        writer.write(this.current, after, mayToast),
      );
      this.#crossFrame.note({
        changedAt: this.#change.at,
        earlier: this.latest,
        retract: this.pendingChecks.bookmark(id),
      });
      const steady = isSettled ? checks : this.pendingChecks.steadyAmong(id, checks);
      const elapsed = this.current.before ? this.#change.at - this.inputAt : 0;
      this.pendingChecks.write(id, steady, isSettled ? warnings : [], { ...this.#change, elapsed, after });
    }
    this.#views?.note(after, this.current.gesture, isEffect && isSettled, this.#change.byTimer);
    this.latest = after;
    this.#unreportedSince = undefined;
    this.#isStale = this.#feed.loadedAt >= after.takenAt;
  }
}
