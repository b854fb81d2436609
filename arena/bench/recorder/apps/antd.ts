// Rules made while it runs, a drawer, a virtual list of options, a confirming popover, waves on every click.
import { shows, styleOf, textsOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const ANTD: RealApp = {
  name: 'antd',
  packages: { antd: '5.29.3', react: '18.3.1', 'react-dom': '18.3.1', dayjs: '1.11.23', htm: '3.1.1' },
  async journey({ page, click, type, press, see }) {
    const items = page.locator('.ant-table-row td:nth-child(2)');
    await click(page.getByRole('columnheader', { name: 'Price' }));
    await see('the cheapest is first', async () => (await textsOf(items)) === 'Whisk|Apron|Kettle');
    await click(page.getByRole('row', { name: 'Apron' }).getByRole('checkbox'));
    await click(page.getByRole('button', { name: 'New order' }));
    await see(
      'the chosen row is blue',
      async () => (await styleOf(items.nth(1), 'background-color')) === 'rgb(230, 244, 255)',
    );
    await click(page.getByRole('button', { name: 'Save' }));
    await see(
      'the message is red',
      async () => (await styleOf(page.getByText('Name the item'), 'color')) === 'rgb(255, 77, 79)',
    );
    await click(page.getByRole('textbox', { name: 'Item' }));
    await type('Ladle');
    await click(page.locator('.ant-select'));
    await click(page.getByTitle('Rush'));
    await click(page.getByRole('spinbutton'));
    await type('9');
    await press('Enter');
    await see(
      'the tag is green',
      async () => (await styleOf(page.locator('.ant-tag'), 'color')) === 'rgb(56, 158, 13)',
    );
    await click(page.getByRole('row', { name: 'Kettle' }).getByText('Remove'));
    await click(page.getByRole('button', { name: 'OK' }));
    await see('the kettle has gone', async () => (await textsOf(items)) === 'Whisk|Ladle|Apron');
    await see('a message says so', () => shows(page, 'Order removed'));
    await click(page.getByRole('tab', { name: 'Settings' }));
    await click(page.getByText('Mail'));
    await click(page.getByRole('switch'));
    await see(
      'the handle has moved',
      async () => (await styleOf(page.locator('.ant-switch-handle'), 'left')) === '24px',
    );
  },
  faults: [
    override('a chosen row is not marked (CSS)', '.ant-table-row-selected>td{background:none}'),
    override('the message is not red (CSS)', '.ant-form-item-explain-error{color:inherit}'),
    override('the tag has no colour (CSS)', '.ant-tag{all:unset}'),
    override('the handle stays (CSS)', '.ant-switch-handle{inset-inline-start:2px}'),
    edit('sorted as text', 'a.price - b.price', 'String(a.price).localeCompare(b.price)'),
    edit('no message', "A.message.success('Order removed');", ''),
  ],
  harmless: [edit('a line is added under the heading', '<h1>Orders</h1>', '<h1>Orders</h1><p>This week</p>')],
};
