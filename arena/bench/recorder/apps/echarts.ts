// A chart in SVG: shapes without names, animated by script, and a tooltip that follows the pointer.
import { pointIn } from '../person.ts';
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const ECHARTS: RealApp = {
  name: 'echarts',
  packages: { echarts: '6.1.0' },
  async journey({ page, click, hover, press, see }) {
    const chart = page.locator('#chart');
    const tallest = async (): Promise<number> =>
      (await chart.locator('path[fill="#5070dd"]').first().boundingBox())!.height;
    await see('the bars have grown', async () => (await tallest()) > 200);
    await hover(chart, { x: 400, y: 200 });
    await see('the tooltip gives June', () => shows(page, '95'));
    await click(page.getByRole('heading'));
    await press('Tab');
    await press('ArrowDown');
    await see('May was dry in 2019', async () => (await tallest()) < 45);
    await click(await pointIn(chart.locator('svg').getByText('Hills')));
    await see(
      'its name is grey',
      async () =>
        (await styleOf(chart.locator('svg').getByText('Hills'), 'fill')) !==
        (await styleOf(chart.locator('svg').getByText('Coast'), 'fill')),
    );
  },
  faults: [
    edit('the year is not used', 'RAIN[year.value]', 'RAIN[2018]'),
    edit('the legend does nothing', 'legend: {}', 'legend: { selectedMode: false }'),
    edit('no tooltip', "tooltip: { trigger: 'axis' },", ''),
  ],
  harmless: [edit('a line is added under the heading', '</h1>', '</h1><p>In millimetres</p>')],
};
