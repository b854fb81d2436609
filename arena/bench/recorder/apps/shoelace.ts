// Nested open shadow DOM, slots, Web Animations, dialog.
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const SHOELACE: RealApp = {
  name: 'shoelace',
  packages: { '@shoelace-style/shoelace': '2.20.1' },
  async journey({ page, click, type, press, see }) {
    await page.waitForFunction(() => customElements.get('sl-dialog'));
    await click(page.getByLabel('Name'));
    await type('Ada');
    await click(page.locator('sl-select [part=combobox]'));
    await click(page.getByRole('option', { name: 'Support' }));
    await click(page.getByRole('tab', { name: 'Alerts' }));
    await click(page.locator('sl-switch'));
    await see(
      'the switch is blue',
      async () => (await styleOf(page.locator('sl-switch [part=control]'), 'background-color')) === 'rgb(2, 132, 199)',
    );
    await click(page.locator('sl-checkbox'));
    await see('a tick shows', () => page.locator('sl-checkbox sl-icon').isVisible());
    await click(page.getByRole('button', { name: 'Review' }));
    await see(
      'the dialog sums it up',
      async () =>
        (await page.locator('sl-dialog p').isVisible()) &&
        (await textOf(page.locator('sl-dialog p'))) === 'Ada, support, email true',
    );
    await press('Escape');
    await see('the dialog closes', () => page.locator('sl-dialog p').isHidden());
  },
  faults: [
    edit(
      'switch stays grey (CSS)',
      '.switch--checked .switch__control {',
      '.gone {',
      '/@shoelace-style/shoelace/cdn/chunks/chunk.AFTLC75S.js',
    ),
    edit(
      'checkbox does nothing',
      'this.checked = !this.checked;',
      '',
      '/@shoelace-style/shoelace/cdn/chunks/chunk.TD36ASEP.js',
    ),
    edit(
      'select keeps nothing',
      'this.setSelectedOptions(option);',
      '',
      '/@shoelace-style/shoelace/cdn/chunks/chunk.6LXYZX3W.js',
    ),
  ],
};
