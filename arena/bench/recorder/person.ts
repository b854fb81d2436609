// Simulates a user: every gesture is real input, and is followed by a pause.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';

const KEY_GAP_MS = 30;
const BUTTON_HELD_MS = 25;
const DRAG_MOVES = 12;
const MOVE_GAP_MS = 25;
const POLL_MS = 50;

/** The size at which Witness records. */
export const VIEWPORT = { width: 1280, height: 800 };

export interface Point {
  x: number;
  y: number;
}

export interface Person {
  page: Page;
  click: (target: Locator | Point, options?: Parameters<Locator['click']>[0]) => Promise<void>;
  doubleClick: (target: Locator) => Promise<void>;
  hover: (target: Locator, position?: Point) => Promise<void>;
  type: (text: string) => Promise<void>;
  press: (key: string) => Promise<void>;
  drag: (from: Locator | Point, to: Locator | Point) => Promise<void>;
  wheel: (over: Locator | Point, pixels: number) => Promise<void>;
  back: () => Promise<void>;
  /** Waits for an outcome without sending input, and throws if it doesn't come. */
  see: (outcome: string, isThere: () => Promise<boolean>) => Promise<void>;
}

/** A point in an element's box, by fractions of its size. */
export async function pointIn(element: Locator, across = 0.5, down = 0.5): Promise<Point> {
  await element.waitFor();
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width * across, y: y + height * down };
}

const pointOf = async (target: Locator | Point): Promise<Point> => ('x' in target ? target : pointIn(target));

/** `pace` is the pause after each gesture (0 for an agent); `timeout` the longest wait. Both in ms. */
export function personAt(page: Page, { pace, timeout }: { pace: number; timeout: number }): Person {
  const { mouse, keyboard } = page;
  const delay = pace && BUTTON_HELD_MS;
  const paced =
    <Args extends unknown[]>(gesture: (...args: Args) => Promise<unknown>) =>
    async (...args: Args): Promise<void> => {
      await gesture(...args);
      await sleep(pace);
    };
  page.context().setDefaultTimeout(timeout);
  return {
    page,
    click: paced((target, options?) =>
      'x' in target ? mouse.click(target.x, target.y, { delay, ...options }) : target.click({ delay, ...options }),
    ),
    doubleClick: paced((target) => target.dblclick({ delay })),
    hover: paced((target, position?) => target.hover({ position })),
    type: paced((text) => keyboard.type(text, { delay: KEY_GAP_MS })),
    press: paced((key) => keyboard.press(key)),
    back: paced(() => page.goBack({ waitUntil: 'commit' })),
    wheel: paced(async (over, pixels) => {
      const { x, y } = await pointOf(over);
      await mouse.move(x, y);
      await mouse.wheel(0, pixels);
    }),
    drag: paced(async (from, to) => {
      const [start, end] = [await pointOf(from), await pointOf(to)];
      await mouse.move(start.x, start.y);
      await mouse.down();
      for (let move = 1; move <= DRAG_MOVES; move++) {
        const share = move / DRAG_MOVES;
        await mouse.move(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share);
        await sleep(MOVE_GAP_MS);
      }
      // A native drag sends `dragover` only on a move after `dragenter`.
      await mouse.move(end.x, end.y);
      await mouse.up();
    }),
    async see(outcome, isThere) {
      for (const deadline = Date.now() + timeout; !(await isThere().catch(() => false)); await sleep(POLL_MS)) {
        if (Date.now() > deadline) throw new Error(`did not see that ${outcome}`);
      }
    },
  };
}
