// Native HTML5 drag and drop, multi-select drag, reordering.
import type { Locator } from 'playwright-core';
import { pointIn } from '../person.ts';
import { styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const SORTABLEJS: RealApp = {
  name: 'sortablejs',
  packages: { sortablejs: '1.15.7' },
  async journey({ page, click, drag, see }) {
    const card = (name: string): Locator => page.locator('li', { hasText: name }).last();
    const list = (id: string): Promise<string> => textsOf(page.locator(`#${id} li`));
    const move = async (name: string, target: Locator, down: number): Promise<void> => {
      await drag(card(name), await pointIn(target, 0.5, down));
      await page.waitForTimeout(300);
    };
    await move('Test', card('Design'), 0.2);
    await see('Test is first', async () => (await list('todo')) === 'Test|Design|Build|Ship');
    await move('Design', page.locator('#doing'), 0.8);
    await see('Design is in Doing', async () => (await list('doing')) === 'Design');
    await click(card('Build'));
    await click(card('Ship'));
    await see(
      'both are highlighted',
      async () =>
        (await styleOf(card('Build'), 'background-color')) === 'rgb(187, 221, 255)' &&
        (await styleOf(card('Ship'), 'background-color')) === 'rgb(187, 221, 255)',
    );
    await move('Build', page.locator('#done'), 0.8);
    await see('both are in Done', async () => (await list('done')) === 'Build|Ship');
    await move('Test', page.locator('#doing'), 0.8);
    await see('To do is empty', async () => (await list('todo')) === '');
  },
  faults: [
    edit('selection unstyled (CSS)', '.sortable-selected { background: #bdf }', ''),
    edit(
      'lists refuse drops',
      'group.checkPut = toFn(originalGroup.put);',
      'group.checkPut = toFn(false);',
      '/sortablejs/Sortable.js',
    ),
  ],
};
