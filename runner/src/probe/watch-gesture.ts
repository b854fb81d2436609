import type { Control, Mark } from '@witness/extension/page';
import type { BrowserContext, Page } from 'playwright-core';
import type { EffectObserver, Effects } from '../replay/inspect/effect-observer.ts';
import { answered } from '../replay/inspect/visit.ts';
import { describeRequest, type Fence, withoutQuery } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import type { Mishap, Mishaps } from './page-errors.ts';
import { probeIn } from './probe-setup.ts';

const MOST_REVEALED = 30;
const DOWNLOADS = 'downloads a file';
const DOWNLOAD_PATIENCE_MS = 10_000;

/** What watches one context. */
export interface Watchers {
  fence: Fence;
  mishaps: Mishaps;
  observer: EffectObserver;
}

export interface Aftermath extends Effects {
  /** What it did that no check shows, each to follow "It". */
  deeds: string[];
  /** It went on after the page had settled. */
  isLasting?: boolean;
  marks: Mark[];
  mishaps: Mishap[];
  logged: string[];
  /** Its requests that were held back. */
  held: string[];
  /** The controls that it brought onto the page. */
  revealed: Control[];
}

function listenForDeeds(context: BrowserContext, page: Page): string[] {
  const deeds: string[] = [];
  context.on('dialog', () => deeds.push('opens a dialog'));
  context.on('page', () => deeds.push('opens a tab'));
  page.on('download', () => deeds.push(DOWNLOADS));
  page.on('filechooser', () => deeds.push('asks for a file'));
  page.on('domcontentloaded', () => deeds.push('loads a page'));
  return deeds;
}

/** Once the page is left, nothing more can be asked of it. */
const unlessLeft = <Answer>(asking: Promise<Answer[]>): Promise<Answer[]> => answered(asking).catch(() => []);

/** Call it just before the step's gesture, and what it gives once the gesture is made. */
export async function watchGesture(
  view: StepView,
  page: Page,
  { fence, mishaps, observer }: Watchers,
): Promise<() => Promise<Aftermath>> {
  const probe = await probeIn(page);
  await observer.begin(view.step, await view.target());
  const inPage = await answered(
    probe.evaluateHandle(
      (own, holdsWrites) => ({ list: own.survey(), marks: own.watchMarks(), outlets: own.watchOutlets(holdsWrites) }),
      fence.holdsWrites,
    ),
  );
  const earlier = { held: fence.held.length, calls: mishaps.calls, logged: mishaps.logged.length };
  const old = new Set(mishaps.all.map(({ key }) => key));
  const deeds = listenForDeeds(view.context, page);
  const settled = (): Promise<Effects> => view.settle().then(() => observer.finish());

  return async () => {
    let effects = await settled();
    const isSilent = effects.checks.length === 0 && deeds.length === 0;
    if (isSilent) {
      await unlessLeft(inPage.evaluate(({ outlets }) => outlets.timers.then(() => [])));
      effects = await settled();
    }
    const [used, sockets, marks, revealed] = await Promise.all([
      unlessLeft(inPage.evaluate(({ outlets }) => outlets.used)),
      unlessLeft(inPage.evaluate(({ outlets }) => outlets.held)),
      unlessLeft(inPage.evaluate((own) => own.marks())),
      unlessLeft(inPage.evaluate(({ list }, most) => list(most, 'new').controls, MOST_REVEALED)),
    ]);
    // Settling doesn't see a download's request, whose answer may be an error.
    if (used.includes(DOWNLOADS) && !deeds.includes(DOWNLOADS) && fence.refused.length === 0) {
      await page.waitForEvent('download', { timeout: DOWNLOAD_PATIENCE_MS }).catch(() => {});
    }
    const kept = fence.held.slice(earlier.held);
    const hasSent = mishaps.calls > earlier.calls || sockets.length > 0 || kept.some(({ isAwaited }) => isAwaited);
    const departures = fence.refused.map((url) => `leads to ${withoutQuery(url)}`);
    // What follows a request that was held back is the probe's doing.
    const isSpoilt = sockets.length > 0 || fence.hasHeldSinceClosing;
    return {
      ...effects,
      deeds: [...deeds, ...used, ...departures, ...(hasSent ? ['sends a request'] : [])],
      isLasting: (isSilent && effects.checks.length > 0) || used.includes('starts a timer'),
      marks,
      mishaps: isSpoilt ? [] : mishaps.all.filter(({ key }) => !old.has(key)),
      logged: mishaps.logged.slice(earlier.logged),
      held: [...kept.map(describeRequest), ...sockets.map((url) => `a message to ${withoutQuery(url)}`)],
      revealed: isSpoilt ? [] : revealed,
    };
  };
}
