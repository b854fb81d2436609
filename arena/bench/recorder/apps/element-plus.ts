// Vue 3, generated ids, teleported poppers, hover menu, combobox, date picker, timed toast.
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const ELEMENT_PLUS: RealApp = {
  name: 'element-plus',
  packages: { 'element-plus': '2.14.9', vue: '3.5.47' },
  async journey({ page, click, hover, type, see }) {
    await hover(page.getByText('Travel'));
    await click(page.getByRole('menuitem', { name: 'Trains' }));
    await click(page.locator('.el-select'));
    await type('Os');
    await click(page.getByRole('option', { name: 'Osaka' }));
    await click(page.locator('.el-date-editor'));
    await click(page.getByRole('button', { name: 'Next Month' }));
    await click(page.locator('td.available').getByText('15', { exact: true }));
    await click(page.locator('.el-switch'));
    await see(
      'the switch is blue',
      async () => (await styleOf(page.locator('.el-switch__core'), 'background-color')) === 'rgb(64, 158, 255)',
    );
    await click(page.getByRole('button', { name: 'increase number' }));
    await click(page.getByRole('button', { name: 'Book' }));
    await see(
      'a toast sums it up',
      async () => (await textOf(page.locator('.el-message'))) === 'Train to Osaka on 2024-04-15 for 2',
    );
  },
  faults: [
    edit(
      'switch stays grey (CSS)',
      '.el-switch.is-checked .el-switch__core{',
      '.gone{',
      '/element-plus/dist/index.css',
    ),
    edit(
      'month goes backwards',
      'innerDate.value[action](1, "month")',
      'innerDate.value[action](-1, "month")',
      '/element-plus/dist/index.full.js',
    ),
    edit(
      'plus does nothing',
      'const increase = () => {',
      'const increase = () => { return;',
      '/element-plus/dist/index.full.js',
    ),
  ],
};
