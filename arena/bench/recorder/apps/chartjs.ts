// Canvas only: legend, tooltips and animation, with no DOM change at all.
import type { Locator } from 'playwright-core';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

const ANIMATION_MS = 1100;

/** How many pixels of the plot, between the legend and the axis, have this colour. */
const pixelsOf = (canvas: Locator, colour: number[]): Promise<number> =>
  canvas.evaluate((element: HTMLCanvasElement, [red, green, blue]) => {
    const { data } = element.getContext('2d')!.getImageData(0, 40, element.width, element.height - 80);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === red && data[at + 1] === green && data[at + 2] === blue && data[at + 3]! > 190) count++;
    }
    return count;
  }, colour);

export const CHARTJS: RealApp = {
  name: 'chartjs',
  packages: { 'chart.js': '4.6.3' },
  async journey({ page, click, hover, see }) {
    const canvas = page.locator('canvas');
    const red = (): Promise<number> => pixelsOf(canvas, [208, 32, 32]);
    const blue = (): Promise<number> => pixelsOf(canvas, [32, 32, 208]);
    const legend = async (x: number): Promise<void> => {
      await click(canvas, { position: { x, y: 16 } });
      await page.waitForTimeout(ANIMATION_MS);
    };
    await page.waitForTimeout(ANIMATION_MS);
    await hover(canvas, { x: 280, y: 300 });
    await see('a tooltip shows', async () => (await pixelsOf(canvas, [0, 0, 0])) > 1000);
    await legend(350);
    await see('only blue bars', async () => (await red()) === 0 && (await blue()) > 1000);
    await hover(canvas, { x: 510, y: 300 });
    await legend(350);
    await legend(440);
    await see('only red bars', async () => (await blue()) === 0 && (await red()) > 1000);
    await legend(440);
    await see('both colours', async () => (await blue()) > 1000 && (await red()) > 1000);
  },
  faults: [
    edit('legend does nothing', "type: 'bar',", "type: 'bar', options: { plugins: { legend: { onClick() {} } } },"),
    edit('no tooltip', "type: 'bar',", "type: 'bar', options: { plugins: { tooltip: { enabled: false } } },"),
  ],
};
