// Animations by script, hover and focus shown by classes, counted ids, a live region that keeps old messages.
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const JQUERY_UI: RealApp = {
  name: 'jquery-ui',
  packages: { 'jquery-ui': '1.14.2', jquery: '3.8.0' },
  async journey({ page, click, drag, type, see }) {
    const bag = page.getByRole('tab', { name: 'Bag' });
    await click(page.getByLabel('City'));
    await type('Ber');
    await click(page.locator('.ui-menu').getByText('Berlin'));
    await click(page.getByLabel('Day'));
    await click(page.getByTitle('Next'));
    await click(page.getByRole('link', { name: '14' }));
    await click(page.getByRole('button', { name: 'Book' }));
    await see('the trip is named', () => shows(page, 'Berlin on 06/14/2019'));
    await see(
      'the page is dimmed',
      async () => (await styleOf(page.locator('.ui-widget-overlay'), 'opacity')) === '0.3',
    );
    await click(page.getByRole('button', { name: 'Yes' }));
    await click(bag);
    await see('the tab is blue', async () => (await styleOf(bag, 'background-color')) === 'rgb(0, 127, 255)');
    await drag(page.locator('#map'), page.locator('#case'));
    await see(
      'the case is yellow',
      async () => (await styleOf(page.locator('#case'), 'background-color')) === 'rgb(255, 250, 144)',
    );
  },
  faults: [
    override('the page is not dimmed (CSS)', '.ui-widget-overlay{opacity:0}'),
    override('the open tab is not marked (CSS)', '.ui-tabs-active{background:#f6f6f6}'),
    override('the case stays grey (CSS)', '.ui-state-highlight{background:#e9e9e9}'),
    edit('the day comes first', 'defaultDate:', "dateFormat: 'dd/mm/yy', defaultDate:"),
  ],
  harmless: [edit('a line is added under the heading', '</h1>', '</h1><p>Two nights</p>')],
};
