// Effects that are easy to miss, or to check too closely.
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

export const EFFECT_CASES: GestureCase[] = [
  {
    name: 'theme toggle with a transition',
    page: `<style>body{background:#fff;color:#111;transition:background .4s}button:hover{background:#cde}
      body.dark{background:#111;color:#eee}.dark .card{background:#333}.card{background:#f4f4f4;padding:1em}</style>
      <h1>Notes</h1><div class="card">A note</div><button onclick="document.body.classList.toggle('dark')">Theme</button>`,
    journey: ({ page, click }) => click(page.getByText('Theme')),
    works: async (page) =>
      (await styleOf(page.locator('body'), 'background-color')) === 'rgb(17, 17, 17)' &&
      (await styleOf(page.locator('.card'), 'background-color')) === 'rgb(51, 51, 51)',
    faults: [
      edit('the page rule is missing', 'body.dark{', 'body.drak{'),
      edit('the card stays light', '.dark .card{', '.drak .card{'),
    ],
    harmless: [
      edit('the class is renamed', 'dark', 'night'),
      edit('the button is wrapped', '<button', '<p>New: sharing</p><span><button'),
    ],
  },
  {
    name: 'ids and classes that change on every load',
    page: `<div id="root"></div><script>const n = Math.floor(Math.random() * 9000) + 100, c = 'css-' + Math.random().toString(36).slice(2, 9);
      root.innerHTML = '<style>.' + c + '[aria-selected=true]{border-bottom:3px solid #06c}</style>' + ['Inbox', 'Sent'].map((t, i) =>
        '<div role="tab" class="' + c + '" id="mui-' + (n + i) + '">' + t + '</div>').join('') + '<p id="ember' + n + '">No folder</p>';
      root.onclick = (e) => { e.target.setAttribute('aria-selected', true); root.lastChild.textContent = 'Showing ' + e.target.textContent }</script>`,
    journey: ({ page, click }) => click(page.getByRole('tab', { name: 'Sent' })),
    works: async (page) =>
      (await shows(page, 'Showing Sent')) &&
      (await styleOf(page.locator('[aria-selected]'), 'border-bottom-width')) === '3px',
    faults: [edit('the tab is not underlined', '[aria-selected=true]', '[aria-selected=yes]')],
    harmless: [edit('a tab is added in front', "['Inbox',", "['Starred', 'Inbox',")],
  },
  {
    name: 'clock, timestamp and random id',
    page: `<p id="clock"></p><button id="go">Place order</button><p id="out"></p><script>setInterval(() => clock.textContent = 'Online: ' + Math.floor(Math.random() * 999), 250);
      go.onclick = () => out.textContent = 'Order ' + crypto.randomUUID() + ' placed at ' + new Date().toLocaleTimeString('en-GB')</script>`,
    journey: ({ page, click }) => click(page.getByRole('button')),
    works: (page) => shows(page, /placed at/),
    faults: [edit('the order fails', ' placed at ', ' failed at ')],
  },
  {
    name: 'toast that goes away by itself',
    page: `<style>#toast{opacity:0;transition:opacity .2s}#toast.show{opacity:1}</style><button id="go">Save</button><p id="toast" role="status">Changes saved</p>
      <script>go.onclick = () => { toast.className = 'show'; setTimeout(() => toast.className = '', 1500) }</script>`,
    async journey({ page, click }) {
      await click(page.getByRole('button'));
      await page.waitForFunction(() => getComputedStyle(document.querySelector('#toast')!).opacity === '1');
      await page.waitForTimeout(2000);
    },
    faults: [edit('the toast never shows', '#toast.show', '#toast.shown')],
  },
  {
    name: 'optimistic save that the server may refuse',
    page: `<button id="go">Save</button><p id="out">Unsaved</p>
      <script>go.onclick = async () => { out.textContent = 'Saved'; if (await (await fetch('/api?ms=400&body=yes')).text() !== 'yes') out.textContent = 'Unsaved' }</script>`,
    async journey({ page, click }) {
      await click(page.getByRole('button'));
      await page.waitForTimeout(900);
    },
    works: (page) => shows(page, 'Saved'),
    faults: [edit('the save is rolled back', 'body=yes', 'body=no')],
  },
  {
    name: 'page that already logs errors',
    page: `<img src="missing.png" alt=""><script>console.error('analytics blocked')</script><script>throw new Error('old widget')</script>
      <button onclick="out.textContent = 'Subscribed'">Subscribe</button><p id="out"></p>`,
    journey: ({ page, click }) => click(page.getByRole('button')),
    async works(page) {
      return (
        (await shows(page, 'Subscribed')) && !(await page.pageErrors()).some(({ message }) => message.includes('track'))
      );
    },
    faults: [edit('a new exception', "'Subscribed'", "'Subscribed'; track()")],
  },
];
