// Slower tests for a control that seemed to do nothing: its listeners, hover and pixels.
import type { Point } from '@witness/shared-schema';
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

/** Rests the pointer on the step's control, for the slower evidence that is wanted before one is called dead. */
export async function inspectControl(
  view: StepView,
  page: Page,
  position: Point | undefined,
): Promise<ControlInspection> {
  const read = (): Promise<string> => answered(probeIn(page).pageText());
  const unfocused = async (): Promise<Buffer> => {
    await answered(page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur()));
    await view.settle();
    return shoot(page);
  };
  const resting = await read();
  await (await view.target())?.first().hover({ position, timeout: STEP_TIME_MS });
  const before = await unfocused();
  return {
    showsOnHover: (await read()) !== resting,
    hasHandler: await answered(hasHandler(page)),
    hasRedrawn: async () => !before.equals(await unfocused()),
  };
}
