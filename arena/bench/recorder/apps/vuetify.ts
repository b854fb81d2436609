// An icon font, ripples, overlays that carry a state by their opacity, a drawer that slides, themes by custom properties.
import { pointIn } from '../person.ts';
import { shows, styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const VUETIFY: RealApp = {
  name: 'vuetify',
  packages: { vuetify: '3.13.8', vue: '3.5.48', '@mdi/font': '7.4.47' },
  async journey({ page, click, drag, type, see }) {
    const titles = page.locator('tbody td:first-child');
    const chip = page.locator('.v-chip', { hasText: 'Lent' });
    await click(page.getByRole('button', { name: 'Shelves' }));
    await click(page.locator('nav').getByText('Poetry'));
    await see('only poetry is listed', async () => (await textsOf(titles)) === 'Odes|Sonnets');
    await click(page.getByRole('textbox', { name: 'Search' }));
    await type('son');
    await see('one book matches', async () => (await textsOf(titles)) === 'Sonnets');
    await click(chip);
    await see('the chip is blue', async () => (await styleOf(chip, 'color')) === 'rgb(24, 103, 192)');
    await drag(page.getByRole('slider'), await pointIn(page.locator('.v-slider-track'), 0.6));
    await see(
      'the bar has grown',
      async () =>
        Number.parseInt(
          await styleOf(page.locator('.v-container > .v-progress-linear .v-progress-linear__determinate'), 'width'),
        ) > 500,
    );
    await click(page.getByRole('button', { name: 'Notes' }));
    await see('the notes show', () => shows(page, 'Nothing noted yet'));
    await click(page.getByRole('button', { name: 'Night' }));
    await see(
      'the page is dark',
      async () => (await styleOf(page.locator('.v-application'), 'background-color')) === 'rgb(18, 18, 18)',
    );
  },
  faults: [
    override('a chosen chip is not marked (CSS)', 'html .v-chip.v-chip{color:#000}'),
    override('the bar stays empty (CSS)', '.v-progress-linear__determinate{width:0}'),
    override('the page stays light (CSS)', '.v-application{background:#fff}'),
    edit('the search is not used', ':search="words"', ''),
    edit('the drawer stays open', '; isOpen = false"', '"'),
  ],
  harmless: [edit('the table is denser', 'hide-default-footer', 'hide-default-footer density="compact"')],
};
