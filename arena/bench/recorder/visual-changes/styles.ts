// Widgets that respond with a change of style, or with something short-lived.
import type { Page } from 'playwright-core';
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

const litStars = (page: Page): Promise<number> =>
  page
    .locator('#stars button')
    .evaluateAll((stars) => stars.filter((star) => getComputedStyle(star).color === 'rgb(255, 170, 0)').length);

export const STYLE_CASES: GestureCase[] = [
  {
    name: 'star rating with a preview',
    page: `<style>#stars button{border:0;background:none;font-size:30px;color:#ccc}#stars .lit{color:#fa0}</style><h1>Rate us</h1><div id="stars"></div>
      <script>let rating = 0; const paint = (count) => [...stars.children].forEach((star, i) => star.classList.toggle('lit', i < count));
      for (let n = 1; n <= 5; n++) { const star = stars.appendChild(document.createElement('button')); star.textContent = '★'; star.ariaLabel = n + ' stars';
        star.onmouseenter = () => paint(n); star.onmouseleave = () => paint(rating); star.onclick = () => paint(rating = n) }</script>`,
    async journey({ page, click }) {
      await click(page.getByLabel('4 stars'));
      await click(page.getByRole('heading'));
    },
    works: async (page) => (await litStars(page)) === 4,
    faults: [
      edit('no star lights', '#stars .lit{', '#stars .on{'),
      edit('one star too few', 'i < count', 'i < count - 1'),
    ],
    harmless: [edit('the class is renamed', 'lit', 'gold')],
  },
  {
    name: 'stars that fill up to the one clicked',
    page: `<style>#stars button{border:0;background:none;font-size:30px;color:#ccc}#stars .lit{color:#fa0}</style><div id="stars"></div>
      <script>for (let n = 1; n <= 5; n++) { const star = stars.appendChild(document.createElement('button')); star.textContent = '★'; star.ariaLabel = n + ' stars';
        star.onclick = () => [...stars.children].forEach((each, i) => each.classList.toggle('lit', i < n)) }</script>`,
    journey: ({ page, click }) => click(page.getByLabel('3 stars')),
    works: async (page) => (await litStars(page)) === 3,
    faults: [edit('only that star lights', 'i < n', 'i === n - 1'), edit('one star too many', 'i < n', 'i <= n')],
  },
  {
    name: 'reader settings',
    page: `<style>article{font-family:sans-serif}.serif{font-family:Georgia,serif}.airy{line-height:2;letter-spacing:1px}#face{width:60px;height:60px;background:#79c}#face.round{border-radius:50%}</style>
      <button onclick="text.classList.toggle('serif')">Serif</button><button onclick="text.classList.toggle('airy')">Spacing</button><button onclick="face.classList.toggle('round')">Round</button>
      <div id="face"></div><article id="text"><p>It was a bright cold day.</p></article>`,
    async journey({ page, click }) {
      for (const name of ['Serif', 'Spacing', 'Round']) await click(page.getByText(name));
    },
    works: async (page) =>
      (await styleOf(page.locator('p'), 'font-family')).startsWith('Georgia') &&
      (await styleOf(page.locator('p'), 'line-height')) === '32px' &&
      (await styleOf(page.locator('#face'), 'border-top-left-radius')) === '50%',
    faults: [
      edit('the font stays', '.serif{', '.serifs{'),
      edit('the spacing stays', '.airy{', '.airier{'),
      edit('the face stays square', '#face.round{', '#face.rounded{'),
    ],
    harmless: [edit('the class is renamed', 'airy', 'loose')],
  },
  {
    name: 'modal dialog with a backdrop',
    page: `<style>dialog{border:0;border-radius:8px}dialog::backdrop{background:rgba(0,0,80,.6)}.danger{background:#c00;color:#fff}</style><ul><li id="row">Draft <button id="ask">Delete</button></li><li>Final</li></ul>
      <dialog id="sure"><p>Delete the draft?</p><button onclick="sure.close()">Cancel</button> <button class="danger" onclick="row.remove(); sure.close()">Yes</button></dialog>
      <script>ask.onclick = () => sure.showModal()</script>`,
    async journey({ page, click, press, see }) {
      await click(page.getByText('Delete', { exact: true }));
      await see('the page is dimmed', () =>
        page.evaluate(() => {
          const modal = document.querySelector(':modal');
          return modal !== null && getComputedStyle(modal, '::backdrop').backgroundColor === 'rgba(0, 0, 80, 0.6)';
        }),
      );
      await press('Escape');
      await click(page.getByText('Delete', { exact: true }));
      await click(page.getByText('Yes'));
    },
    works: async (page) => (await page.locator('li').count()) === 1 && !(await shows(page, 'Yes')),
    faults: [
      edit('the backdrop is not tinted', 'dialog::backdrop{', 'dialog::backdorp{'),
      edit('the dialog stays', 'row.remove(); sure.close()', 'row.remove()'),
    ],
  },
  {
    name: 'spinner while results load',
    page: `<style>#wait{width:24px;height:24px;border:3px solid #06c;border-top-color:#0000;border-radius:50%;animation:turn 1s linear infinite}@keyframes turn{to{rotate:1turn}}</style>
      <button id="go">Load</button><div id="wait" hidden></div><p id="out"></p>
      <script>go.onclick = async () => { go.disabled = true; wait.hidden = false; out.textContent = await (await fetch('/api?ms=350&body=Three+orders')).text(); wait.hidden = true; go.disabled = false }</script>`,
    async journey({ page, click, see }) {
      await click(page.getByText('Load'));
      await see('the orders came', () => shows(page, 'Three orders'));
    },
    works: async (page) => !(await page.locator('#wait').isVisible()) && page.locator('#go').isEnabled(),
    faults: [
      edit('the spinner stays', 'wait.hidden = true;', ''),
      edit('the button stays disabled', 'go.disabled = false', ''),
    ],
    harmless: [edit('the server is slower', 'ms=350', 'ms=1500'), edit('the server is quick', 'ms=350', 'ms=0')],
  },
  {
    name: 'label that reverts after copying',
    page: `<code>npm test</code> <button id="copy">Copy</button>
      <script>copy.onclick = () => { copy.textContent = 'Copied!'; setTimeout(() => copy.textContent = 'Copy', 1200) }</script>`,
    async journey({ page, click, see }) {
      await click(page.locator('#copy'));
      await see('it said so', () => shows(page, 'Copied!'));
    },
    works: (page) => shows(page, 'Copy'),
    faults: [edit('it never says so', "'Copied!'", "'Copy'"), edit('it never reverts', 'setTimeout(', 'void (')],
    harmless: [edit('it reverts later', '1200', '2500')],
  },
  {
    name: 'notice that must go away',
    page: `<style>.toast{position:fixed;bottom:20px;background:#222;color:#fff;padding:8px}</style><button id="go">Archive</button>
      <script>go.onclick = () => { const toast = document.body.appendChild(document.createElement('div')); toast.className = 'toast'; toast.textContent = 'Archived'; setTimeout(() => toast.remove(), 1500) }</script>`,
    async journey({ page, click, see }) {
      await click(page.locator('#go'));
      await see('it said so', () => shows(page, 'Archived'));
    },
    works: async (page) => !(await shows(page, 'Archived')),
    faults: [edit('it stays for ever', 'toast.remove()', 'toast')],
    harmless: [edit('it goes later', '1500', '3000')],
  },
  {
    name: 'tooltip made by a script',
    page: `<h1>Plan</h1><button id="help">?</button><p><button id="buy">Buy</button> <span id="out"></span></p>
      <script>let tip; help.onmouseenter = () => { tip = document.body.appendChild(document.createElement('div')); tip.role = 'tooltip'; tip.textContent = 'Billed yearly'; tip.style.cssText = 'position:absolute;left:60px;top:70px;background:#000;color:#fff' };
      help.onmouseleave = () => tip.remove(); buy.onclick = () => out.textContent = 'Thanks'</script>`,
    async journey({ page, click, hover, see }) {
      await hover(page.getByText('?'));
      await see('the tip showed', () => shows(page, 'Billed yearly'));
      await click(page.getByText('Buy'));
    },
    works: async (page) => !(await shows(page, 'Billed yearly')),
    faults: [
      edit('the tip never shows', 'help.onmouseenter', 'help.onmouseentr'),
      edit('the tip stays', 'tip.remove()', 'tip'),
    ],
  },
  {
    name: 'field that turns red and recovers',
    page: `<style>input{border:1px solid #999}input.bad{border-color:#d00}.hint{color:#d00}input::placeholder{color:#777}</style>
      <form id="form" novalidate><label>Email <input id="mail"></label><p class="hint" id="hint"></p><button>Join</button></form><p id="out"></p>
      <script>form.onsubmit = (e) => { e.preventDefault(); const ok = mail.value.includes('@'); mail.classList.toggle('bad', !ok); hint.textContent = ok ? '' : 'Enter an email'; if (ok) out.textContent = 'Welcome' }</script>`,
    async journey({ page, click, type, see }) {
      await click(page.getByText('Join'));
      await see(
        'the field is red',
        async () => (await styleOf(page.locator('#mail'), 'border-top-color')) === 'rgb(221, 0, 0)',
      );
      await see('the hint is red', async () => (await styleOf(page.locator('#hint'), 'color')) === 'rgb(221, 0, 0)');
      await click(page.getByLabel('Email'));
      await type('jo@example.com');
      await click(page.getByText('Join'));
    },
    works: async (page) =>
      !(await shows(page, 'Enter an email')) &&
      (await styleOf(page.locator('#mail'), 'border-top-color')) === 'rgb(153, 153, 153)',
    faults: [
      edit('the field is not marked', 'input.bad{', 'input.wrong{'),
      edit('the hint is black', '.hint{', '.hints{'),
      edit('the mark stays', "toggle('bad', !ok)", "add('bad')"),
      edit('the hint stays', "ok ? '' :", ''),
    ],
  },
  {
    name: 'theme that survives a reload',
    page: `<style>:root{--bg:#fff;--ink:#111}[data-theme=dark]{--bg:#181818;--ink:#eee}body{background:var(--bg);color:var(--ink)}</style><h1>Diary</h1><button id="flip">Theme</button>
      <script>const root = document.documentElement; root.dataset.theme = localStorage.theme ?? 'light';
      flip.onclick = () => localStorage.theme = root.dataset.theme = root.dataset.theme === 'dark' ? 'light' : 'dark'</script>`,
    async journey({ page, click }) {
      await click(page.getByText('Theme'));
      await page.reload();
    },
    works: async (page) => (await styleOf(page.locator('body'), 'background-color')) === 'rgb(24, 24, 24)',
    faults: [edit('it is forgotten', 'localStorage.theme ??', 'localStorage.them ??')],
  },
];
