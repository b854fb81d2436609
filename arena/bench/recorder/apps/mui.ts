// React 18 with Emotion: generated ids and classes, rules inserted while it runs, ripples, portals, a timed snackbar.
import { shows, styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

const LIBRARY = '/@mui/material/umd/material-ui.production.min.js';

export const MUI: RealApp = {
  name: 'mui',
  packages: { '@mui/material': '5.18.0', react: '18.3.1', 'react-dom': '18.3.1', htm: '3.1.1' },
  async journey({ page, click, type, see }) {
    const send = page.getByRole('button', { name: 'Send' });
    await click(page.getByRole('button', { name: 'Invite' }));
    await click(send);
    await see(
      'the name is outlined in red',
      async () => (await styleOf(page.locator('fieldset'), 'border-top-color')) === 'rgb(211, 47, 47)',
    );
    await click(page.getByLabel('Name'));
    await type('Ada');
    await click(page.getByRole('combobox', { name: 'Role' }));
    await click(page.getByRole('option', { name: 'Editor' }));
    await click(page.getByRole('combobox', { name: 'Office' }));
    await type('Os');
    await see('three offices match', async () => (await textsOf(page.getByRole('option'))) === 'Lagos|Oslo|Osaka');
    await click(page.getByRole('option', { name: 'Osaka' }));
    await click(send);
    await see('a snackbar confirms it', () => shows(page, 'Invited Ada'));
    await click(page.getByText('Dark mode'));
    await see(
      'the switch has moved',
      async () => (await styleOf(page.locator('.MuiSwitch-switchBase'), 'transform')) === 'matrix(1, 0, 0, 1, 20, 0)',
    );
  },
  faults: [
    edit('no red outline (CSS)', '{borderColor:(t.vars||t).palette.error.main}', '{}', LIBRARY),
    edit('switch does not slide (CSS)', '{transform:"translateX(20px)"}', '{}', LIBRARY),
    edit('offices are not filtered', 't.indexOf(c)>-1', '!0', LIBRARY),
  ],
  harmless: [
    edit(
      'a line is added under the heading',
      'component="h1">Team<//>',
      'component="h1">Team<//><p>Who works here</p>',
    ),
  ],
};
