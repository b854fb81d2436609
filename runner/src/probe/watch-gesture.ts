// Records all that one gesture of the probe causes.
import type { Control, MarkupChange } from '@witness/extension/page';
import type { BrowserContext, Page } from 'playwright-core';
import type { EffectObserver, Effects } from '../replay/inspect/effect-observer.ts';
import { answered } from '../replay/inspect/visit.ts';
import { describeRequest, type RequestGuard, withoutQuery } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import type { PageError, PageErrors } from './page-errors.ts';
import { probeIn } from './probe-setup.ts';

const MOST_REVEALED = 30;
const DOWNLOADS = 'downloads a file';
const DOWNLOAD_TIMEOUT_MS = 10_000;

/** What watches one context. */
export interface Watchers {
  guard: RequestGuard;
  pageErrors: PageErrors;
  observer: EffectObserver;
}

export interface GestureEffects extends Effects {
  /** Effects that no check can express, each worded to follow "It" in a sentence. */
  sideEffects: string[];
  /** It went on after the page had settled. */
  isLasting?: boolean;
  markup: MarkupChange[];
  pageErrors: PageError[];
  logged: string[];
  /** Its requests that were held back. */
  held: string[];
  /** The controls that it brought onto the page. */
  revealed: Control[];
}

function listenForBrowserEvents(context: BrowserContext, page: Page): string[] {
  const sideEffects: string[] = [];
  context.on('dialog', () => sideEffects.push('opens a dialog'));
  context.on('page', () => sideEffects.push('opens a tab'));
  page.on('download', () => sideEffects.push(DOWNLOADS));
  page.on('filechooser', () => sideEffects.push('asks for a file'));
  page.on('domcontentloaded', () => sideEffects.push('loads a page'));
  return sideEffects;
}

/** A call fails if the page is left meanwhile, and then there is nothing to tell. */
const unlessLeft = <Answer>(asking: Promise<Answer>): Promise<Answer | undefined> =>
  answered(asking).catch(ignoreIfPageGone);

/** Call it just before the step's gesture, and what it gives once the gesture is made. */
export async function watchGesture(
  view: StepView,
  page: Page,
  { guard, pageErrors, observer }: Watchers,
): Promise<() => Promise<GestureEffects>> {
  const probe = probeIn(page);
  await observer.begin(view.step, await view.target());
  await answered(probe.beginGesture(guard.holdsWrites));
  const earlier = { held: guard.held.length, calls: pageErrors.calls, logged: pageErrors.logged.length };
  const old = new Set(pageErrors.all.map(({ key }) => key));
  const sideEffects = listenForBrowserEvents(view.context, page);
  const settled = (): Promise<Effects> => view.settle().then(() => observer.finish());

  return async () => {
    let effects = await settled();
    const isSilent = effects.checks.length === 0 && sideEffects.length === 0;
    if (isSilent) {
      await unlessLeft(probe.waitForTimers());
      effects = await settled();
    }
    const outcome = await unlessLeft(probe.finishGesture(MOST_REVEALED));
    const { used = [], held: sockets = [], markup = [], revealed = [] } = outcome ?? {};
    // Settling doesn't see a download's request, whose answer may be an error.
    if (used.includes(DOWNLOADS) && !sideEffects.includes(DOWNLOADS) && guard.refused.length === 0) {
      await page.waitForEvent('download', { timeout: DOWNLOAD_TIMEOUT_MS }).catch(() => {});
    }
    const kept = guard.held.slice(earlier.held);
    const hasSent = pageErrors.calls > earlier.calls || sockets.length > 0 || kept.some(({ isAwaited }) => isAwaited);
    const departures = guard.refused.map((url) => `leads to ${withoutQuery(url)}`);
    // Errors after a request that was held back are caused by the probe, not by the app.
    const isTainted = sockets.length > 0 || guard.hasHeldSinceRestricting;
    return {
      ...effects,
      sideEffects: [...sideEffects, ...used, ...departures, ...(hasSent ? ['sends a request'] : [])],
      isLasting: (isSilent && effects.checks.length > 0) || used.includes('starts a timer'),
      markup,
      pageErrors: isTainted ? [] : pageErrors.all.filter(({ key }) => !old.has(key)),
      logged: pageErrors.logged.slice(earlier.logged),
      held: [...kept.map(describeRequest), ...sockets.map((url) => `a message to ${withoutQuery(url)}`)],
      revealed: isTainted ? [] : revealed,
    };
  };
}
