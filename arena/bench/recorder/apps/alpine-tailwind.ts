// Utility classes alone, with rules compiled as classes appear; oklch colours; an icon button with no name; a date picker.
import type { Locator } from 'playwright-core';
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

const CLEAR = 'rgba(0, 0, 0, 0)';

export const ALPINE_TAILWIND: RealApp = {
  name: 'alpine-tailwind',
  packages: { alpinejs: '3.17.6', '@tailwindcss/browser': '4.3.5', flatpickr: '4.6.13' },
  async journey({ page, click, hover, type, press, see }) {
    const row = (what: string): Locator => page.locator('li', { hasText: what });
    await click(page.getByPlaceholder('What'));
    await type('Hotel');
    await press('Tab');
    await type('80');
    await click(page.getByPlaceholder('Day'));
    await click(page.getByLabel('March 14, 2024'));
    await click(page.getByRole('button', { name: 'Add' }));
    await see(
      'the bar is coloured',
      async () => (await styleOf(page.locator('.h-2 > .h-2'), 'background-color')) !== CLEAR,
    );
    await click(row('Train').getByRole('checkbox'));
    await click(page.getByRole('button', { name: 'Unpaid' }));
    await see('the train is left out', () => row('Train').isHidden());
    await hover(row('Lunch'));
    await click(row('Lunch').getByRole('button'));
    await see('the sum is lower', () => shows(page, '$120.00 of $100.00'));
    await click(page.locator('header button'));
    await see(
      'the rows are dark',
      async () => (await styleOf(row('Hotel'), 'background-color')) !== 'rgb(255, 255, 255)',
    );
  },
  faults: [
    edit('bar has no colour (CSS)', 'bg-red-500', 'bg-danger-500'),
    edit('rows stay white (CSS)', ' dark:bg-slate-800', ''),
    edit('paid rows are not filtered', '|| !item.paid', '|| true'),
  ],
  harmless: [edit('spacing and corners change', 'gap-3 rounded-lg', 'gap-4 rounded-xl')],
};
