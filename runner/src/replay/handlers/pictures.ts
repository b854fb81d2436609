// Replays screenshot and baseline steps.
import { fileNameOf } from '../../spec/picture-name.ts';
import { retry } from '../retry.ts';
import type { Handlers } from '../step-run.ts';
import { capture, captureStable } from '../visual/capture.ts';
import { keepImage } from '../visual/keep-image.ts';

/** Loaded on first use, with the PNG codec that it brings. */
const baselines = (): Promise<typeof import('../visual/baseline-check.ts')> => import('../visual/baseline-check.ts');

export const pictures: Handlers<'screenshot' | 'capture_baseline' | 'expect_screenshot'> = {
  async screenshot(step, run) {
    if (run.session.setup.options.hooks?.screenshots === false) return 'Not taken.';
    const path = `${fileNameOf(step.name, run.index)}.png`;
    keepImage(run, { role: 'screenshot', path }, await retry(run, () => capture(run, step)));
    return path;
  },
  async capture_baseline(step, run) {
    const picture = await retry(run, () => captureStable(run, step), { thorough: true });
    return (await baselines()).storeBaseline(run, fileNameOf(step.name, run.index), picture);
  },
  expect_screenshot: async (step, run) => (await baselines()).expectScreenshot(step, run),
};
