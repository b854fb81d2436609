import { finiteAnimations } from '../activity/animations.ts';
import type { Activity, Pending } from '../activity/track.ts';
import { SHORT_TIMER_MS } from '../activity/work.ts';
import { focusedElement } from '../dom/tree.ts';
import type { Stir } from '../attribution/attribution.ts';
import {
  hasToastTimer,
  isAnswering,
  isDrawing,
  LONGEST_WAIT_MS,
  LOOP,
  outstandingWork,
  patienceFor,
} from './wait-for-settle.ts';
import { Hindsight } from '../attribution/cross-frame.ts';
import { type Books, takeIn } from './mutation-batches.ts';
import { type Case, type Context, Judge, openCase } from './check-writer.ts';
import { later } from '../activity/untracked-delay.ts';
import { type EffectReport, Ledger } from './pending-checks.ts';
import { type Moment, PROMPT_MS, QUIET_MS } from '../attribution/gesture-timing.ts';
import { MutationFeed } from '../attribution/mutation-feed.ts';
import { atAnimationsEnd } from '../snapshot/read-ahead.ts';
import { Reader } from '../snapshot/reader.ts';
import type { Candidate, Deed } from '../checks/scene.ts';
import type { Snapshot } from '../snapshot/scan.ts';
import { Stirs } from './pointer-triggers.ts';
import { Throttles } from '../attribution/cancelled-timers.ts';

const POLL_MS = 25;
/** When the next input is already here, this much quiet must do. */
const SHORTEST_QUIET_MS = 12;

export interface WatcherEvents {
  report(report: EffectReport): void;
  /** A hover or a scroll has turned out to matter. To record it, call `begin`. */
  stirMattered?(stir: Stir): void;
}

/** Watches what each gesture changes, and reports its checks: when the page settles, and again after each late effect. */
export class Watcher implements Books {
  readonly judge: Judge;
  readonly stirs: Stirs;
  readonly ledger: Ledger;
  latest: Snapshot | undefined;
  current: Case = openCase({ id: 0, kind: 'load' }, undefined);
  inputAt = Date.now();
  readonly #activity: Activity;
  readonly #events: WatcherEvents;
  readonly #feed: MutationFeed;
  readonly #reader = new Reader();
  readonly #hindsight = new Hindsight();
  readonly #throttles = new Throttles();
  #change = { at: Date.now(), byTimer: false };
  /** Since when the gesture has had effects that no report shows. */
  #owedSince: number | undefined = Date.now();
  /** Whether something else has changed the page since it was read. */
  #isStale = false;
  #isHeld = false;
  /** Whether the gesture's last report was made while animations were running. */
  #isReadAhead = false;
  #work = '';
  #revision = 0;
  #state: 'idle' | 'polling' | 'stopped' = 'idle';

  constructor(activity: Activity, context: Context, events: WatcherEvents) {
    this.#activity = activity;
    this.#events = events;
    this.judge = new Judge(context);
    this.stirs = new Stirs(activity);
    this.ledger = new Ledger(events.report);
    this.#feed = new MutationFeed(activity, () => this.#wake());
    this.#wake();
  }

  /** Whether the last input was so lately that the next one continues it, as a slider's values do. */
  get isRecent(): boolean {
    return Date.now() - this.inputAt < PROMPT_MS;
  }

  get #moment(): Moment {
    return { deed: this.current.deed, inputAt: this.inputAt, changedAt: Math.max(this.#change.at, this.inputAt) };
  }

  /** Call it just before a gesture, while the page is as the last one left it. Finishes that one's checks if it can. */
  close(): void {
    this.#takeMutations();
    if ((this.#owedSince === undefined && !this.#isStale) || this.#isHeld || !this.#reader.isQuick) return;
    if (this.#isCalm(this.#activity.pending(), SHORTEST_QUIET_MS)) {
      this.#conclude(this.#reader.readNow(this.judge.scanOptions(this.current)));
    }
  }

  /** What the last gesture changed, and no report shows yet, is counted with this one. */
  begin(deed: Deed, expectsEffect = false): void {
    this.#takeMutations();
    const { attribution } = this.judge;
    const readAt = this.latest?.takenAt ?? 0;
    const unreported = attribution.ownSince(readAt);
    if (this.#owedSince !== undefined) this.ledger.unsettle(unreported, this.current.deed.id, 'late');
    attribution.restart(readAt);
    this.#hindsight.forget();
    this.#throttles.leave(this.current.deed.id, this.#activity.pending());
    // An address is never counted with the next gesture, whose own timer may be about to change it again.
    if (this.latest && deed.kind !== 'elsewhere') this.latest.url = location.href;
    this.#work = '';
    this.current = { ...openCase(deed, this.latest), expectsEffect: expectsEffect && unreported.length === 0 };
    this.touch();
  }

  /** A gesture began in another frame or tab, at the time that its id tells. */
  beginElsewhere(id: number): void {
    this.latest = this.#hindsight.rewind(id, this.latest);
    this.begin({ id, kind: 'elsewhere' });
  }

  /** The gesture goes on: another key, the pointer's release. With `hold`, nothing is read until the next touch. */
  touch(hold = false): void {
    this.#activity.mark(this.current.deed.id);
    this.inputAt = Date.now();
    this.#isHeld = hold;
    this.judge.drawings.noteInput(this.current.deed.target);
    this.#owe({ at: this.inputAt, byTimer: false });
  }

  /** Names the gesture that brought this document, or brought it back. */
  attributeLoad(id: number, isRestored: boolean): void {
    if (isRestored) this.current = openCase({ id, kind: 'load' }, undefined);
    if (this.current.deed.kind !== 'load') return;
    this.current.deed.id = id;
    this.#owe();
  }

  /** The gesture had an effect outside the DOM. One whose worth is 0 is checked only if there is no other. */
  note(extra?: Candidate, isPerceived = true): void {
    if (isPerceived) this.current.expectsEffect = false;
    if (extra) this.current.extras.push(extra);
    this.#owe();
  }

  /** The page has changed its own address. When an earlier gesture's timer did, that is no effect of this one. */
  noteAddress(): void {
    const { origin, via } = this.#activity.cause();
    const { before, deed } = this.current;
    if (!before || via === 'input' || origin === deed.id) return this.note(undefined, false);
    before.url = location.href;
    if (this.latest) this.latest.url = location.href;
    this.ledger.dropAddresses(origin);
  }

  /** The page scrolled by itself. A smooth scroll goes on with no mutation and no timer to show for it. */
  noteScroll(): void {
    const at = Date.now();
    const isAnswer = at - this.#moment.changedAt < PROMPT_MS && at - this.inputAt < LONGEST_WAIT_MS;
    if (isAnswer && /^(pointer|key)$/.test(this.current.deed.kind)) this.#owe({ at, byTimer: false });
  }

  noteFocus(): void {
    this.current.deed.focused = focusedElement();
  }

  stir(stir: Stir): void {
    this.stirs.mark(stir);
    this.judge.drawings.noteInput(stir.element);
    this.current.isPointerStill = false;
    this.#wake();
  }

  /** Resolves when the last gesture's effects are reported, or `limitMs` is up. */
  async settled(limitMs: number): Promise<void> {
    const isAwaited = ({ delay, recurring, origin }: Pending): boolean =>
      !recurring && origin >= 0 && delay <= SHORT_TIMER_MS;
    const { loadedAt } = this.#feed;
    for (const deadline = Date.now() + limitMs; Date.now() < deadline; await later(POLL_MS)) {
      const pending = this.#activity.pending();
      this.#takeMutations();
      this.#followWork(pending);
      const isRead = this.#owedSince === undefined && (this.latest?.takenAt ?? 0) > loadedAt;
      if (isRead && !this.#isReadAhead && !pending.some(isAwaited)) return;
    }
  }

  stop(): void {
    this.#state = 'stopped';
    this.#revision++;
    this.#feed.stop();
  }

  #owe(change = this.#change): void {
    this.#change = change;
    this.#owedSince ??= Date.now();
    this.#revision++;
    this.#wake();
  }

  #wake(): void {
    if (this.#state !== 'idle') return;
    this.#state = 'polling';
    void later(POLL_MS).then(async () => {
      if (this.#state === 'polling') await this.#poll().catch(() => (this.#owedSince = undefined));
      if (this.#state === 'stopped') return;
      this.#state = 'idle';
      if (
        this.#owedSince !== undefined ||
        this.#isStale ||
        this.stirs.isPending ||
        this.#work !== '' ||
        this.#isReadAhead
      )
        this.#wake();
    });
  }

  #takeMutations(): void {
    this.#isStale ||= this.#feed.loadedAt >= (this.latest?.takenAt ?? Infinity);
    for (const batch of this.#feed.drain()) {
      const outcome = takeIn(batch, this.#moment, this);
      const byTimer = batch.cause.via !== 'request' && batch.at - this.inputAt > PROMPT_MS;
      if (outcome === 'effect') this.#owe({ at: batch.at, byTimer });
      this.#isStale ||= outcome === 'aside';
      this.current.isScrolledAway ||= this.stirs.hasScrolledContent && this.current.deed.kind !== 'scroll';
    }
  }

  /** The end of a timer, a request or an animation may change what no mutation shows, such as a field's value or a canvas. */
  #followWork(pending: Pending[]): void {
    const cutShort = this.#throttles.takeCancelled(pending);
    if (cutShort) this.ledger.dropAddresses(cutShort, cutShort);
    const work = outstandingWork(pending, this.#moment);
    const haveAnimationsEnded = this.#isReadAhead && finiteAnimations(this.latest?.shadowRoots).length === 0;
    // What a loop leaves behind when it ends by itself, as a progress bar does, is the gesture's late effect.
    if (this.#work.includes(LOOP) && !work.includes(LOOP)) this.#owe({ at: Date.now(), byTimer: true });
    else if (work !== this.#work || haveAnimationsEnded) this.#owe();
    this.#isReadAhead &&= !haveAnimationsEnded && Date.now() - this.inputAt < LONGEST_WAIT_MS;
    this.#work = work;
  }

  #isCalm(pending: Pending[], quietMs: number): boolean {
    return Date.now() - this.#change.at >= quietMs && !isAnswering(pending, this.#moment, this);
  }

  async #poll(): Promise<void> {
    this.#takeMutations();
    const pending = this.#activity.pending();
    this.#followWork(pending);
    const isStirring = pending.some(({ origin, kind, recurring }) => origin < 0 && kind === 'frame' && !recurring);
    this.current.isCanvasStirred ||=
      isStirring && !this.current.isPointerStill && this.stirs.last?.element.localName === 'canvas';
    const scrolled = this.stirs.takeScroll();
    if (scrolled) this.#events.stirMattered?.(scrolled);

    const now = Date.now();
    const owedSince = this.#owedSince;
    const isOverdue = now - Math.max(owedSince ?? now, this.inputAt) > patienceFor(pending);
    const isResting = owedSince === undefined && this.stirs.isResting && !isStirring && !isDrawing(pending, this);
    const isDue =
      owedSince === undefined
        ? isResting || (this.#isStale && !this.stirs.isPending)
        : isOverdue || this.#isCalm(pending, QUIET_MS);
    if (!isDue || this.#isHeld) return;

    const revision = this.#revision;
    const isOutdated = (): boolean => {
      this.#takeMutations();
      return this.#revision !== revision && !(isOverdue && this.inputAt <= now);
    };
    const snapshot = await this.#reader.read(this.judge.scanOptions(this.current), isOutdated);
    // What a loop removes between two slices outdates nothing else, but can't be named any more.
    const isIntact = snapshot && (isOverdue || [...snapshot.looks.keys()].every((element) => element.isConnected));
    if (snapshot && isIntact) this.#conclude(snapshot, isResting);
  }

  #conclude(after: Snapshot, isResting = false): void {
    const { judge } = this;
    this.#feed.observe(after.shadowRoots);
    // So that a password field is known as one before "show password" makes it a plain one.
    for (const [element, { states }] of after.looks) if ('value' in states) judge.context.isSecret(element);
    judge.attribution.setRunning(this.#activity.loops());
    judge.noteDraws(this.#activity.draws(), after);
    const hovered = this.latest && this.stirs.review(judge, this.latest, after, isResting);
    if (hovered) {
      this.latest = this.stirs.before;
      this.#events.stirMattered?.(hovered);
    }
    if (this.#owedSince !== undefined && !this.current.isScrolledAway) {
      this.#isReadAhead = after.unfinished.size > 0;
      const { id } = this.current.deed;
      const mayToast = hasToastTimer(this.#activity.pending(), this.#moment);
      const { checks, warnings } = atAnimationsEnd(after.shadowRoots, new Set(), () =>
        judge.rule(this.current, after, mayToast),
      );
      this.#hindsight.note({ changedAt: this.#change.at, earlier: this.latest, retract: this.ledger.bookmark(id) });
      this.ledger.write(id, checks, warnings, {
        ...this.#change,
        elapsed: this.current.before ? this.#change.at - this.inputAt : 0,
      });
    }
    this.latest = after;
    this.#owedSince = undefined;
    this.#isStale = this.#feed.loadedAt >= after.takenAt;
  }
}
