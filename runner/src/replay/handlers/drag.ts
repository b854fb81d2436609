// Replays drags.
import type { Point } from '@witness/shared-schema';

import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import type { Handler, StepRun } from '../step-run.ts';
import { act, reach, send } from './act.ts';
import { holding, pointAt } from './pointer.ts';

/** Libraries begin a drag after a few pixels, and look at what is under the pointer on each move. */
const STRIDE_PX = 12;
const MOST_STRIDES_A_LEG = 20;
/** The recorder keeps each move of a drag in an SVG drawing until one is this far from the press. */
const THRESHOLD_PX = 10;
/** Sortable lists decide on a timer of 50 ms, and ignore moves while their rows slide. */
const LINGER_FRAMES = { least: 5, most: 60 };

/** The points from `from` to `to`, without `from`. */
function strides(from: Point, to: Point): Point[] {
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  const count = Math.min(Math.max(Math.ceil(distance / STRIDE_PX), 1), MOST_STRIDES_A_LEG);
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    return { x: to.x - (to.x - from.x) * (1 - share), y: to.y - (to.y - from.y) * (1 - share) };
  });
}

/** Undoes the error of adding a stored offset to a fractional corner: a page may round 179.9999 down. */
const snap = (pixels: number): number => Math.round(pixels * 100) / 100;

/** A position in an element, in the coordinates of the tab. */
export async function pointOn(run: StepRun, selector: string | undefined, position: Point | undefined): Promise<Point> {
  const box = await run.guard(
    run
      .locator(selector)
      .boundingBox({ timeout: Math.max(run.clock.remaining, 1000) })
      .catch(() => null),
  );
  if (!box) throw new StepFailure({ detail: `${selector} is not visible.`, topic: { about: 'hidden' } });
  const exact = await run.ask('box', undefined, selector);
  // Only Playwright knows where a frame is. The outline that it adds to an SVG shape is as wide on every side.
  const isInFrame = Boolean(run.lastFrame?.parentFrame());
  const { x, y } = !exact.isSvg
    ? box
    : isInFrame
      ? { x: box.x + (box.width - exact.width) / 2, y: box.y + (box.height - exact.height) / 2 }
      : exact;
  const { width, height } = exact.isSvg ? exact : box;
  return { x: snap(x + (position?.x ?? width / 2)), y: snap(y + (position?.y ?? height / 2)) };
}

async function refuseNativeDragInFirefox(run: StepRun): Promise<void> {
  if (!run.session.setup.isStockFirefox || !(await run.query('nature')).value?.isDraggable) return;
  throw new NoVerdict("This Firefox can't do native drag and drop. Use Chromium, or Playwright's own Firefox.");
}

export const drag: Handler<'drag'> = async ({ position, to, toPosition, path = [], modifiers }, run) => {
  await pointAt(run, position);
  await reach(run, { selector: to });
  const page = run.page();
  const start = await pointOn(run, run.selector, position);
  let end = await pointOn(run, to, toPosition);
  const { isSvg } = await run.ask('box');
  let at = start;
  /** True while something on the page is moving. */
  const moveTo = async (point: Point): Promise<boolean> => {
    await send(run, page.mouse.move(point.x, point.y));
    at = point;
    return run.ask('frame', undefined, 'html').catch(() => false);
  };
  const glideTo = async (goal: Point): Promise<void> => {
    for (const point of strides(at, goal)) await moveTo(point);
  };

  await holding(run, modifiers, async () => {
    await moveTo(start);
    await send(run, page.mouse.down());
    await refuseNativeDragInFirefox(run);
    for (const { x, y } of path) {
      // A shape may begin at the first move past a threshold, so a drawing gets the first moves as they were recorded.
      const isFirstMove = isSvg && Math.hypot(at.x - start.x, at.y - start.y) <= THRESHOLD_PX;
      await (isFirstMove ? moveTo : glideTo)({ x: snap(start.x + x), y: snap(start.y + y) });
    }
    const { width, height } = page.viewportSize() ?? { width: Infinity, height: Infinity };
    const isOffScreen = end.x < 0 || end.y < 0 || end.x > width || end.y > height;
    if (isOffScreen && !(toPosition && (await run.ask('onScreen', undefined, to)))) {
      await glideTo({ x: at.x + STRIDE_PX, y: at.y + STRIDE_PX });
      await act(run, (timeout) => run.locator(to).scrollIntoViewIfNeeded({ timeout }));
      end = await pointOn(run, to, toPosition);
    }
    await glideTo(end);
    for (
      let frame = 0, isMoving = true;
      frame < LINGER_FRAMES.least || (isMoving && frame < LINGER_FRAMES.most);
      frame++
    ) {
      isMoving = await moveTo(end);
    }
    await moveTo(end);
    await send(run, page.mouse.up());
  });
};
