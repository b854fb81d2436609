// A code editor: a hidden text area, lines that are drawn anew, a blinking caret, a worker, shortcuts.
import { pointIn } from '../person.ts';
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const MONACO: RealApp = {
  name: 'monaco',
  packages: { 'monaco-editor': '0.52.2' },
  async journey({ page, click, type, press, see }) {
    const lines = page.locator('.view-lines');
    await see('the code shows', () => shows(page, 'print'));
    await click(await pointIn(page.locator('#pad'), 0.5, 0.6));
    await press('Enter');
    await type('import os');
    await see('it is counted', () => shows(page, '3 lines'));
    await see(
      'the keyword is blue',
      async () => (await styleOf(lines.getByText('import'), 'color')) === 'rgb(0, 0, 255)',
    );
    await press('Escape');
    await press('Control+/');
    await see(
      'the line is a green comment',
      async () => (await styleOf(lines.getByText('#'), 'color')) === 'rgb(0, 128, 0)',
    );
    await press('Control+f');
    await type('total');
    await see('two places are found', () => shows(page, /of 2$/));
    await see(
      'they are marked',
      async () => (await styleOf(page.locator('.findMatch'), 'background-color')) !== 'rgba(0, 0, 0, 0)',
    );
    await click(page.getByRole('button', { name: 'Night' }));
    await see(
      'the editor is dark',
      async () => (await styleOf(page.locator('.monaco-editor-background'), 'background-color')) === 'rgb(30, 30, 30)',
    );
  },
  faults: [
    override('code has no colours (CSS)', '.view-line span{color:#000}'),
    override('matches are not marked (CSS)', '.findMatch,.currentFindMatch{background:none}'),
    edit('the theme stays', "'vs-dark'", "'vs'"),
    edit('it is read-only', "language: 'python'", "language: 'python', readOnly: true"),
  ],
  harmless: [edit('a line is added under the heading', '</h1>', '</h1><p>Nothing is saved.</p>')],
};
