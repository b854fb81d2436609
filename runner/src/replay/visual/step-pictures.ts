// Screenshots for the report: of a failure, and with `--film` of each gesture.
import { refuseTooLarge } from './size-limit.ts';
import type { ResultImage } from '@witness/shared-schema';
import { firstLineOf } from '../../support/errors.ts';
import { settle } from '../retry.ts';
import { StepRun } from '../step-run.ts';
import { secretMasks } from './capture.ts';
import { keepImage } from './keep-image.ts';

/** These pictures are extras, and not worth a long wait. */
const PICTURE_TIME_MS = 4000;

type Box = NonNullable<ResultImage['box']>;

/** Takes the picture without scrolling or changing the page, as the spec goes on. */
async function keepPicture(run: StepRun, role: 'failure' | 'film', outlines: boolean): Promise<void> {
  const { session } = run;
  const page = session.tabs.at(run.step.tab ?? 0) ?? session.tabs.open[0];
  if (!page || session.ending || session.setup.options.hooks?.screenshots === false) return;
  const timeout = PICTURE_TIME_MS;
  try {
    const selector = outlines ? (run.culprit ?? run.selector) : undefined;
    const hasTarget = selector && (await run.query('shown', undefined, selector).catch(() => null))?.value;
    let box: Box | null = hasTarget ? await run.locator(selector).boundingBox({ timeout }) : null;
    const { width, height } = page.viewportSize() ?? session.spec.viewport;
    refuseTooLarge('The viewport', { width, height }, 'Make it smaller.');
    const fullPage = box !== null && (box.y >= height || box.y + box.height <= 0 || box.x >= width);
    let clip: Box | undefined;
    if (box && fullPage) {
      const [left, top] = await run.guard(page.evaluate(() => [scrollX, scrollY] as const));
      const [x, y] = [left + box.x, top + box.y];
      clip = { x: box.x >= width ? x - width / 2 : left, y: Math.max(0, Math.round(y - height / 3)), width, height };
      box = { ...box, x: x - clip.x, y: y - clip.y };
    }
    const mask = await run.guard(secretMasks(run, page));
    const shoot = (area?: Box): Promise<Buffer> =>
      page.screenshot({ fullPage: area !== undefined, clip: area, mask, caret: 'initial', scale: 'css', timeout });
    // What lies deep in a scrolling pane is on no picture of the page.
    const picture = await run.guard(
      shoot(clip).catch((error: unknown) => (clip ? ((box = null), shoot()) : Promise.reject(error))),
      Infinity,
    );
    keepImage(run, { role, path: `steps/${role}-${run.index + 1}.png`, ...(box && { box }) }, picture);
  } catch (error) {
    if (!session.ending) session.warn(`No picture of step ${run.index + 1} was kept: ${firstLineOf(error)}`);
  }
}

export const pictureFailure = (run: StepRun): Promise<void> => keepPicture(run, 'failure', true);

/** Waits for the page to settle only where the next step would, so that filming changes no verdict. */
export async function pictureGesture(run: StepRun): Promise<void> {
  const next = run.session.spec.steps[run.index + 1];
  if (!next?.transient && next?.action !== 'answer_dialog') await settle(new StepRun(run.session, run.index));
  await keepPicture(run, 'film', false);
}
