// A whole React app: deep links, a debounced field, a real request, and a response with the time and the origin in it.
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const SWAGGER_UI: RealApp = {
  name: 'swagger-ui',
  packages: { 'swagger-ui-dist': '5.36.0', htm: '3.1.1' },
  async journey({ page, click, type, see }) {
    const field = page.getByPlaceholder('name', { exact: true });
    const execute = page.getByRole('button', { name: 'Execute' });
    await click(page.getByText('Read a label'));
    await click(page.getByRole('button', { name: 'Try it out' }));
    await see('Execute is blue', async () => (await styleOf(execute, 'color')) === 'rgb(255, 255, 255)');
    await click(execute);
    await see('the field is red', async () => (await styleOf(field, 'background-color')) === 'rgb(254, 235, 235)');
    await click(field);
    await type('htm');
    await click(execute);
    await see('the answer shows', () => shows(page, '"3.1.1"'));
    await click(page.getByPlaceholder('Filter by tag'));
    await type('jar');
    await see('the other tag has gone', () => page.getByText('Read a label').isHidden());
  },
  faults: [
    override('the field is not red (CSS)', 'input.invalid{background:#fff}'),
    override('Execute looks plain (CSS)', '.btn.execute{all:revert}'),
    edit('another answer', '"3.1.1"', '"0.0.0"', '/htm/package.json'),
  ],
  harmless: [edit('the API gets a description', "version: '1'", "version: '1', description: 'What we keep'")],
};
