// Launches Chromium with the extension and its side panel.
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { builtPath } from '../../runner/src/support/assets.ts';
import { findBrowser } from '../../runner/src/browser/find.ts';
import { loopbackOptions } from '../../runner/src/browser/loopback.ts';

// Lets Playwright drive a side panel as a page.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export interface PanelBrowser {
  context: BrowserContext;
  /** The tab beside the panel. */
  app: Page;
  panel: Page;
  /** Clicks the extension's toolbar icon over the app's tab. */
  clickToolbar(): Promise<void>;
  /** Grants a host, as pressing Allow in the browser's prompt would. */
  allow(host: string): Promise<void>;
}

/** Chromium with the built extension, and its real side panel opened from the toolbar. */
export async function launchWithPanel(allowedHost: string, args: string[] = []): Promise<PanelBrowser> {
  const context = await chromium.launchPersistentContext('', {
    executablePath: findBrowser('chromium', { full: true }).executablePath,
    viewport: null,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [
      '--enable-unsafe-extension-debugging',
      '--window-size=1280,800',
      ...args,
      // Names under shop.test are this machine's too, for the cookies of a parent domain.
      ...((await loopbackOptions('chromium')).args ?? []).map((rules) =>
        rules.replace('=', '=MAP *.shop.test 127.0.0.1, '),
      ),
    ],
  });
  const devtools = await context.browser()!.newBrowserCDPSession();
  const { id } = await devtools.send('Extensions.loadUnpacked', { path: builtPath('extension') });
  const app = context.pages()[0]!;

  // Nobody can press Allow in a headless browser. A site that is granted here is given without that question.
  const allowFrom = async (page: Page, host: string): Promise<void> => {
    await page.goto('chrome://extensions');
    for (const scheme of ['http', 'https']) {
      await page.evaluate(`chrome.developerPrivate.addHostPermission('${id}', '${scheme}://${host}/*')`);
    }
  };
  await allowFrom(app, allowedHost);
  const allow = async (host: string): Promise<void> => {
    const page = await context.newPage();
    await allowFrom(page, host);
    await page.close();
  };

  const clickToolbar = async (): Promise<void> => {
    const { targetInfos } = await devtools.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const { targetId } = targetInfos.find(({ url }) => url === app.url())!;
    await devtools.send('Extensions.triggerAction', { id, targetId });
  };
  if (context.serviceWorkers().length === 0) await context.waitForEvent('serviceworker');
  const [panel] = await Promise.all([context.waitForEvent('page'), clickToolbar()]);
  await panel.locator('main').waitFor();
  return { context, app, panel, clickToolbar, allow };
}
