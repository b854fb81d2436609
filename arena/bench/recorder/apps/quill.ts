// Contenteditable, text selection, icon-only toolbar, custom picker, link tooltip.
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const QUILL: RealApp = {
  name: 'quill',
  packages: { quill: '2.0.3' },
  async journey({ page, click, type, press, see }) {
    const editor = page.locator('.ql-editor');
    await click(editor);
    await type('Trip plan');
    await click(page.locator('.ql-picker-label'));
    await click(page.locator('.ql-picker-item[data-value="1"]'));
    await see('the title is large', async () => (await styleOf(editor.locator('h1'), 'font-size')) === '26px');
    await press('Enter');
    await type('Book the ferry');
    await press('Control+Shift+ArrowLeft');
    await press('Control+b');
    await see('the word is bold', async () => (await textOf(editor.locator('strong'))) === 'ferry');
    await click(page.locator('button.ql-link'));
    await type('/ferry\n');
    await click(editor);
    await see('the word is a link', async () => (await textOf(editor.locator('a[href="/ferry"]'))) === 'ferry');
  },
  faults: [
    edit(
      'heading small (CSS)',
      '.ql-editor h1{font-size:2em}',
      '.ql-editor h1{font-size:1em}',
      '/quill/dist/quill.snow.css',
    ),
    edit('bold key italicises', 'bold:b("bold")', 'bold:{...b("italic"),key:"b"}', '/quill/dist/quill.js'),
    edit('link not saved', 'this.quill.format("link",t,bt.A.sources.USER)', '0', '/quill/dist/quill.js'),
  ],
};
