// Numbers the tabs of a replay.
import type { BrowserContext, Page } from 'playwright-core';

export function onEveryPage(context: BrowserContext, listener: (page: Page) => void): void {
  for (const page of context.pages()) listener(page);
  context.on('page', listener);
}

/** The pages of a context in the order of their opening. A closed one keeps its number. */
export class Tabs {
  readonly #pages: Page[] = [];
  #inFront: Page | undefined;

  constructor(context: BrowserContext, onCrash: () => void) {
    onEveryPage(context, (page) => {
      this.#pages.push(page);
      this.#inFront = page;
      page.on('crash', onCrash);
    });
  }

  get count(): number {
    return this.#pages.length;
  }

  get open(): Page[] {
    return this.#pages.filter((page) => !page.isClosed());
  }

  at(tab: number): Page | undefined {
    const page = this.#pages[tab];
    return page?.isClosed() ? undefined : page;
  }

  numberOf(page: Page): number {
    return this.#pages.indexOf(page);
  }

  /** Frees the number of a tab that Witness opened for itself. */
  forget(page: Page): void {
    this.#pages.splice(this.numberOf(page), 1);
  }

  /** Numbers the later tabs from 0. */
  forgetFirst(count: number): void {
    this.#pages.splice(0, count);
  }

  /** A tab in the background may get no frames and no keys. */
  async show(page: Page): Promise<void> {
    if (this.#inFront === page) return;
    this.#inFront = page;
    await page.bringToFront().catch(() => {});
  }
}
