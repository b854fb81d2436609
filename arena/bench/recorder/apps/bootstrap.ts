// Effects chained by transitions (modal, collapse, toast), a tooltip on hover, :invalid styles, a masked input.
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

const STYLES = '/bootstrap/dist/css/bootstrap.min.css';

export const BOOTSTRAP: RealApp = {
  name: 'bootstrap',
  packages: { bootstrap: '5.3.9', imask: '7.6.1' },
  async journey({ page, click, hover, type, press, see }) {
    const phone = page.getByLabel('Number');
    await click(page.getByRole('button', { name: 'Actions' }));
    await click(page.getByRole('button', { name: 'Add a phone' }));
    await click(page.getByRole('button', { name: 'Save' }));
    await see(
      'the field is outlined in red',
      async () => (await styleOf(phone, 'border-top-color')) === 'rgb(220, 53, 69)',
    );
    await click(phone);
    await type('5550104477');
    await press('Enter');
    await see('the number is kept, with its mask', () => shows(page, '(555) 010-4477'));
    await click(page.getByRole('button', { name: 'Privacy' }));
    await see('the other section has closed', () => page.locator('#number').isHidden());
    await click(page.getByRole('switch'));
    await see(
      'the switch is blue',
      async () => (await styleOf(page.getByRole('switch'), 'background-color')) === 'rgb(13, 110, 253)',
    );
    await hover(page.getByText('Who sees it?'));
    await see('a tooltip shows', () => shows(page, 'Only members can search it'));
  },
  faults: [
    edit('no red outline (CSS)', '.was-validated .form-control:invalid{', '.gone{', STYLES),
    edit(
      'switch stays white (CSS)',
      '.form-check-input:checked{background-color:#0d6efd;',
      '.form-check-input:checked{',
      STYLES,
    ),
    edit('both sections stay open', ' data-bs-parent="#sections"', ''),
  ],
  harmless: [
    edit(
      'the menu gets a divider',
      '<ul class="dropdown-menu">',
      '<ul class="dropdown-menu"><li><hr class="dropdown-divider"></li>',
    ),
  ],
};
