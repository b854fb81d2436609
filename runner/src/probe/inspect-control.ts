// Slower tests for a control that seemed to do nothing: its listeners, hover and pixels.
import { DEFAULT_VIEWPORT, type Point } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered } from '../replay/inspect/visit.ts';
import type { StepView } from '../replay/options.ts';
import { probeIn, shoot, STEP_TIME_MS } from './probe-setup.ts';

/**
 * `getEventListeners` exists only for the DevTools console. The hovered elements are the control and all around it.
 * On a page with no doctype, a bare `:hover` matches only links.
 */
const HAS_HANDLER = `[document, ...document.querySelectorAll(':is(:hover)')].some((node) => node.shadowRoot ||
  Object.keys(getEventListeners(node)).some((type) => /click|submit|(mouse|pointer)(down|up)/.test(type)))`;

/** A control that is pressed is drawn anew, and the pixels on its edges and corners may come out otherwise. */
const REDRAW_LEVELS = 8;
const REDRAW_PIXELS = 12;
const VIEWPORT_PIXELS = DEFAULT_VIEWPORT.width * DEFAULT_VIEWPORT.height;

export interface ControlInspection {
  /** The pointer alone brings something, as with a menu that opens on hover. */
  showsOnHover: boolean;
  /** Whether anything listens for a click on the control, or on an element around it. */
  hasHandler: boolean;
  /** Whether any pixel is different now, the focus aside. */
  hasRedrawn(): Promise<boolean>;
}

async function hasHandler(page: Page): Promise<boolean> {
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send('Runtime.evaluate', { expression: HAS_HANDLER, includeCommandLineAPI: true });
  return result.value !== false;
}

async function shootUnfocused(view: StepView, page: Page): Promise<Buffer> {
  await answered(page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur()));
  await view.settle();
  return shoot(page);
}

async function looksDifferent(one: Buffer, other: Buffer): Promise<boolean> {
  if (one.equals(other)) return false;
  const { comparePictures } = await import('../replay/visual/compare.ts');
  return comparePictures(one, other, REDRAW_LEVELS).share * VIEWPORT_PIXELS > REDRAW_PIXELS;
}

/** Call it before a menu is opened. What it gives tells whether the page looks just so again. */
export async function rememberLook(view: StepView, page: Page): Promise<() => Promise<boolean>> {
  const look = async (): Promise<Buffer> => page.mouse.move(0, 0).then(() => shootUnfocused(view, page));
  const text = await view.settle().then(() => answered(probeIn(page).pageText()));
  const [url, before] = [page.url(), await look()];
  return async () =>
    page.url() === url &&
    (await answered(probeIn(page).pageText())) === text &&
    !(await looksDifferent(before, await look()));
}

/** Rests the pointer on the step's control, for the slower evidence that is wanted before one is called dead. */
export async function inspectControl(
  view: StepView,
  page: Page,
  position: Point | undefined,
): Promise<ControlInspection> {
  const read = (): Promise<string> => answered(probeIn(page).pageText());
  const resting = await read();
  await (await view.target())?.first().hover({ position, timeout: STEP_TIME_MS });
  const before = await shootUnfocused(view, page);
  return {
    showsOnHover: (await read()) !== resting,
    hasHandler: await answered(hasHandler(page)),
    hasRedrawn: async () => looksDifferent(before, await shootUnfocused(view, page)),
  };
}
