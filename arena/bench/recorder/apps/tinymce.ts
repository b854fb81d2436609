// An editor in a frame made by script, with its toolbar, menus and dialog in the page around it; random ids.
import { styleOf, textOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const TINYMCE: RealApp = {
  name: 'tinymce',
  packages: { tinymce: '6.8.6' },
  async journey({ page, click, type, press, see }) {
    const body = page.frameLocator('iframe').locator('body');
    const list = page.getByRole('button', { name: 'Bullet list' });
    await click(body);
    await type('Packing');
    await click(page.getByRole('button', { name: /^Block/ }));
    await click(page.getByTitle('Heading 2'));
    await see('the heading is purple', async () => (await styleOf(body.locator('h2'), 'color')) === 'rgb(160, 32, 96)');
    await press('Enter');
    await click(list);
    await type('Tent\nStove');
    await see('the list button is lit', async () => (await styleOf(list, 'background-color')) === 'rgb(166, 204, 247)');
    await press('Shift+Home');
    await click(page.getByRole('button', { name: 'Insert/edit link' }));
    await type('/stoves\n');
    await click(page.getByRole('button', { name: 'Publish' }));
    await see(
      'the post has its list and link',
      async () =>
        (await textsOf(page.locator('article li'))) === 'Tent|Stove' &&
        (await textOf(page.locator('article a'))) === 'Stove',
    );
  },
  faults: [
    edit('heading uncoloured (CSS)', 'h2 { color: #a02060 }', ''),
    edit(
      'buttons never light up (CSS)',
      '.tox .tox-tbtn--enabled,.tox .tox-tbtn--enabled:hover{',
      '.gone{',
      '/tinymce/skins/ui/oxide/skin.min.css',
    ),
    edit('links are stripped', 'height: 360,', "height: 360, invalid_elements: 'a',"),
  ],
  harmless: [edit('the toolbar gets another button', 'blocks bold', 'blocks bold italic')],
};
