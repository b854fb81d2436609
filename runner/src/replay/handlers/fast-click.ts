// Clicks a point that the page's agent has found, in a third of the calls that Playwright's own click takes.
import type { Point, Step } from '@witness/shared-schema';
import type { Page, Request } from 'playwright-core';
import { firstLineOf } from '../../support/errors.ts';
import { frameOf } from '../network/traffic.ts';
import { operate } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { HUNG_AFTER_MS } from '../session.ts';
import type { StepRun } from '../step-run.ts';
import { send } from './act.ts';

const LEFT = { isMissed: false, mayLeave: true };

/** Like Playwright's click: waits until a navigation that has begun has brought its page or failed, or the step's time is up. */
async function waitForNavigation(run: StepRun, page: Page): Promise<void> {
  const waiting = page
    .locator('html')
    .first()
    .waitFor({ state: 'attached', timeout: Math.max(1, run.clock.remaining) });
  await run.guard(
    waiting.catch((error: unknown) => firstLineOf(error).startsWith('Timeout') || ignoreIfPageGone(error)),
    Infinity,
  );
}

/** False when the page has had no click, and Playwright is to make it. Only Chromium is known to give the events that this rests on. */
export async function clickAtOnce(
  run: StepRun,
  at: Point | undefined,
  button: Step<'click'>['button'],
): Promise<boolean> {
  const { setup, dialogs } = run.session;
  if (setup.browser !== 'chromium' || run.lastFrame?.parentFrame() || dialogs.isToDismiss) return false;
  const point = await run.ask('aim', at).catch(() => undefined);
  if (!point) return false;

  const page = run.page();
  let noteRequest!: (request: Request) => void;
  // The browser holds back every call to a tab that waits for its next page.
  const left = new Promise<typeof LEFT>((resolve) => {
    noteRequest = (request) => request.isNavigationRequest() && frameOf(request) === page.mainFrame() && resolve(LEFT);
  });
  page.on('request', noteRequest);
  try {
    await send(run, page.mouse.click(point.x, point.y, { button }), run.clock.remaining + HUNG_AFTER_MS);
    const answered = operate(page.mainFrame(), 'html', 'endAim').catch(() => undefined);
    const { isMissed, mayLeave } = await run.guard(
      Promise.race([left, answered.then((answer) => answer?.value ?? LEFT)]),
    );
    if (mayLeave && !isMissed) await waitForNavigation(run, page);
    return !isMissed;
  } finally {
    page.off('request', noteRequest);
  }
}
