// Tracks how far a replay has come in the saved journey, so that what a server pushed comes at the same point again.
// All times are those of the saved journey, in ms since 1970.
import { setTimeout as delay } from 'node:timers/promises';

/** A pause between two messages is cut to this, which is well within a step's time. */
const LONGEST_PAUSE_MS = 3000;

/** A request that a replay is expected to make. */
export interface Milestone {
  at: number;
  isWrite: boolean;
}

export class Timeline {
  /** When the latest write began that the replay has repeated. */
  writtenAt = -Infinity;
  #reachedAt = -Infinity;
  readonly #milestones: Milestone[];
  #waiting: { holds(): boolean; resolve(): void }[] = [];

  constructor(milestones: Milestone[]) {
    this.#milestones = milestones;
  }

  lastWriteBefore(time: number): number {
    return this.#milestones.findLast(({ at, isWrite }) => isWrite && at < time)?.at ?? -Infinity;
  }

  reach({ at, isWrite }: Milestone): void {
    this.#reachedAt = Math.max(this.#reachedAt, at);
    if (isWrite) this.writtenAt = Math.max(this.writtenAt, at);
    this.#waiting = this.#waiting.filter(({ holds, resolve }) => (holds() ? (resolve(), false) : true));
  }

  /** Looks again whenever the replay has come further. */
  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => (holds() ? resolve() : this.#waiting.push({ holds, resolve })));
  }

  /** Waits for the requests that came before a message, then for as long as the server took, unless the page is ahead. */
  async due(time: number, previous: number): Promise<void> {
    const request = this.#milestones.findLast(({ at }) => at < time)?.at ?? -Infinity;
    const write = this.lastWriteBefore(time);
    await this.until(() => this.#reachedAt >= request && this.writtenAt >= write);
    const pause = Math.min(time - Math.max(previous, request), LONGEST_PAUSE_MS);
    if (pause > 0)
      await Promise.race([delay(pause, undefined, { ref: false }), this.until(() => this.#reachedAt > time)]);
  }
}
