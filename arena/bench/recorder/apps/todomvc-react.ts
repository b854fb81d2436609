// React 0.12, random data-reactid, hover-only button, double-click edit, hash routing, localStorage.
import { styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const TODOMVC_REACT: RealApp = {
  name: 'todomvc-react',
  packages: { todomvc: '0.1.1' },
  entry: '/todomvc/examples/react/index.html',
  async journey({ page, click, doubleClick, hover, type, see }) {
    const rows = page.locator('#todo-list li');
    const labels = rows.locator('label');
    await click(page.locator('#new-todo'));
    await type('Buy milk\n');
    await type('Walk dog\n');
    await type('Pay rent\n');
    await click(rows.first().locator('.toggle'));
    await see(
      'it is struck through',
      async () => (await styleOf(labels.first(), 'text-decoration-line')) === 'line-through',
    );
    await doubleClick(labels.nth(1));
    await type(' twice\n');
    await hover(rows.nth(2));
    await click(rows.nth(2).locator('.destroy'));
    await see('two todos remain', async () => (await textsOf(labels)) === 'Buy milk|Walk dog twice');
    await click(page.getByRole('link', { name: 'Active' }));
    await see(
      'only active todos show',
      async () => page.url().endsWith('#/active') && !(await textsOf(labels)).includes('Buy milk'),
    );
  },
  faults: [
    edit(
      'no strikethrough (CSS)',
      'text-decoration: line-through;',
      '',
      '/todomvc/examples/react/bower_components/todomvc-common/base.css',
    ),
    edit('delete does nothing', 'this.props.model.destroy(todo);', '', '/todomvc/examples/react/js/app.jsx'),
    edit('filter ignored', 'return !todo.completed;', 'return true;', '/todomvc/examples/react/js/app.jsx'),
  ],
};
