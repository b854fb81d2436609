// Finds the timers of one gesture that the next gesture cancelled.
import type { Pending } from '../activity/track.ts';
import { SHORT_TIMER_MS } from '../activity/work.ts';
import { QUIET_MS } from './gesture.ts';
import { runningTime } from '../dom/running-time.ts';

/**
 * Follows the timers that a gesture left running when the next began. A replay waits for them. If the next gesture
 * cancels one, as with a throttled write of the address, the recording never sees what the replay will.
 */
export class CancelledTimers {
  #left: (Pending & { dueAt: number })[] = [];

  leave(gesture: number, pending: Pending[]): void {
    this.#left = pending
      .filter(({ origin, recurring }) => origin === gesture && !recurring)
      .filter(({ kind, delay }) => kind === 'timer' && delay > QUIET_MS && delay <= SHORT_TIMER_MS)
      .map((timer) => ({ ...timer, dueAt: runningTime() + timer.dueIn }));
  }

  /** The gesture whose timer has gone before its time, or may have; once. */
  takeCancelled(pending: Pending[]): number | undefined {
    const isRunning = (timer: Pending): boolean =>
      pending.some(({ origin, label }) => origin === timer.origin && label === timer.label);
    const isSetAnew = (timer: Pending): boolean =>
      pending.some(({ origin, label }) => origin > timer.origin && label === timer.label);
    const ended = this.#left.filter((timer) => !isRunning(timer));
    this.#left = this.#left.filter(isRunning);
    return ended.find((timer) => runningTime() < timer.dueAt || isSetAnew(timer))?.origin;
  }
}
