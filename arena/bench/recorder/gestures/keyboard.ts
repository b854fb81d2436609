// Typing, keys and shortcuts.
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

const PASSWORD = 'tulip-Orbit-91';

export const KEYBOARD_CASES: GestureCase[] = [
  {
    name: 'list with Enter and a hover-only delete button',
    page: `<style>li button{display:none}li:hover button{display:inline}li:has(:checked) span{text-decoration:line-through}</style>
      <form id="f"><input id="t" placeholder="New task"><button>Add</button></form><ul id="l"></ul><script>
      f.onsubmit = (e) => { e.preventDefault(); const li = document.createElement('li');
        li.innerHTML = '<input type="checkbox"><span></span><button aria-label="Delete">x</button>'; li.children[1].textContent = t.value;
        li.lastChild.onclick = () => li.remove(); l.append(li); t.value = '' }</script>`,
    async journey({ page, click, hover, type, press }) {
      await click(page.getByPlaceholder('New task'));
      for (const task of ['Milk', 'Eggs', 'Rice']) {
        await type(task);
        await press('Enter');
      }
      await click(page.locator('li', { hasText: 'Milk' }).getByRole('checkbox'));
      await hover(page.getByText('Eggs'));
      await click(page.locator('li', { hasText: 'Eggs' }).getByRole('button'));
    },
    works: async (page) =>
      (await page.locator('li span').allTextContents()).join() === 'Milk,Rice' &&
      (await styleOf(page.locator('li span'), 'text-decoration-line')) === 'line-through' &&
      (await page.locator('#t').inputValue()) === '',
    faults: [
      edit('no strike-through', 'line-through', 'none'),
      edit('delete does nothing', 'li.remove()', 'null'),
      edit('delete removes the last row', 'li.remove()', 'l.lastChild.remove()'),
    ],
    harmless: [edit('the list is wrapped', '<ul id="l"></ul>', '<section><h2>Tasks</h2><ul id="l"></ul></section>')],
  },
  {
    name: 'Japanese typed through an IME',
    page: `<input id="t" aria-label="メモ"><ul id="l"></ul><script>t.onkeydown = (e) => { if (e.key === 'Enter' && !e.isComposing) {
      l.append(Object.assign(document.createElement('li'), { textContent: '[' + t.value + ']' })); t.value = '' } }</script>`,
    async journey({ page, click, press }) {
      const cdp = await page.context().newCDPSession(page);
      await click(page.getByLabel('メモ'));
      for (const text of ['と', 'とう', 'とうきょう', '東京'])
        await cdp.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      await cdp.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Enter',
        code: 'Enter',
        windowsVirtualKeyCode: 229,
      });
      await cdp.send('Input.insertText', { text: '東京' });
      await press('Enter');
    },
    works: async (page) => (await page.locator('li').allTextContents()).join() === '[東京]',
    faults: [edit('the text is mangled', '+ t.value +', '+ escape(t.value) +')],
  },
  {
    name: 'select changed from the keyboard',
    page: `<label>Plan <select id="s" onchange="out.textContent = 'Price: ' + s.value"><option value="0">Free<option value="12">Pro<option value="40">Team</select></label><p id="out">Price: 0</p>`,
    async journey({ press }) {
      await press('Tab');
      await press('ArrowDown');
    },
    works: (page) => shows(page, 'Price: 12'),
    faults: [edit('the price is ten times too high', '+ s.value', '+ s.value * 10')],
  },
  {
    name: 'rich text with a shortcut',
    page: '<style>b{font-weight:700}</style><div contenteditable role="textbox" aria-label="Message" style="min-height:4em;border:1px solid"></div>',
    async journey({ page, click, type, press }) {
      await click(page.getByRole('textbox'));
      await type('Ship it ');
      await press('Control+b');
      await type('today');
    },
    works: async (page) => (await styleOf(page.locator('b'), 'font-weight')) === '700',
    faults: [edit('bold is not bold', 'font-weight:700', 'font-weight:400')],
  },
  {
    name: 'login whose password stays out of the spec',
    secret: PASSWORD,
    page: `<form id="f"><input id="u" aria-label="User"><input id="p" type="password" aria-label="Password"><button>Sign in</button></form><p id="out"></p>
      <script>f.onsubmit = (e) => { e.preventDefault(); out.textContent = btoa(p.value) === 'dHVsaXAtT3JiaXQtOTE=' ? 'Hello ' + u.value : 'Wrong password' }</script>`,
    async journey({ page, click, type, press }) {
      await click(page.getByLabel('User'));
      await type('kim');
      await press('Tab');
      await type(PASSWORD);
      await press('Enter');
    },
    works: (page) => shows(page, 'Hello kim'),
    faults: [edit('nobody can sign in', ' === ', ' !== ')],
  },
  {
    name: 'debounced search that listens to keys',
    page: `<input id="q" aria-label="City"><ul id="l"></ul><p id="out"></p><script>let timer; q.onkeyup = () => { clearTimeout(timer); timer = setTimeout(async () => {
      l.innerHTML = '<li>Searching</li>'; l.innerHTML = '<li>' + await (await fetch('/api?ms=600&body=' + q.value + 'bon')).text() + '</li>' }, 300) };
      l.onclick = (e) => { out.textContent = 'Flying to ' + e.target.textContent; l.innerHTML = '' }</script>`,
    async journey({ page, click, type }) {
      await click(page.getByLabel('City'));
      await type('Lis');
      await click(page.getByText('Lisbon'));
    },
    works: async (page) => (await shows(page, 'Flying to Lisbon')) && (await page.locator('li').count()) === 0,
    faults: [edit('the suggestions stay open', "l.innerHTML = '' }", '}')],
    harmless: [edit('the server is slower', 'ms=600', 'ms=1800'), edit('the server is instant', 'ms=600', 'ms=0')],
  },
  {
    name: 'keyboard shortcut and context menu',
    page: `<p id="file">report.pdf</p><button id="m" hidden>Archive</button><dialog id="d">Command palette</dialog><script>
      onkeydown = (e) => { if (e.ctrlKey && e.key === 'k') { e.preventDefault(); d.showModal() } };
      file.oncontextmenu = (e) => { e.preventDefault(); m.hidden = false }; m.onclick = () => { m.hidden = true; file.style.color = 'gray' }</script>`,
    async journey({ page, click, press }) {
      await press('Control+k');
      await page.getByText('Command palette').waitFor();
      await press('Escape');
      await click(page.getByText('report.pdf'), { button: 'right' });
      await click(page.getByText('Archive'));
    },
    works: async (page) => (await styleOf(page.locator('#file'), 'color')) === 'rgb(128, 128, 128)',
    faults: [
      edit('the shortcut is dead', "e.key === 'k'", "e.key === 'K'"),
      edit('the file is not greyed', "'gray'", "'gary'"),
    ],
  },
];
