// Widgets that change many similar elements at once, where a fault may be in any one of them.
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf, textOf, textsOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

const STAFF = `const staff = ['Noor', 'Eli', 'Zofia', 'Ama', 'Tariq', 'Bea', 'Yusuf', 'Cato', 'Wren', 'Dara', 'Vik', 'Femi']
  .map((name, i) => ({ name, team: ['Sales and accounts', 'Design and research', 'Support and training'][i % 3], days: [9, 30, 4, 12, 100, 7, 21, 2, 15, 8, 3, 11][i] }));`;

export const LIST_CASES: GestureCase[] = [
  {
    name: 'select all',
    page: `<label><input type="checkbox" id="all"> All</label><ul id="rows"></ul>
      <script>rows.innerHTML = ['Rent', 'Power', 'Water', 'Phone', 'Gym'].map((bill) => '<li><label><input type="checkbox"> ' + bill + '</label></li>').join('');
      all.onchange = () => [...rows.querySelectorAll('input')].slice(0).forEach((box) => box.checked = all.checked)</script>`,
    journey: ({ page, click }) => click(page.getByLabel('All')),
    works: async (page) => (await page.locator('li :checked').count()) === 5,
    faults: [
      edit('the last is left out', 'slice(0)', 'slice(0, -1)'),
      edit('the first is left out', 'slice(0)', 'slice(1)'),
    ],
    harmless: [edit('a heading is added', '<ul', '<h2>Bills</h2><ul')],
  },
  {
    name: 'table sorted by a column',
    page: `<table><thead><tr><th>Name<th>Team<th id="by">Days</thead><tbody id="rows"></tbody></table>
      <script>${STAFF} const draw = () => rows.innerHTML = staff.map((one) => '<tr><td>' + one.name + '<td>' + one.team + '<td>' + one.days).join(''); draw();
      by.onclick = () => { staff.sort((a, b) => a.days - b.days); draw() }</script>`,
    journey: ({ page, click }) => click(page.getByText('Days')),
    works: async (page) => (await textsOf(page.locator('td:last-child'))) === '2|3|4|7|8|9|11|12|15|21|30|100',
    faults: [
      edit('it sorts as text', 'a.days - b.days', "('' + a.days).localeCompare(b.days)"),
      edit('three digits sort as two', 'a.days - b.days', 'a.days % 90 - b.days % 90'),
      edit('the last row is lost', 'draw() }', 'staff.pop(); draw() }'),
    ],
    harmless: [edit('a caption is added', '<thead>', '<caption>Leave</caption><thead>')],
  },
  {
    name: 'list filtered as one types',
    page: `<input id="q" placeholder="Filter"><ul id="rows"></ul>
      <script>${STAFF} rows.innerHTML = staff.map((one) => '<li>' + one.name + ' of ' + one.team + ', who has been away for ' + one.days + ' days of this year</li>').join('');
      q.oninput = () => [...rows.children].forEach((row, i) => row.hidden = !row.textContent.includes(q.value))</script>`,
    async journey({ page, click, type }) {
      await click(page.getByPlaceholder('Filter'));
      await type('Design');
    },
    works: async (page) => (await page.locator('li:visible').count()) === 4,
    faults: [
      edit('the last row is never hidden', 'row.hidden = !', 'row.hidden = i < 11 && !'),
      edit('everything is hidden', 'includes(q.value)', 'startsWith(q.value)'),
    ],
    harmless: [edit('a heading is added', '<ul', '<h2>Staff</h2><ul')],
  },
  {
    name: 'load more',
    page: `<div id="feed"></div><button id="more">Load more</button>
      <script>let shown = 0; const add = (count) => { for (let i = 0; i < count; i++) feed.insertAdjacentHTML('beforeend', '<article><h3>Story ' + ++shown + '</h3><p>What happened next surprised nobody who had read the minutes.</p></article>') };
      add(3); more.onclick = () => add(8)</script>`,
    journey: ({ page, click }) => click(page.getByText('Load more')),
    works: async (page) => (await page.locator('article').count()) === 11,
    faults: [
      edit('one too few', 'add(8)', 'add(7)'),
      edit('the first ones are dropped', '() => add(8)', "() => { feed.innerHTML = ''; add(8) }"),
    ],
  },
  {
    name: 'cart with totals in many places',
    page: `<header>Cart <b id="badge">1</b></header><main><section><h2>Green tea from the hills, loose, in a tin of a hundred grams</h2><button id="plus" aria-label="More">+</button> <span id="qty">1</span>
      <p>Picked in spring, and packed on the day. This line costs <span id="line">$8.00</span></p></section>
      <section><p>Before tax and delivery, your order comes to <span id="sub">$8.00</span></p><p>Value added tax, at the standard rate, is <span id="tax">$1.60</span></p>
      <p>Delivery to your door within three days is <span id="ship">$4.00</span></p><p>All in all, the amount that you will pay is <span id="total">$13.60</span></p></section></main>
      <script>let n = 1; const money = (x) => '$' + x.toFixed(2); plus.onclick = () => { n++; badge.textContent = n; qty.textContent = n; line.textContent = money(n * 8); sub.textContent = money(8 * n);
        tax.textContent = money(n * 1.6); ship.textContent = money(0); total.textContent = money(n * 9.6) }</script>`,
    journey: ({ page, click }) => click(page.getByLabel('More')),
    works: async (page) => (await textsOf(page.locator('b, span'))) === '2|2|$16.00|$16.00|$3.20|$0.00|$19.20',
    faults: [
      edit('the total is wrong', 'n * 9.6', 'n * 8'),
      edit('the badge is stale', 'badge.textContent = n;', ''),
      edit('delivery is still charged', 'money(0)', 'money(4)'),
    ],
    harmless: [edit('the blurb is reworded', 'Picked in spring', 'Picked in May')],
  },
  {
    name: 'range of rows picked with Shift',
    page: `<style>li{user-select:none}li.picked{background:#cdf}</style><ul id="rows"></ul>
      <script>${STAFF} rows.innerHTML = staff.map((one) => '<li>' + one.name).join(''); let anchor = 0;
      [...rows.children].forEach((row, at) => row.onclick = (e) => { if (!e.shiftKey) anchor = at; [...rows.children].forEach((each, i) => each.classList.toggle('picked', i >= anchor && i <= at)) })</script>`,
    async journey({ page, click }) {
      await click(page.getByText('Eli'));
      await click(page.getByText('Bea'), { modifiers: ['Shift'] });
    },
    works: async (page) => (await textsOf(page.locator('.picked'))) === 'Eli|Zofia|Ama|Tariq|Bea',
    faults: [edit('only the ends are picked', 'i >= anchor && i <= at', 'i === anchor || i === at')],
  },
  {
    name: 'tabs with a router',
    page: `<style>nav a{color:#555}nav a.here{color:#06c;font-weight:700}</style><nav id="links"><a href="/" class="here">Home</a> <a href="/plans">Plans</a> <a href="/help">Help</a></nav><main id="view"><h1>Hello</h1></main>
      <script>const draw = () => { view.innerHTML = '<h1>' + { '/': 'Hello', '/plans': 'Our plans', '/help': 'Ask us' }[location.pathname] + '</h1>';
        for (const link of links.children) link.classList.toggle('here', link.pathname === location.pathname) };
      links.onclick = (e) => { e.preventDefault(); history.pushState(null, '', e.target.href); draw() }; onpopstate = draw</script>`,
    async journey({ page, click, back }) {
      await click(page.getByText('Plans'));
      await click(page.getByText('Help'));
      await back();
    },
    works: async (page) =>
      (await shows(page, 'Our plans')) &&
      (await textsOf(page.locator('.here'))) === 'Plans' &&
      (await styleOf(page.locator('.here'), 'font-weight')) === '700',
    faults: [
      edit('Back does not redraw', 'onpopstate = draw', ''),
      edit(
        'the old link stays marked',
        "link.classList.toggle('here', link.pathname === location.pathname)",
        "if (link.pathname === location.pathname) link.classList.add('here')",
      ),
      edit('no link is marked', 'a.here{', 'a.active{'),
    ],
  },
  {
    name: 'select that fills another',
    page: `<label>Country <select id="land"><option>Choose<option>Peru<option>Japan</select></label> <label>City <select id="city" disabled></select></label> <p id="out"></p>
      <script>land.onchange = () => { city.disabled = false; city.innerHTML = { Peru: ['Lima', 'Cusco'], Japan: ['Kobe', 'Nara', 'Oita'] }[land.value].map((name) => '<option>' + name).join('') };
      city.onchange = () => out.textContent = 'Ship to ' + city.value</script>`,
    async journey({ page, click, press }) {
      await page.locator('#land').focus();
      await press('j');
      await press('Tab');
      await press('ArrowDown');
      await click(page.locator('#out'));
    },
    works: async (page) => (await textOf(page.locator('#out'))) === 'Ship to Nara',
    faults: [
      edit('the wrong cities come', '[land.value]', '.Peru'),
      edit('the city stays disabled', 'city.disabled = false;', ''),
    ],
  },
  {
    name: 'combobox used by keyboard',
    page: `<style>[role=option][aria-selected=true]{background:#06c;color:#fff}</style><input id="q" role="combobox" aria-label="Fruit"><ul id="list" role="listbox"></ul>
      <script>let at = -1; q.oninput = () => { at = -1; list.innerHTML = ['Peach', 'Pear', 'Pecan', 'Plum'].filter((name) => name.startsWith(q.value)).map((name) => '<li role="option">' + name).join('') };
      q.onkeydown = (e) => { if (e.key === 'ArrowDown') { at++; [...list.children].forEach((option, i) => option.ariaSelected = i === at) }
        if (e.key === 'Enter') { q.value = list.children[at].textContent; list.innerHTML = '' } }</script>`,
    async journey({ page, click, type, press, see }) {
      await click(page.getByLabel('Fruit'));
      await type('Pe');
      await press('ArrowDown');
      await press('ArrowDown');
      await see('Pear is lit', async () => (await styleOf(page.getByText('Pear'), 'color')) === 'rgb(255, 255, 255)');
      await press('Enter');
    },
    works: async (page) => (await page.locator('#q').inputValue()) === 'Pear' && !(await shows(page, 'Pecan')),
    faults: [
      edit('no option is lit', '[aria-selected=true]', '[aria-current]'),
      edit('the list stays', "list.innerHTML = '' }", '}'),
    ],
  },
  {
    name: 'form that is cleared',
    page: `<form id="form"><input name="a" placeholder="Name"><input name="b" placeholder="Street"><input name="c" placeholder="Town"><input name="d" placeholder="Code"><button type="button" id="wipe">Clear</button></form>
      <script>wipe.onclick = () => { for (const name of 'abcd') form[name].value = '' }</script>`,
    async journey({ page, click, type, press }) {
      await click(page.getByPlaceholder('Name'));
      for (const text of ['Jo', 'High St', 'Ely', 'CB7']) {
        await type(text);
        await press('Tab');
      }
      await click(page.getByText('Clear'));
    },
    works: (page) => page.locator('input').evaluateAll((all) => all.every((one) => !(one as HTMLInputElement).value)),
    faults: [edit('the last field is kept', "'abcd'", "'abc'"), edit('a middle field is kept', "'abcd'", "'abd'")],
  },
];
