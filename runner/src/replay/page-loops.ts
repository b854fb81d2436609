// Notices a page that redirects itself, or opens tabs, without end.
import type { BrowserContext, Page, Request } from 'playwright-core';
import { withoutQuery } from './network/request-guard.ts';
import { onEveryPage } from './tabs.ts';

/** A page that stays this long has arrived. It is just under the second at which a status page may refresh itself. */
const ARRIVED_AFTER_MS = 900;
/** A sign-in passes one address a few times. The total is the browsers' own limit for a server's redirects. */
const MOST_LOADS = { ofOneAddress: 8, inAll: 20 };
/** An "Open all" button opens fewer. */
const MOST_TABS = 20;
/** Tabs that open further apart are no part of one loop. A busy machine takes a second or two for each. */
const TABS_APART_MS = 5000;
const ADDRESSES_NAMED = 3;

/** The addresses that a tab has been sent through without a stay. */
interface Chain {
  addresses: string[];
  /** Unset while the last one loads. */
  loadedAt?: number;
}

/** Counts the loads and the new tabs that no gesture accounts for. */
export class PageLoops {
  readonly #onLoop: (description: string) => void;
  readonly #chains = new Map<Page, Chain>();
  #expected = { loads: 0, tabs: 1 };
  #tabs = { count: 0, lastAt: -Infinity };

  constructor(context: BrowserContext, onLoop: (description: string) => void) {
    this.#onLoop = onLoop;
    onEveryPage(context, (page) => {
      this.#noteTab(page);
      page.on('request', (request) => this.#noteRequest(page, request));
      page.on('domcontentloaded', () => Object.assign(this.#chains.get(page) ?? {}, { loadedAt: performance.now() }));
      // A download, or an answer with no content, leaves the page where it was.
      page.on('requestfailed', (request) => request.isNavigationRequest() && this.#noteStay(page));
    });
  }

  /** Each click or key may load a page, or open a tab. */
  expect(gestures: { loads: number; tabs: number }): void {
    this.#expected = gestures;
  }

  /** Whether a loop may have begun, so that a verdict now would be about one turn of it. */
  get isSuspected(): boolean {
    const isRecent = (at = performance.now()): boolean => performance.now() - at < ARRIVED_AFTER_MS;
    const isCircling = ([page, { addresses, loadedAt }]: [Page, Chain]): boolean =>
      !page.isClosed() && isRecent(loadedAt) && (addresses.length > 2 || new Set(addresses).size < addresses.length);
    return isRecent(this.#tabs.lastAt) || [...this.#chains].some(isCircling);
  }

  #noteStay(page: Page): void {
    const chain = this.#chains.get(page);
    if (chain) chain.loadedAt ??= performance.now();
  }

  #noteTab(page: Page): void {
    if (this.#expected.tabs-- > 0) return;
    const { count, lastAt } = this.#tabs;
    this.#tabs = { count: performance.now() - lastAt < TABS_APART_MS ? count + 1 : 1, lastAt: performance.now() };
    if (this.#tabs.count < MOST_TABS) return;
    this.#onLoop(
      `The page opens tabs in a loop: ${MOST_TABS} opened by themselves, the last at ${withoutQuery(page.url())}.`,
    );
  }

  #noteRequest(page: Page, request: Request): void {
    // The browser itself ends a loop of a server's redirects.
    if (!request.isNavigationRequest() || request.frame() !== page.mainFrame() || request.redirectedFrom()) return;
    const { addresses: earlier = [], loadedAt = Infinity } = this.#chains.get(page) ?? {};
    const isNew = this.#expected.loads-- > 0 || performance.now() - loadedAt >= ARRIVED_AFTER_MS;
    const address = withoutQuery(request.url());
    const addresses = [...(isNew ? [] : earlier), address];
    this.#chains.set(page, { addresses });
    const visits = addresses.filter((other) => other === address).length;
    if (visits < MOST_LOADS.ofOneAddress && addresses.length < MOST_LOADS.inAll) return;
    const turn = visits > 1 ? addresses.slice(addresses.lastIndexOf(address, -2)) : addresses;
    const named = turn.length > ADDRESSES_NAMED ? [...turn.slice(0, ADDRESSES_NAMED), '…'] : turn;
    this.#onLoop(`The page redirects in a loop, ${addresses.length} loads so far: ${named.join(' → ')}.`);
  }
}
