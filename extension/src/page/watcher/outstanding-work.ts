// Follows the work that a gesture left running, so that the page is read again when it ends.
import { finiteAnimations } from '../activity/animations.ts';
import type { Pending } from '../activity/track.ts';
import type { GestureTiming } from '../attribution/gesture.ts';
import { LONGEST_WAIT_MS } from './wait-for-settle.ts';
import { runningTime } from '../dom/running-time.ts';

const LOOP = 'loop';

/**
 * Follows the timers, requests, loops and animations that a gesture left running. When one ends it may have changed
 * what no mutation shows, such as a field's value or a canvas, so the page is read again.
 */
export class OutstandingWork {
  /** Whether the gesture's last report was made while animations were running. */
  isAnimating = false;
  /** The work as text, which changes when the work does. */
  #work = '';

  get isPending(): boolean {
    return this.#work !== '' || this.isAnimating;
  }

  forget(): void {
    this.#work = '';
  }

  /** Says what has happened since the last call, if anything. */
  poll(
    pending: Pending[],
    { gesture, inputAt }: GestureTiming,
    shadowRoots?: ShadowRoot[],
  ): 'loop ended' | 'changed' | undefined {
    const isLoad = gesture.kind === 'load';
    const own = pending.filter(({ origin, recurring }) =>
      isLoad ? origin === 0 && !recurring : origin === gesture.id,
    );
    const work = [...new Set(own.map(({ kind, delay, recurring }) => (recurring ? LOOP : kind + delay)))]
      .toSorted()
      .join();
    const earlier = this.#work;
    const haveAnimationsEnded = this.isAnimating && finiteAnimations(shadowRoots).length === 0;
    this.isAnimating &&= !haveAnimationsEnded && runningTime() - inputAt < LONGEST_WAIT_MS;
    this.#work = work;
    if (earlier.includes(LOOP) && !work.includes(LOOP)) return 'loop ended';
    return work !== earlier || haveAnimationsEnded ? 'changed' : undefined;
  }
}
