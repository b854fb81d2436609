// Tracks which input, timer or request the page's running script comes from.
import { intercept } from './intercept.ts';
import type { Cause, Loop } from './work.ts';

/** Frameworks render a task or two after the callback that changed their state; its cause is kept that long. */
const CAUSE_LINGERS_MS = 40;
/** Beside a fast loop some callback has always just run, so its cause is kept only for that task's own work. */
const FAST_LOOP_LINGERS_MS = 3;
/** No event marks the end of a task's promise chains, so they are followed this many links. */
const MICROTASKS_FOLLOWED = 64;
const RANDOM_VALUES_KEPT = 8;
const TRIGGER_EVENTS = /^((pointer|mouse)(over|enter|move|out|leave)|scroll)$/;

/** Knows why the page's script is running. Browsers have no context that follows async work, so this goes by what ran last. */
export class Causes {
  /** Taken before the page can put a fake clock in its place. */
  readonly #now = performance.now.bind(performance);
  #stimulus: Cause = { origin: 0, via: 'input', trail: [] };
  #trigger: Cause | undefined;
  /** The cause at the last message that the page sent itself, which is how React schedules a render. */
  #posted: Cause | undefined;
  #running = this.#stimulus;
  /** The causes that ran last and are still to be blamed, the latest first. */
  #lingering: { cause: Cause; until: number }[] = [];
  /** The page's latest random numbers. */
  readonly randomValues: number[] = [];
  #randomCount = 0;
  #depth = 0;
  #rendersDue = 0;
  #microtasksLeft = 0;

  readonly stop = intercept(MessagePort.prototype, 'postMessage', (proceed, args) => {
    if (args[0] === null || args[0] === undefined) this.#posted = this.current;
    return proceed(...args);
  });

  get current(): Cause {
    if (this.#depth > 0 || this.#rendersDue > 0) return this.#running;
    // On a busy machine one event's handlers may outlast the time for which a cause lingers.
    const event = window.event as (MouseEvent & MessageEvent) | undefined;
    if (this.#trigger && TRIGGER_EVENTS.test(event?.type ?? '') && !event?.buttons) return this.#trigger;
    if (this.#posted && event?.target instanceof MessagePort && event.data === null) return this.#posted;
    return this.#lingering.find(({ until }) => this.#now() < until)?.cause ?? this.#stimulus;
  }

  /** Beside a fast loop some callback has always just run, so only work begun in its very task belongs to the loop. */
  get enclosingLoop(): Loop | undefined {
    return this.#depth > 0 || this.#microtasksLeft > 0 ? this.#running.loop : undefined;
  }

  /** Returns the undo. */
  trackRandom(): () => void {
    return intercept(Math, 'random', (proceed) => {
      if (this.#depth > 0) this.#running.usedRandom = true;
      const draw = proceed() as number;
      this.randomValues[this.#randomCount++ % RANDOM_VALUES_KEPT] = draw;
      return draw;
    });
  }

  mark(origin: number, forMs?: number): void {
    const cause: Cause = { origin, via: 'input', trail: [] };
    if (forMs === undefined) this.#stimulus = cause;
    this.#trigger = forMs === undefined ? undefined : cause;
    this.resume(cause, forMs);
  }

  /** Runs a callback of the page's under its cause. */
  run<Result>(cause: Cause, callback: () => Result): Result {
    this.#running = cause;
    this.#depth++;
    try {
      return callback();
    } finally {
      this.#depth--;
      this.resume(cause);
    }
  }

  resume(cause: Cause, forMs?: number): void {
    this.#running = cause;
    const isFastLoop = cause.loop !== undefined && cause.loop.period < CAUSE_LINGERS_MS * 2;
    const linger = (): void => {
      const until = this.#now() + (forMs ?? (isFastLoop ? FAST_LOOP_LINGERS_MS : CAUSE_LINGERS_MS));
      if (this.#running === cause)
        this.#lingering = [{ cause, until }, ...this.#lingering.filter((earlier) => earlier.until > until)];
    };
    linger();
    // The cause holds through the render that the callback has queued, however long that takes.
    this.#rendersDue++;
    void Promise.resolve().then(() => {
      this.#rendersDue--;
      linger();
    });
    if (!cause.loop) return;
    if (this.#microtasksLeft <= 0) void Promise.resolve().then(this.#countDown);
    this.#microtasksLeft = MICROTASKS_FOLLOWED;
  }

  readonly #countDown = (): void => {
    if (--this.#microtasksLeft > 0) void Promise.resolve().then(this.#countDown);
  };
}
