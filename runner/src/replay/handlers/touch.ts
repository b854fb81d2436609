// Replays taps and swipes.
import type { Point } from '@witness/shared-schema';
import { NoVerdict } from '../../support/errors.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { act, reach, scrollToAndSettle, send } from './act.ts';
import { pointOn } from './drag.ts';

const FRAME_MS = 16;
/** A page tells a swipe from a tap, and its speed, by several moves. */
const FEWEST_MOVES = 4;

interface Stroke {
  position?: Point;
  /** From where the finger comes down. */
  corners: Point[];
  hold?: number;
  ms: number;
}

function movesOf(start: Point, { corners, ms }: Stroke): Point[] {
  const count = Math.ceil(Math.max(ms / FRAME_MS, FEWEST_MOVES) / corners.length);
  return corners.flatMap((to, leg) => {
    const from = corners[leg - 1] ?? { x: 0, y: 0 };
    return Array.from({ length: count }, (_, move) => ({
      x: start.x + from.x + ((to.x - from.x) * (move + 1)) / count,
      y: start.y + from.y + ((to.y - from.y) * (move + 1)) / count,
    }));
  });
}

/** Playwright can only tap, so this goes over the DevTools protocol. */
async function touch(run: StepRun, stroke: Stroke): Promise<void> {
  const { browser, context } = run.session.setup;
  if (browser !== 'chromium') throw new NoVerdict(`${browser} can't swipe or hold a touch. Use Chromium.`);
  const position = await reach(run, { position: stroke.position });
  await scrollToAndSettle(run);
  // This waits until nothing covers the element, and sends no input.
  await act(run, (timeout) => run.locator().tap({ position, timeout, trial: true }));
  const start = await pointOn(run, run.selector, stroke.position);
  const devtools = await run.guard(context.newCDPSession(run.page()));
  const dispatch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: Point[]): Promise<void> =>
    send(run, devtools.send('Input.dispatchTouchEvent', { type, touchPoints }));

  await dispatch('touchStart', start);
  await run.session.sleep(stroke.hold ?? 0);
  const moves = movesOf(start, stroke);
  const startedAt = performance.now();
  for (const [done, point] of moves.entries()) {
    // A busy machine leaves moves out, as a real screen does, so that a flick stays a flick.
    const dueIn = startedAt + (stroke.ms * (done + 1)) / moves.length - performance.now();
    if (dueIn > 0) await run.session.sleep(dueIn);
    if (dueIn > -FRAME_MS || done < FEWEST_MOVES || done === moves.length - 1) await dispatch('touchMove', point);
  }
  await dispatch('touchEnd');
}

export const touchGestures: Handlers<'tap' | 'swipe'> = {
  async tap({ position: at, hold }, run) {
    const position = await reach(run, { position: at, enabled: true });
    if (hold) return touch(run, { position: at, hold, corners: [], ms: 0 });
    await scrollToAndSettle(run);
    await act(run, (timeout) => run.locator().tap({ position, timeout }));
  },
  swipe: ({ position, x, y, path = [], hold, ms }, run) =>
    touch(run, { position, corners: [...path, { x, y }], hold, ms }),
};
