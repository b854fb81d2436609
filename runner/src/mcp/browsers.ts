// Keeps browsers running between MCP calls, and queues the calls.
import { availableParallelism } from 'node:os';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import { SpareContext } from './spare-context.ts';

/** More calls than this wait their turn: on a crowded machine, steps would run out of time and fail for nothing. */
const MOST_AT_ONCE = Math.min(Math.max(availableParallelism(), 3), 8);

/** Browsers that are kept between calls, and closed when none has come for a while. */
export class WarmBrowsers {
  readonly headless: BrowserPool;
  readonly headed: BrowserPool;
  readonly #idleMs: number;
  readonly #waiting: (() => void)[] = [];
  readonly #spare = new SpareContext();
  #running = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor({ idleMs }: { idleMs: number }) {
    this.headless = {
      ...createBrowserPool(),
      newContext: (browser, options) => this.#spare.take(browser, options),
      closesLater: true,
    };
    this.headed = createBrowserPool({ headed: true });
    this.#idleMs = idleMs;
  }

  async inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    clearTimeout(this.#idleTimer);
    if (this.#running < MOST_AT_ONCE) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else if (--this.#running === 0) this.#rest();
    }
  }

  #rest(): void {
    this.#idleTimer = setTimeout(() => void this.close(), this.#idleMs).unref();
    // The reply goes out first.
    setImmediate(() => this.#spare.refill());
  }

  async close(): Promise<void> {
    await Promise.all([this.headless.close(), this.headed.close()]);
  }
}
