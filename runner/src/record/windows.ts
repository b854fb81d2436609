// Prepares and watches the windows of the recording's browser.
import type { Remote } from '@witness/extension/remote';
import type { BrowserContext, Page } from 'playwright-core';

/** An incognito window, or a context that a driving program makes, has no extension. Each is reported as it opens. */
export async function reportOtherContexts(
  page: Page,
  remote: Remote,
  onError: (error: unknown) => void,
): Promise<void> {
  const context = page.context();
  const own = await context.newCDPSession(page);
  const { browserContextId } = (await own.send('Target.getTargetInfo')).targetInfo;
  await own.detach();
  const browser = await context.browser()!.newBrowserCDPSession();
  browser.on('Target.targetCreated', ({ targetInfo }) => {
    if (targetInfo.type !== 'page' || targetInfo.browserContextId === browserContextId) return;
    const message =
      'A window of another browser context was opened, and nothing in it is recorded. Record each user in a spec of their own.';
    remote.noteLoss(message).catch(onError);
  });
  await browser.send('Target.setDiscoverTargets', { discover: true });
}

/** On an emulated touch screen, a person's mouse stands for a finger. */
export async function touchByMouse(context: BrowserContext, page: Page): Promise<void> {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Emulation.setEmitTouchEventsForMouse', { enabled: true, configuration: 'mobile' });
}
