// Opens a browser context ahead of the next MCP call.
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { agentScript, operate } from '../replay/page-agent.ts';
import { withinTime } from '../support/time-limit.ts';

/** A page whose process is killed as it opens never answers, not even with an error. */
const SPARE_TIMEOUT_MS = 5000;

interface Order {
  browser: Browser;
  options: BrowserContextOptions;
}

const isSame = (one: Order, other: Order): boolean =>
  one.browser === other.browser && JSON.stringify(one.options) === JSON.stringify(other.options);

/**
 * A renderer's first layout loads fonts, and it keeps the compiled code of the agent and of Playwright's script for its
 * next document. No input is sent: it would last.
 */
async function warmUp(page: Page): Promise<void> {
  const agent = await page.addInitScript(agentScript());
  await page.reload();
  await agent.dispose();
  await page.evaluate(() => (document.body.innerHTML = '<h1>A</h1><input value="A"><button>A</button>A'));
  await page.locator('input').isEditable();
  for (const operation of ['reach', 'isWalledOff', 'text'] as const)
    await operate(page.mainFrame(), 'role=button', operation);
  await page.evaluate(() => document.body.replaceChildren());
}

async function withBlankPage({ browser, options }: Order): Promise<BrowserContext> {
  const context = await browser.newContext(options);
  await warmUp(await context.newPage());
  return context;
}

async function ifAlive(context: BrowserContext | undefined): Promise<BrowserContext | undefined> {
  const isAlive = await context
    ?.pages()[0]
    ?.evaluate(() => true)
    .catch(() => false);
  return isAlive ? context : undefined;
}

/** Opening a context and its page is a sixth of a short call, so one like the last is opened between calls. */
export class SpareContext {
  #last: Order | undefined;
  #spare: (Order & { opening: Promise<BrowserContext | undefined> }) | undefined;

  async take(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext> {
    const [order, spare] = [{ browser, options }, this.#spare];
    this.#spare = undefined;
    // A storage state's file may change between calls, and other browsers keep fewer contexts apart.
    this.#last = options.storageState || browser.browserType().name() !== 'chromium' ? undefined : order;
    const context = spare && isSame(spare, order) && (await withinTime(SPARE_TIMEOUT_MS, spare.opening.then(ifAlive)));
    if (context) return context;
    spare?.opening.then((unused) => unused?.close()).catch(() => {});
    return browser.newContext(options);
  }

  refill(): void {
    const last = this.#last;
    if (last?.browser.isConnected()) this.#spare ??= { ...last, opening: withBlankPage(last).catch(() => undefined) };
  }
}
