// The small pages whose evidence the tests of claims are run on. Each is named by its last gesture, whose evidence is kept.
import type { StepInput } from '@witness/shared-schema';

const PROJECTS = `<main><h1>Projects</h1><div><p>Total budget</p><p id="r4nd0m"></p></div>
  <input aria-label="Name"><input aria-label="Budget"><button>Add</button><input aria-label="Search"><button>Sort</button>
  <table><thead><tr><th>Name<th>Budget<th></thead><tbody></tbody></table></main><script>
  let rows = [['Apollo', 1200], ['Cygnus', 3000], ['Borealis', 800]];
  const [title, budget, search] = document.querySelectorAll('input'), [add, sort] = document.querySelectorAll('button');
  const money = (sum) => '$' + sum.toLocaleString('en-US');
  const draw = (search.oninput = () => {
    r4nd0m.textContent = money(rows.reduce((sum, row) => sum + row[1], 0));
    document.querySelector('tbody').innerHTML = rows.filter(([name]) => name.includes(search.value))
      .map(([name, sum]) => '<tr><td>' + name + '<td>' + money(sum) + '<td><button onclick="drop(\\'' + name + '\\')">Delete</button>').join('') });
  const drop = (gone) => { rows = rows.filter(([name]) => name !== gone); draw() };
  sort.onclick = () => { rows.sort(); draw() };
  add.onclick = () => { rows.push([title.value, +budget.value]); title.value = budget.value = ''; draw();
    document.body.insertAdjacentHTML('beforeend', '<p role="status">Project created</p>'); setTimeout(() => document.body.lastChild.remove(), 60000) };
  draw()</script>`;

/** One address serves every page, as in many server-rendered apps. */
const SHOP = `<h1>Shop</h1><h3></h3><a href="?most=50">Cheap</a><input aria-label="Name"><button onclick="location = '?saved'">Save</button>
  <table><thead><tr><th>Name<th><a href="?sorted">Price</a></thead><tbody></tbody></table><script>
  const query = new URLSearchParams(location.search);
  const rows = [['Oak table', 240], ['Desk lamp', 35], ['Pine stool', 18]].filter((row) => row[1] <= (query.get('most') ?? 999));
  if (query.has('saved')) document.querySelector('h3').textContent = 'Item ' + rows.push(['Brass hook', 7.5]) + ' was saved';
  if (query.has('sorted')) rows.sort((one, other) => one[1] - other[1]);
  if (query.has('most')) document.querySelector('h3').textContent = rows.length + ' products cost less, as of 2 minutes ago';
  document.querySelector('tbody').innerHTML = rows.map(([name, price]) => '<tr><td>' + name + '<td>' + price).join('')</script>`;

const click = (selector: string): StepInput => ({ action: 'click', selector });
const type = (field: string, text: string): StepInput => ({ action: 'type', selector: `[aria-label=${field}]`, text });

export const PAGES: Record<string, { page: string; next?: string; steps: StepInput[] }> = {
  create: { page: PROJECTS, steps: [type('Name', 'Website redesign'), type('Budget', '2500'), click('text="Add"')] },
  delete: { page: PROJECTS, steps: [click('row="Cygnus" >> button')] },
  'delete-after-create': {
    page: PROJECTS.replace('!== gone); draw()', "!== gone); fetch('/').then(draw)"),
    steps: [
      type('Name', 'Website redesign'),
      type('Budget', '2500'),
      click('text="Add"'),
      click('row="Cygnus" >> button'),
    ],
  },
  filter: { page: PROJECTS, steps: [type('Search', 'l')] },
  sort: { page: PROJECTS, steps: [click('text="Sort"')] },
  'open-record': {
    page: '<ul><li><a href="next.html">Cart forgets coupons</a><p>Open</p></ul>',
    next: `<nav><p>Inbox</p><p>12</p></nav><main><h1>Cart forgets coupons</h1><dl><dt>Priority<dd>High<dt>Reference<dd>1b062e68d0ba</dl>
      <p>Add a <b>coupon</b> of 20 euros, then reload.</p></main><footer>Made with care by the whole team</footer>`,
    steps: [click('a')],
  },
  'record-with-parts': {
    page: '<ul><li><a href="next.html">Order for Ada</a><p>Open</p></ul>',
    next: '<h1>Order for Ada</h1><table><tr><th>Item<th>Price<tr><td>Oak table<td>240<tr><td>Desk lamp<td>35</table>',
    steps: [click('a')],
  },
  'save-by-query': { page: SHOP, steps: [type('Name', 'Brass hook'), click('text="Save"')] },
  'sort-by-query': { page: SHOP, steps: [click('text="Price"')] },
  'filter-by-query': { page: SHOP, steps: [click('text="Cheap"')] },
  'show-fields': {
    page: '<button onclick="more.hidden = false">Search</button><p id="more" hidden><select name="column"><option>name</select></p>',
    steps: [click('button')],
  },
  'flashed-item': {
    page: `<button>Add</button><ul><li>Tent</ul><script>document.querySelector('button').onclick = () => {
      const item = document.querySelector('ul').appendChild(document.createElement('li'));
      item.textContent = 'Stove'; item.style.background = 'gold'; setTimeout(() => (item.style.background = ''), 60000) }</script>`,
    steps: [click('button')],
  },
  'form-in-a-table': {
    page: `<table><tr><th>System<td><select onchange="server.hidden = true"><option>MySQL<option>SQLite</select>
      <tr id="server"><th>Server<td><input><tr><th>User<td><input></table>`,
    steps: [{ action: 'select', selector: 'select', label: 'SQLite' }],
  },
  theme: {
    page: `<style>:root{--paper:#fff}.dark{--paper:#111}body{background:var(--paper)}</style>
      <button onclick="document.documentElement.className = 'dark'">Theme</button>`,
    steps: [click('button')],
  },
  tab: { page: '<button>Send</button>', steps: [{ action: 'press', key: 'Tab' }] },
  'due-date': {
    page: `<button onclick="out.textContent = 'Return by ' + new Date(Date.now() + 28 * 864e5).toISOString().slice(0, 10)">Borrow</button><p id="out"></p>`,
    steps: [click('button')],
  },
  'open-form': {
    page: `<button onclick="ask.hidden = false; ask[0].focus()">New</button>
      <form id="ask" aria-label="Project" hidden><input aria-label="Name"><input aria-label="Budget"></form>`,
    steps: [click('button')],
  },
  'same-page': {
    page: `<main><h1>Cart forgets coupons</h1><div id="state"></div><button onclick="sessionStorage.done = 1; location.reload()">Close</button></main>
      <script>state.textContent = sessionStorage.done ? 'Closed' : 'Open'</script>`,
    steps: [click('button')],
  },
  dead: { page: '<button>Save</button>', steps: [click('button')] },
};
