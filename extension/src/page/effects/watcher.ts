import { finiteAnimations } from '../activity/animations.ts';
import type { Activity, Pending } from '../activity/track.ts';
import { SHORT_TIMER_MS } from '../activity/work.ts';
import { type Blame, PUSHED, type Stir } from './attribution.ts';
import { type Case, type Context, Judge } from './judge.ts';
import { type EffectReport, Ledger } from './ledger.ts';
import { type Batch, MutationFeed } from './mutation-feed.ts';
import { Reader } from './reader.ts';
import type { Candidate, Deed } from './scene.ts';
import type { Snapshot } from './snapshot.ts';
import { Stirs } from './stirs.ts';

const POLL_MS = 25;
/** The page has had its say when it has been quiet this long. */
const QUIET_MS = 60;
/** When the next input is already here, this much quiet must do. */
const SHORTEST_QUIET_MS = 12;
/** A page that is never quiet, or whose request is never answered, is read anyway after this long. */
const LONGEST_WAIT_MS = 4000;
/** What a loop changes this soon after an input is probably the input's doing. */
const PROMPT_MS = 300;
/** What changes this long after the input, with no timer or request behind it, may be pushed by a server. */
const UNPROMPTED_MS = 1500;

export interface WatcherEvents {
  report(report: EffectReport): void;
  /** A hover or a scroll has turned out to matter. To record it, call `begin`. */
  stirMattered?(stir: Stir): void;
}

/** Watches what each gesture changes, and reports the checks that follow: first when the page settles, and again after each late effect. */
export class Watcher {
  readonly judge: Judge;
  readonly stirs: Stirs;
  latest: Snapshot | undefined;
  readonly #activity: Activity;
  readonly #context: Context;
  readonly #events: WatcherEvents;
  readonly #ledger: Ledger;
  readonly #feed: MutationFeed;
  readonly #reader = new Reader();
  #case = Watcher.#open({ id: 0, kind: 'load' }, undefined, false);
  #inputAt = Date.now();
  #change = { at: Date.now(), byTimer: false };
  /** Since when the gesture has had effects that no report shows. */
  #owedSince: number | undefined = Date.now();
  #isStale = false;
  #isHeld = false;
  #work = '';
  #revision = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isStopped = false;

  static #open(deed: Deed, before: Snapshot | undefined, expectsEffect: boolean): Case {
    return { deed, before, expectsEffect, extras: [], isPointerStill: true, isCanvasStirred: false };
  }

  constructor(activity: Activity, context: Context, events: WatcherEvents) {
    this.#activity = activity;
    this.#context = context;
    this.#events = events;
    this.judge = new Judge(context);
    this.stirs = new Stirs(activity);
    this.#ledger = new Ledger(events.report);
    this.#feed = new MutationFeed(activity, () => this.#wake());
    this.#wake();
  }

  get current(): Readonly<Case> {
    return this.#case;
  }

  /** Whether the gesture's last input was so lately that the next one continues it, as a slider's values do. */
  get isRecent(): boolean {
    return Date.now() - this.#inputAt < PROMPT_MS;
  }

  get inputAt(): number {
    return this.#inputAt;
  }

  /** Whether neither input nor a timer or request of the page's is behind what is running now. */
  get isUnprovoked(): boolean {
    return (
      this.#activity.cause().via === 'input' &&
      Date.now() - this.#inputAt > SHORTEST_QUIET_MS &&
      document.readyState === 'complete'
    );
  }

  /** A gesture outside the page is about to be announced. What changes until then is that one's. */
  expectElsewhere(): void {
    this.begin({ id: 0, kind: 'elsewhere' });
  }

  /** Call it just before a gesture, while the page is as the last one left it. Finishes that one's checks if it can. */
  close(): void {
    this.#takeMutations();
    if (this.#owedSince === undefined && !this.#isStale) return;
    const isCalm = !this.#isBusy(this.#activity.pending()) && Date.now() - this.#change.at >= SHORTEST_QUIET_MS;
    if (isCalm && !this.#isHeld && this.#reader.isQuick) this.#conclude(this.#reader.readNow(this.#scanOptions()));
  }

  /** What the last gesture changed and no report shows yet is counted with this one. */
  begin(deed: Deed, expectsEffect = false): void {
    this.#takeMutations();
    const isMerged = this.#owedSince !== undefined && this.#case.deed.kind !== 'load';
    if (this.#owedSince !== undefined) {
      const unreported = [...this.judge.attribution.touches].filter(
        ([, { at, isOwn }]) => isOwn && at > (this.latest?.takenAt ?? 0),
      );
      this.#ledger.unsettle(
        unreported.map(([element]) => element),
        this.#case.deed.id,
        false,
      );
    }
    if (this.latest) this.judge.attribution.restart(this.latest.takenAt);
    this.#case = Watcher.#open(deed, this.latest, expectsEffect && !isMerged);
    this.#isHeld = false;
    this.touch();
  }

  /** The gesture goes on: another key, the pointer's release. With `hold`, nothing is read until the next touch. */
  touch(hold = false): void {
    this.#activity.mark(this.#case.deed.id);
    this.#inputAt = Date.now();
    this.#isHeld = hold;
    this.judge.drawings.noteInput(this.#case.deed.target);
    this.#owe({ at: this.#inputAt, byTimer: false });
  }

  /** The gesture began earlier than was thought, as a double-click does. */
  rewind(before: Snapshot | undefined): void {
    this.#case.before = before ?? this.#case.before;
    this.touch();
  }

  /** Names the gesture that brought this document. */
  attributeLoad(id: number, isRestored: boolean): void {
    if (isRestored) this.#case = Watcher.#open({ id, kind: 'load' }, undefined, false);
    if (this.#case.deed.kind !== 'load') return;
    this.#case.deed.id = id;
    this.#owe(this.#change);
  }

  /** The gesture had an effect outside the DOM. One whose worth is 0 is checked only if there is no other. */
  note(extra?: Candidate, isPerceived = true): void {
    if (isPerceived) this.#case.expectsEffect = false;
    if (extra) this.#case.extras.push(extra);
    this.#owe(this.#change);
  }

  stir(stir: Stir, isFar: boolean): void {
    this.stirs.mark(stir);
    this.judge.drawings.noteInput(stir.element);
    if (isFar) this.#case.isPointerStill = false;
    this.#wake();
  }

  /** Resolves when the last gesture's effects are reported, or `limitMs` is up. */
  async settled(limitMs: number): Promise<void> {
    const deadline = Date.now() + limitMs;
    const isWaiting = ({ kind, delay, recurring, origin }: Pending): boolean =>
      !recurring && origin >= 0 && (kind !== 'timer' || delay <= SHORT_TIMER_MS);
    while (
      Date.now() < deadline &&
      (this.#owedSince !== undefined || this.#activity.pending().some(isWaiting) || this.#hasNewWork())
    ) {
      this.#wake();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#revision++;
    this.#feed.stop();
    clearTimeout(this.#timer);
  }

  #owe(change: { at: number; byTimer: boolean }): void {
    this.#change = change;
    this.#owedSince ??= Date.now();
    this.#revision++;
    this.#wake();
  }

  #wake(): void {
    if (this.#isStopped) return;
    this.#timer ??= setTimeout(async () => {
      const goesOn = await this.#poll().catch(() => false);
      this.#timer = undefined;
      if (goesOn) this.#wake();
    }, POLL_MS);
  }

  #blame({ cause: { origin, via, loop }, at }: Batch): Blame {
    const { deed } = this.#case;
    const stir = this.stirs.byOrigin(origin);
    if (stir) return { by: 'stir', stir };
    if (loop !== undefined) return { by: 'loop', loop, isPrompt: at - this.#inputAt < PROMPT_MS };
    if (via === 'long timer' && (origin !== deed.id || deed.kind === 'load')) return { by: 'past' };
    return via === 'input' && at - this.#inputAt > UNPROMPTED_MS
      ? { by: 'loop', loop: PUSHED, isPrompt: false }
      : { by: 'gesture' };
  }

  #takeMutations(): void {
    const { attribution, passing } = this.judge;
    const { deed } = this.#case;
    for (const batch of this.#feed.drain()) {
      const blame = this.#blame(batch);
      const changed = [...attribution.take(batch.records, blame, batch.at, this.#context.isForeign)];
      const { origin, via } = batch.cause;
      const restless = changed.filter((element) => attribution.isRestless(element));
      if (changed.length === 0) continue;
      if (blame.by === 'stir' && blame.stir.kind !== deed.kind) {
        this.stirs.noteChange(
          blame.stir,
          changed.some((element) => attribution.touches.get(element)?.isContent),
        );
        this.#isStale = true;
      } else if (blame.by === 'past') {
        for (const element of changed) if (!element.matches('html, body')) passing.add(element);
        this.#ledger.unsettle(changed, origin, true);
        this.#isStale = true;
      } else if (restless.length > 0) {
        this.#ledger.unsettle(
          restless.filter((element) => !passing.has(element)),
          blame.by === 'loop' ? origin : deed.id,
          false,
        );
        if (origin !== deed.id) for (const element of restless) passing.add(element);
      } else if (blame.by === 'gesture' && origin > 0 && origin < deed.id)
        this.#ledger.unsettle(changed, origin, false);
      const isEffect =
        blame.by === 'stir' ? blame.stir.kind === deed.kind : blame.by !== 'past' && restless.length < changed.length;
      if (isEffect) this.#owe({ at: batch.at, byTimer: via !== 'request' && batch.at - this.#inputAt > PROMPT_MS });
    }
  }

  #isBusy(pending: Pending[]): boolean {
    const isOwn = ({ origin }: Pending): boolean =>
      origin >= 0 || this.stirs.byOrigin(origin)?.kind === this.#case.deed.kind;
    if (this.#isDrawing(pending)) return true;
    if (
      document.readyState === 'loading' ||
      pending.some((work) => !work.recurring && work.kind !== 'timer' && isOwn(work))
    )
      return true;
    if (pending.some((work) => !work.recurring && work.delay <= QUIET_MS && isOwn(work))) return true;
    // What the pointer sets off as it moves on, such as a button's fade, is no effect and is not waited for.
    const cutOff = Math.max(this.#change.at, this.#inputAt) + QUIET_MS * 2 - performance.timeOrigin;
    return finiteAnimations(this.latest?.shadowRoots).some(
      ({ startTime, effect }) =>
        (Number(startTime ?? performance.now()) <= cutOff || this.#case.deed.kind === 'hover') &&
        !this.judge.attribution.isRestless((effect as KeyframeEffect).target ?? document.documentElement),
    );
  }

  #isDrawing(pending: Pending[]): boolean {
    return pending.some(({ kind }) => kind === 'frame') && this.judge.drawings.isInProgress(this.latest);
  }

  /** A timer or a request may change what no mutation shows, such as a field's value or a canvas. */
  #hasNewWork(pending = this.#activity.pending()): boolean {
    const own = pending.filter(
      ({ origin }) => origin === this.#case.deed.id || (origin === 0 && this.#case.deed.kind === 'load'),
    );
    const work = own.flatMap(({ kind, recurring, delay }) => (recurring ? [] : kind + delay)).join();
    const hasChanged = work !== this.#work;
    this.#work = work;
    if (hasChanged) this.#owe(this.#change);
    return hasChanged;
  }

  /** Returns whether to look again. */
  async #poll(): Promise<boolean> {
    this.#takeMutations();
    const pending = this.#activity.pending();
    this.#hasNewWork(pending);
    const isStirring = pending.some(({ origin, kind, recurring }) => origin < 0 && kind === 'frame' && !recurring);
    if (isStirring && this.stirs.last?.element.localName === 'canvas' && !this.#case.isPointerStill)
      this.#case.isCanvasStirred = true;
    const scrolled = this.stirs.takeScroll();
    if (scrolled) this.#events.stirMattered?.(scrolled);

    const now = Date.now();
    const isOwed = this.#owedSince !== undefined;
    const isOverdue =
      isOwed &&
      now - Math.max(this.#owedSince ?? now, this.#inputAt) > LONGEST_WAIT_MS &&
      !pending.some(
        ({ kind, recurring }) => kind === 'request' && !recurring && now - this.#inputAt < LONGEST_WAIT_MS * 8,
      );
    const isCalm = now - this.#change.at >= QUIET_MS && !this.#isHeld && !this.#isBusy(pending);
    const isResting =
      this.stirs.isResting &&
      !isStirring &&
      !this.#isDrawing(pending) &&
      (isOwed || finiteAnimations(this.latest?.shadowRoots).length === 0);
    if (isOwed ? isCalm || (isOverdue && !this.#isHeld) : isResting || (this.#isStale && !this.stirs.isPending)) {
      const revision = this.#revision;
      const isStale = (): boolean => (
        this.#takeMutations(),
        this.#revision !== revision && !(isOverdue && this.#inputAt <= now)
      );
      const snapshot = await this.#reader.read(this.#scanOptions(), isStale);
      if (snapshot) this.#conclude(snapshot, !isOwed && isResting);
    }
    return this.#owedSince !== undefined || this.#isStale || this.stirs.isPending || this.#work !== '';
  }

  #scanOptions(): { mustRead: Set<Element>; isForeign: Context['isForeign'] } {
    return { mustRead: this.judge.mustRead(this.#case), isForeign: this.#context.isForeign };
  }

  #conclude(after: Snapshot, isResting = false): void {
    const { judge } = this;
    this.#feed.observe(after.shadowRoots);
    for (const [element, { states }] of after.looks) if ('value' in states) this.#context.isSecret(element);
    judge.attribution.setRunning(this.#activity.loops());
    const hovered = this.latest && this.stirs.review(judge, this.latest, after, isResting);
    if (hovered) this.#events.stirMattered?.(hovered);
    if (this.#owedSince !== undefined) {
      const theCase = this.#case;
      const hasLongTimer = this.#activity
        .pending()
        .some(({ origin, delay, recurring }) => origin === theCase.deed.id && delay > QUIET_MS * 10 && !recurring);
      const { checks, warnings } = judge.rule(theCase, judge.scene(theCase, after), hasLongTimer);
      this.#ledger.write(theCase.deed.id, checks, warnings, {
        ...this.#change,
        elapsed: this.#change.at - this.#inputAt,
      });
    }
    this.latest = after;
    this.#owedSince = undefined;
    this.#isStale = false;
  }
}
