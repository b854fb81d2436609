// Keeps the server's one live page between calls, and closes it when it is idle.
import type { LivePage } from './live-page.ts';

export class Journeys {
  /** It stays after its browser has closed, so that its journey can still be saved. */
  latest: LivePage | undefined;
  readonly #idleMs: number;
  #turn: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(idleMs: number) {
    this.#idleMs = idleMs;
  }

  /** Agents send several actions at once, and mean them in order. */
  inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#turn.then(() => (clearTimeout(this.#idleTimer), work()));
    const rest = (): void => void (this.#idleTimer = setTimeout(() => void this.close(), this.#idleMs).unref());
    this.#turn = result.then(rest, rest);
    return result;
  }

  async close(): Promise<void> {
    await this.latest?.stop();
  }
}
