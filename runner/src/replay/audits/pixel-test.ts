// Confirms an audit's proposal on pixels: a box is photographed with and without the element in question.
import type { ProposedFinding } from '@witness/extension/page';
import type { Page } from 'playwright-core';
import { pageModule } from '../page-agent.ts';

const SHOT_TIME_MS = 10_000;
type Box = ProposedFinding['pixelTests'][number]['box'];

/** Makes the function that photographs a box, without scrolling. Undefined for a box that no picture can show. */
async function cameraFor(page: Page, { left, top, right, bottom }: Box): Promise<(() => Promise<Buffer>) | undefined> {
  const view = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return { scrollX, scrollY, innerWidth, innerHeight, scrollWidth, scrollHeight };
  });
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const fullPage = x < 0 || y < 0 || x > view.innerWidth || y > view.innerHeight;
  const [shiftX, shiftY] = fullPage ? [view.scrollX, view.scrollY] : [0, 0];
  if (
    x + shiftX < 0 ||
    y + shiftY < 0 ||
    (fullPage && (x + shiftX > view.scrollWidth || y + shiftY > view.scrollHeight))
  )
    return undefined;
  // Whole pixels inside the box: those on its edge are partly another element's.
  const [first, second] = [Math.ceil(left + shiftX), Math.ceil(top + shiftY)];
  const clip = {
    x: first,
    y: second,
    width: Math.floor(right + shiftX) - first,
    height: Math.floor(bottom + shiftY) - second,
  };
  if (clip.width < 1 || clip.height < 1) return undefined;
  return () => page.screenshot({ clip, fullPage, caret: 'initial', timeout: SHOT_TIME_MS });
}

/** Whether the pixels agree with the proposal at `index`. Where none can be had, the geometry stands. */
export async function isConfirmed(page: Page, { pixelTests }: ProposedFinding, index: number): Promise<boolean> {
  const audits = pageModule(page.mainFrame(), 'audits');
  for (const [test, { box, isSeen }] of pixelTests.entries()) {
    const shoot = await cameraFor(page, box);
    if (!shoot) continue;
    const shown = await shoot();
    await audits.hide(index, test);
    const hidden = await shoot().finally(() => audits.restore());
    // Loaded on first use, with the PNG codec that it brings.
    const { differsLegibly } = await import('./legible-difference.ts');
    if (differsLegibly(shown, hidden) !== isSeen) return false;
  }
  return true;
}
