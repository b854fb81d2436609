// The probe's pages. Loading one costs more than trying a control, so a page that looks as it did is used again.
import type { StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { Driver } from '../replay/inspect/driver.ts';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import { answered, unsaved } from '../replay/inspect/visit.ts';
import { RequestGuard, sameAppAs } from '../replay/network/request-guard.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import { KnownErrors } from '../replay/known-errors.ts';
import { loadConfig } from '../spec/config.ts';
import { PageErrors } from './page-errors.ts';
import { probeIn, type ProbeSetup, specOn, STEP_TIME_MS } from './probe-setup.ts';

/** Each holds a renderer, and may animate. */
const MOST_KEPT = 4;
/** A list within a dialog takes two presses of Escape, and a link within a menu one more step. */
const MOST_UNDOS = 3;

export interface ProbePage {
  driver: Driver;
  page: Page;
  /** The address at which it was opened. */
  url: string;
  /** Where that led. */
  home: string;
  /** A control has been tried on it. */
  isUsed?: boolean;
  guard: RequestGuard;
  pageErrors: PageErrors;
  observer: EffectObserver;
}

export class OpenPages {
  readonly #setup: ProbeSetup;
  readonly #interruption = new AbortController();
  readonly #kept: ProbePage[] = [];
  /** By an address and the steps done there: how the page looked then. */
  readonly #looks = new Map<string, string>();

  constructor(setup: ProbeSetup) {
    const { signal } = this.#interruption;
    this.#setup = { ...setup, signal: setup.signal ? AbortSignal.any([setup.signal, signal]) : signal };
  }

  /** Makes all that waits on a page throw. */
  interrupt(): void {
    this.#interruption.abort();
  }

  /** A settled page in a fresh context. Throws if it can't be opened. */
  async open(url: string): Promise<ProbePage> {
    const setup = this.#setup;
    // Replays that reset the app take turns, so the others must have ended.
    if (setup.reset) await this.close();
    const { known, ignore = [] } = loadConfig(setup.cwd) ?? {};
    let watchers!: Pick<ProbePage, 'guard' | 'pageErrors' | 'observer'>;
    const driver = await Driver.open(
      ...unsaved(specOn({ ...setup, url }, []), setup, {
        explain: false,
        timeFor: ({ action }) => (action === 'goto' ? undefined : STEP_TIME_MS),
        async onContext(context, { base }) {
          const pageErrors = new PageErrors(context, [...setup.ignore, ...ignore], new KnownErrors(known, base));
          const observer = await EffectObserver.attach(context, base);
          const guard = await RequestGuard.attach(context, {
            allowWrites: setup.allowWrites,
            onAnswer: (request, status) => pageErrors.addAnswer(request, status),
          });
          watchers = { pageErrors, guard, observer };
        },
      }),
    );
    const page = driver.session.tabs.at(0)!;
    try {
      await driver.view().settle();
      const opened = { ...watchers, driver, page, url, home: page.url() };
      opened.guard.restrictTo(sameAppAs(opened.home));
      await this.remember(opened, []);
      return opened;
    } catch (error) {
      await driver.close();
      throw error;
    }
  }

  /** Call it on a settled page, on which these steps have been done. */
  async remember({ page, url }: Pick<ProbePage, 'page' | 'url'>, steps: StepInput[]): Promise<void> {
    const key = JSON.stringify([url, steps]);
    const state = this.#looks.has(key) ? undefined : await answered(probeIn(page).state()).catch(ignoreIfPageGone);
    if (state) this.#looks.set(key, state.look);
  }

  /** How many of the steps the page looks to have done, after closing what is open or going back. */
  async #rewind({ driver, page, url, home }: ProbePage, steps: StepInput[]): Promise<number | undefined> {
    const looks = [...steps.keys(), steps.length].map((done) =>
      this.#looks.get(JSON.stringify([url, steps.slice(0, done)])),
    );
    for (let undos = 0; ; undos++) {
      const { look, hasLayer } = await answered(probeIn(page).state());
      if (looks.includes(look)) return looks.indexOf(look);
      const hasLeft = page.url() !== home;
      if (undos === MOST_UNDOS || !(hasLeft || hasLayer)) return undefined;
      if (await driver.do(hasLeft ? { action: 'back' } : { action: 'press', key: 'Escape' })) return undefined;
      await driver.view().settle();
    }
  }

  /** A kept page of this address, with the number of these steps that need not be done on it. */
  async takeUsed(url: string, steps: StepInput[]): Promise<{ used: ProbePage; done: number } | undefined> {
    const at = this.#kept.findLastIndex((kept) => kept.url === url || kept.page.url() === url);
    const [used] = at < 0 ? [] : this.#kept.splice(at, 1);
    if (used && used.url !== url) used.url = used.home = url;
    // Whatever goes wrong with it, a fresh page takes its place.
    const done = used && (await this.#rewind(used, steps).catch(() => undefined));
    if (used && done !== undefined) return { used, done };
    await used?.driver.close();
    return undefined;
  }

  async keep(page: ProbePage): Promise<void> {
    // A control whose write is sent would be tried twice whenever the first try leaves a doubt.
    if (this.#setup.allowWrites) return page.driver.close();
    if (this.#kept.push(page) > MOST_KEPT) await this.#kept.shift()!.driver.close();
  }

  async close(): Promise<void> {
    await Promise.all(this.#kept.splice(0).map(({ driver }) => driver.close()));
  }
}
