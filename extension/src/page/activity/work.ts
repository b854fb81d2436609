// The types and limits by which a page's pending work is described.

/** A timer of up to this length is part of a reaction (a debounce, a fake delay); a longer one is a toast's or a poll's. */
export const SHORT_TIMER_MS = 1100;
/** A fast loop is an animation or a progress bar at first. One that runs longer than this is taken to never end. */
const LONGEST_FINITE_LOOP_MS = 1500;
/** A loop with a longer period is a clock or a poll from its start. */
export const FAST_LOOP_MS = 200;

/** An interval, or timers and frames that keep scheduling one another. */
export interface Loop {
  id: number;
  startedAt: number;
  period: number;
}

/** Why the page's script is running: which stimulus began it, and how it got here. */
export interface Cause {
  /** The number last given to `mark` when the work was begun. */
  origin: number;
  via: 'input' | 'timer' | 'long timer' | 'request';
  loop?: Loop;
  /** The longest timer on the way, in ms. */
  waited?: number;
  /** Whether this very callback has drawn a random number. */
  usedRandom?: boolean;
  /** The callbacks that led here, most recent last. A repeat shows a loop. */
  trail: unknown[];
}

/** Something that the page has begun and not finished. */
export interface Work {
  kind: 'timer' | 'frame' | 'request';
  /** A request's method and URL; a callback's delay and source. */
  label: string;
  /** A timer's length, in ms. */
  delay: number;
  /** A timer whose callback is going to load a script. */
  loadsScript?: boolean;
  startedAt: number;
  cause: Cause;
}

export function isEndless(loop: Loop | undefined, now: number): boolean {
  return loop !== undefined && (loop.period > FAST_LOOP_MS || now - loop.startedAt > LONGEST_FINITE_LOOP_MS);
}
