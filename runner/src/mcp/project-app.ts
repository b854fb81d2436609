// Starts the app for MCP calls, by the config's `start`.
import type { RunOptions } from '../suite/run-options.ts';
import { startApp, type StartedApp } from '../suite/start-app.ts';

/**
 * An agent edits the app between its calls, and a server may not follow its files. So the app is started anew for each
 * verdict and each live page, and is kept only between calls that look at a page.
 */
export class ProjectApp {
  readonly #idleMs: number;
  /** Starting and stopping go one after another. */
  #app: Promise<StartedApp | undefined> = Promise.resolve(undefined);
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(idleMs: number) {
    this.#idleMs = idleMs;
  }

  async use<Value>(
    options: RunOptions,
    { isVerdict, isFirstLook }: { isVerdict: boolean; isFirstLook: boolean },
    work: (app?: StartedApp) => Promise<Value>,
  ): Promise<Value> {
    const { start, url } = options;
    clearTimeout(this.#idleTimer);
    const isFresh = Boolean(this.#users++ === 0 && (isVerdict || isFirstLook) && start);
    try {
      if (isFresh) await this.stop();
      if (!start || !url) return await work();
      const starting = this.#app.then((app) => app ?? startApp(start, [url], options));
      this.#app = starting.catch(() => undefined);
      return await work(await starting);
    } finally {
      if (--this.#users === 0 && isVerdict && start) await this.stop();
      else if (this.#users === 0) this.#idleTimer = setTimeout(() => void this.stop(), this.#idleMs).unref();
    }
  }

  async stop(): Promise<void> {
    await (this.#app = this.#app.then((app) => app?.stop()).then(() => undefined));
  }
}
