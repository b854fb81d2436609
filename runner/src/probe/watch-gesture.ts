// Records all that one gesture of the probe causes.
import type { Control, MarkupChange } from '@witness/extension/page';
import type { EventEmitter } from 'node:events';
import type { Page } from 'playwright-core';
import type { Effects } from '../replay/inspect/effect-observer.ts';
import { answered } from '../replay/inspect/visit.ts';
import { describeRequest, withoutQuery } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import type { ProbePage } from './open-pages.ts';
import type { PageError } from './page-errors.ts';
import { probeIn } from './probe-setup.ts';

const MOST_REVEALED = 30;
const DOWNLOADS = 'downloads a file';
const DOWNLOAD_TIMEOUT_MS = 10_000;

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

/** Gives the function that stops listening. */
function listenForBrowserEvents(page: Page, sideEffects: string[]): () => void {
  const events = [
    [page.context(), 'dialog', 'opens a dialog'],
    [page.context(), 'page', 'opens a tab'],
    [page, 'download', DOWNLOADS],
    [page, 'filechooser', 'asks for a file'],
    [page, 'domcontentloaded', 'loads a page'],
  ] as unknown as [EventEmitter, string, string][];
  const stops = events.map(([source, event, effect]) => {
    const note = (): number => sideEffects.push(effect);
    source.on(event, note);
    return () => source.off(event, note);
  });
  return () => stops.forEach((stop) => stop());
}

/** A call fails if the page is left meanwhile, and then there is nothing to tell. */
const unlessLeft = <Answer>(asking: Promise<Answer>): Promise<Answer | undefined> =>
  answered(asking).catch(ignoreIfPageGone);

/** Call it just before the step's gesture, and what it gives once the gesture is made. */
export async function watchGesture(
  view: StepView,
  { page, guard, pageErrors, observer }: ProbePage,
): Promise<() => Promise<GestureEffects>> {
  const probe = probeIn(page);
  await observer.begin(view.step, await view.target());
  await answered(probe.beginGesture(guard.holdsWrites));
  const earlier = { held: guard.held.length, calls: pageErrors.calls, logged: pageErrors.logged.length };
  const old = new Set(pageErrors.all.map(({ key }) => key));
  const sideEffects: string[] = [];
  const stopListening = listenForBrowserEvents(page, sideEffects);
  const settled = (): Promise<Effects> => view.settle().then(() => observer.finish());

  return async () => {
    await view.settle();
    await unlessLeft(probe.waitForRoute());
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
    stopListening();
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
