// Svelte, hashed classes, inline contenteditable, right-click menu, CodeMirror 6.
import type { Locator } from 'playwright-core';
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const JSONEDITOR: RealApp = {
  name: 'jsoneditor',
  packages: { 'vanilla-jsoneditor': '3.13.0' },
  async journey({ page, click, doubleClick, type, press, see }) {
    const node = (key: string): Locator => page.locator(`[data-path="%2F${key}"]`);
    await doubleClick(node('port').locator('.jse-value'));
    await press('Control+a');
    await type('9090\n');
    await see(
      'the port is a red number',
      async () =>
        (await textOf(node('port').locator('.jse-value'))) === '9090' &&
        (await styleOf(node('port').locator('.jse-value'), 'color')) === 'rgb(238, 66, 46)',
    );
    await click(node('debug').getByRole('checkbox'));
    await see('debug is true', async () => (await textOf(node('debug').locator('.jse-value'))) === 'true');
    await click(node('legacy').locator('.jse-key'), { button: 'right' });
    await click(page.getByRole('button', { name: 'Remove', exact: true }));
    await click(page.getByRole('button', { name: 'text', exact: true }));
    await see('the text has the edits', async () => {
      const code = await textOf(page.locator('.cm-content'));
      return code.includes('9090') && !code.includes('legacy');
    });
  },
  faults: [
    edit(
      'numbers uncoloured (CSS)',
      '.jse-value.jse-number.svelte-1saqp8c {',
      '.gone {',
      '/vanilla-jsoneditor/standalone.js',
    ),
    edit(
      'toggle does nothing',
      'path:bh(n()),value:!r()',
      'path:bh(n()),value:r()',
      '/vanilla-jsoneditor/standalone.js',
    ),
  ],
};
