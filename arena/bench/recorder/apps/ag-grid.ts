// Virtual grid of 10,000 rows, wheel scrolling, generated ids, debounced filter, cell editor.
import type { Locator } from 'playwright-core';
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const AG_GRID: RealApp = {
  name: 'ag-grid',
  packages: { 'ag-grid-community': '36.2.0' },
  async journey({ page, click, doubleClick, type, wheel, see }) {
    const row = (i: number): Locator => page.locator(`.ag-row[row-index="${i}"]`);
    const cell = (i: number, col: string): Locator => row(i).locator(`[col-id="${col}"]`);
    const header = page.locator('.ag-header-cell-text', { hasText: 'Total' });
    await click(page.getByLabel('City Filter Input'));
    await type('Oslo');
    await see(
      'only Oslo shows',
      async () => (await textOf(cell(0, 'city'))) === 'Oslo' && (await textOf(cell(1, 'city'))) === 'Oslo',
    );
    await click(header);
    await see('totals ascend', async () => {
      const [first = 0, second = 0, third = 0] = await Promise.all(
        [0, 1, 2].map(async (i) => Number(await textOf(cell(i, 'total')))),
      );
      return first < second && second < third && third < 60;
    });
    await wheel({ x: 400, y: 300 }, 4200);
    await click(row(103).getByRole('checkbox'));
    await see(
      'the row is ticked in blue',
      async () =>
        (await styleOf(row(103).locator('.ag-checkbox-input-wrapper'), 'background-color')) === 'rgb(33, 150, 243)',
    );
    await doubleClick(cell(103, 'note'));
    await type('Call back\n');
    await see('the note is kept', async () => (await textOf(cell(103, 'note'))) === 'Call back');
  },
  faults: [
    edit(
      'tick unstyled (CSS)',
      '&:where(.ag-checked){background-color:var(--ag-checkbox-checked-background-color);',
      '&:where(.ag-checked){',
      '/ag-grid-community/dist/ag-grid-community.js',
    ),
    edit(
      'sort reversed',
      'return descending ? -result : result;',
      'return descending ? result : -result;',
      '/ag-grid-community/dist/ag-grid-community.js',
    ),
    edit(
      'filter matches all',
      'contains: (value, filterText) => value.includes(filterText)',
      'contains: () => true',
      '/ag-grid-community/dist/ag-grid-community.js',
    ),
  ],
};
