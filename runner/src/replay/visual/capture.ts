// Takes screenshots for baselines, with secrets masked.
import { refuseTooLarge, type Size } from './size-limit.ts';
import type { Locator, Page } from 'playwright-core';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { showingSecrets, showingTypedSecrets } from '../page-secrets.ts';
import type { StepRun } from '../step-run.ts';
import { scrollThrough } from './scroll-through.ts';

/** A long page on a loaded machine takes seconds to draw, whatever the step's time. */
const SHOT_TIME_MS = 20_000;
const MOST_SHOTS = 5;

export interface Framing {
  full: boolean;
  mask?: string[];
}

/** Whatever shows a secret, to be painted over. */
export async function secretMasks({ session }: StepRun, page: Page, { isCompared = false } = {}): Promise<Locator[]> {
  const typed = showingTypedSecrets(page, session.setup.loaded.secrets);
  return (await Promise.all([typed, isCompared ? [] : showingSecrets(page)])).flat();
}

function sizeToDraw(run: StepRun, full: boolean): Promise<Size | null> {
  if (run.selector) return run.locator().boundingBox({ timeout: SHOT_TIME_MS });
  return run.page().evaluate((isFull) => {
    const boxes = isFull ? [document.documentElement, document.body].filter(Boolean) : [];
    return {
      width: Math.max(innerWidth, ...boxes.map((box) => box.scrollWidth)),
      height: Math.max(innerHeight, ...boxes.map((box) => box.scrollHeight)),
    };
  }, full);
}

/** One picture of the step's element or page. Playwright hides the caret and waits for fonts. */
export async function capture(run: StepRun, { full, mask = [] }: Framing, animations?: 'disabled'): Promise<Buffer> {
  for (const selector of mask) await run.query('shown', undefined, selector);
  if (run.selector && (await run.ask('reach')).problem) {
    throw new StepFailure({ detail: `${run.subject} is not visible.`, topic: { about: 'hidden' } });
  }
  const { frame } = await run.frame();
  const page = run.page();
  try {
    await run.guard(run.session.tabs.show(page));
    const size = await run.guard(sizeToDraw(run, full));
    if (size) refuseTooLarge(run.subject, size, 'Take a smaller part, with a "selector" or with "full": false.');
    if (full && !run.selector) await scrollThrough(run);
    const masks = [
      ...mask.map((selector) => frame.locator(selector)),
      ...(await run.guard(secretMasks(run, page, { isCompared: run.step.action !== 'screenshot' }))),
    ];
    const options = { mask: masks, animations, scale: 'css', timeout: SHOT_TIME_MS } as const;
    const shot = run.selector ? run.locator().screenshot(options) : page.screenshot({ ...options, fullPage: full });
    return await run.guard(shot, Infinity);
  } catch (error) {
    if (run.session.ending || error instanceof NoVerdict) throw error;
    throw new StepFailure({ detail: `No picture could be taken: ${firstLineOf(error)}` });
  }
}

/** A picture with animations at rest, taken until two in a row are the same. */
export async function captureStable(run: StepRun, framing: Framing): Promise<Buffer> {
  let last = await capture(run, framing, 'disabled');
  for (let shots = 1; shots < MOST_SHOTS; shots++) {
    const next = await capture(run, framing, 'disabled');
    if (next.equals(last)) return next;
    last = next;
  }
  run.session.warn(`The picture of step ${run.index + 1} keeps changing. Cover what moves with "mask".`, run.place);
  return last;
}
