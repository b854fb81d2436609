// A grid of divs: cells that become fields, rows that are made anew, a debounced filter, arrows drawn by borders.
import { shows, styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const TABULATOR: RealApp = {
  name: 'tabulator',
  packages: { 'tabulator-tables': '6.7.1' },
  async journey({ page, click, type, press, see }) {
    const rows = page.locator('.tabulator-table .tabulator-row');
    const parts = rows.locator('[tabulator-field=part]');
    await click(page.getByText('Part', { exact: true }));
    await see('the parts are in order', async () => (await textsOf(parts)) === 'Bolt|Hinge|Hook|Nail|Nut');
    await click(rows.nth(1).getByRole('checkbox'));
    await click(rows.first().locator('[tabulator-field=count]'));
    await see(
      'the chosen row is blue',
      async () => (await styleOf(rows.nth(1), 'background-color')) === 'rgb(154, 188, 234)',
    );
    await press('Control+a');
    await type('-3');
    await press('Enter');
    await see(
      'the number is red',
      async () => (await styleOf(page.getByRole('spinbutton'), 'color')) === 'rgb(221, 0, 0)',
    );
    await press('Control+a');
    await type('100');
    await press('Enter');
    await see('the sum follows', () => shows(page, '451'));
    await click(page.getByRole('button', { name: 'Show Page 2' }));
    await see(
      'the page is marked',
      async () => (await styleOf(page.locator('.tabulator-page.active'), 'color')) === 'rgb(221, 0, 0)',
    );
    await click(page.getByRole('searchbox'));
    await type('h');
    await see('three parts match', async () => (await textsOf(parts)) === 'Hinge|Hook|Washer');
  },
  faults: [
    override('a chosen row is not marked (CSS)', '.tabulator-row.tabulator-selected{background:#efefef}'),
    override('the number is not red (CSS)', '.tabulator-validation-fail input{color:#000}'),
    override('the page is not marked (CSS)', '.tabulator-page.active{color:inherit}'),
    edit('the sum is a count', "bottomCalc: 'sum'", "bottomCalc: 'count'"),
  ],
  harmless: [edit('the table is wider', 'width: 800px', 'width: 1000px')],
};
