// Takes a sign-in out of a browser context, and puts one in.
import type { BrowserContext, Page } from 'playwright-core';
import type { SignedIn } from '../../spec/signed-in.ts';
import type { Session } from '../session.ts';

export async function readSignIn(session: Session): Promise<SignedIn> {
  const { context, base } = session.setup;
  const page = session.tabs.open.find((tab) => tab.url().startsWith('http'));
  const reading = page?.evaluate(() => ({
    origin,
    items: Object.keys(sessionStorage).map((name) => ({ name, value: sessionStorage.getItem(name)! })),
  }));
  return {
    storageState: await session.guard(context.storageState({ indexedDB: true })),
    sessionStorage: reading && (await session.guard(reading)),
    servedAt: session.spec.serve && base && new URL(base).origin,
  };
}

/** The same sign-in, for the app at `base`. */
export function movedTo(signedIn: SignedIn, base: string | undefined): SignedIn {
  const { storageState, sessionStorage, servedAt } = signedIn;
  if (!servedAt || !base) return signedIn;
  const move = <Stored extends { origin: string }>(stored: Stored): Stored =>
    stored.origin === servedAt ? { ...stored, origin: new URL(base).origin } : stored;
  return {
    storageState: { ...storageState, origins: storageState.origins.map(move) },
    sessionStorage: sessionStorage && move(sessionStorage),
  };
}

/** Fills a blank tab's session storage as it first comes to that origin. A later load keeps what the app has left. */
export async function restoreSessionStorage(page: Page, { sessionStorage: stored }: SignedIn): Promise<void> {
  if (!stored?.items.length) return;
  const script = await page.addInitScript(({ origin: owner, items }) => {
    if (origin === owner && sessionStorage.length === 0)
      for (const { name, value } of items) sessionStorage.setItem(name, value);
  }, stored);
  page.on('domcontentloaded', function finish() {
    if (URL.parse(page.url())?.origin !== stored.origin) return;
    page.off('domcontentloaded', finish);
    // It fails only if the tab has closed.
    script.dispose().catch(() => {});
  });
}

/** Replaces all that a context holds, and gives a blank tab that is signed in. */
export async function replaceSignIn(context: BrowserContext, signedIn: SignedIn): Promise<Page> {
  await Promise.all(context.pages().map((page) => page.close()));
  await context.setStorageState(signedIn.storageState);
  const page = await context.newPage();
  await restoreSessionStorage(page, signedIn);
  return page;
}
