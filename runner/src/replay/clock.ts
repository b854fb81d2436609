// Step timeouts.
import type { Busy } from '@witness/extension/page';

/** A slow server is not a broken app: the default time stretches this far while a request is unanswered. */
export const LONGEST_STRETCH_MS = 30_000;
/** It stretches further while a streamed reply keeps coming. One that goes on for longer is a live feed. */
const LONGEST_STREAM_MS = 180_000;
/** What the page gets to show a slow answer, once it has come. */
const AFTER_ANSWER_MS = 1500;
/** Once the verdict is known, a step on a settled page gets only this long. */
const SHORT_WAIT_MS = 150;

export interface TimeLimit {
  ms: number;
  /** False when the user gave the time. */
  stretches: boolean;
  /** Ends early on a settled page. */
  hurried: boolean;
}

/** Tracks one step's timeout, which is extended while a request is pending. */
export class Clock {
  readonly limit: TimeLimit;
  readonly #now: () => number;
  readonly #startedAt: number;
  #requestSeenAt = -Infinity;
  #streamSeenAt = -Infinity;
  #busyAt: number;

  constructor(limit: TimeLimit, now = (): number => performance.now()) {
    this.limit = limit;
    this.#now = now;
    this.#startedAt = this.#busyAt = now();
  }

  get elapsed(): number {
    return this.#now() - this.#startedAt;
  }

  get remaining(): number {
    const { ms, stretches } = this.limit;
    const stretched = Math.min(this.#requestSeenAt + AFTER_ANSWER_MS - this.#startedAt, LONGEST_STRETCH_MS);
    const streamed = Math.min(this.#streamSeenAt + AFTER_ANSWER_MS - this.#startedAt, LONGEST_STREAM_MS);
    return Math.max(ms, stretches ? Math.max(stretched, streamed) : 0) - this.elapsed;
  }

  /** Takes note of what the page is doing. */
  observe(busy: Busy[], isStreaming = false): void {
    if (isStreaming) this.#streamSeenAt = this.#now();
    if (busy.length > 0) this.#busyAt = this.#now();
    if (busy.some(({ kind }) => kind === 'request')) this.#requestSeenAt = this.#now();
  }

  get isUp(): boolean {
    return this.remaining <= 0 || (this.limit.hurried && this.#now() - this.#busyAt >= SHORT_WAIT_MS);
  }
}
