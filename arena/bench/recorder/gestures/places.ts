// Gestures outside the plain document: shadow roots, frames, popups, dialogs, files and other pages.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

export const PLACE_CASES: GestureCase[] = [
  {
    name: 'component in a shadow root',
    page: `<like-button></like-button><script>customElements.define('like-button', class extends HTMLElement { connectedCallback() {
      const root = this.attachShadow({ mode: 'open' }); root.innerHTML = '<style>.on{color:#d00}</style><button>Like</button><b>0 likes</b>';
      root.children[1].onclick = () => { root.lastChild.className = 'on'; root.lastChild.textContent = '1 like' } } })</script>`,
    journey: ({ page, click }) => click(page.getByRole('button')),
    works: async (page) =>
      (await shows(page, '1 like')) && (await styleOf(page.locator('b'), 'color')) === 'rgb(221, 0, 0)',
    faults: [edit('the colour rule is missing', '.on{', '.no{')],
  },
  {
    name: 'form in a cross-origin frame',
    page: '<h1>Checkout</h1><iframe title="Payment" src="OTHER_ORIGIN/pay.html"></iframe>',
    pages: {
      '/pay.html': `<input id="n" aria-label="Name"><button onclick="out.textContent = 'Paid by ' + n.value">Pay</button><p id="out"></p>`,
    },
    async journey({ page, click, type }) {
      const frame = page.frameLocator('iframe');
      await click(frame.getByLabel('Name'));
      await type('Kim');
      await click(frame.getByRole('button'));
    },
    works: (page) => shows(page.frameLocator('iframe'), 'Paid by Kim'),
    faults: [edit('the name is dropped', ' + n.value', '', '/pay.html')],
  },
  {
    name: 'popup that answers and closes',
    page: `<button onclick="window.open('allow.html', 'w', 'width=400,height=300')">Connect</button><p id="out">Not linked</p><script>onmessage = (e) => { if (e.data === 'yes') out.textContent = 'Linked to Calendar' }</script>`,
    pages: {
      '/allow.html': `<button onclick="opener.postMessage('yes', '*'); setTimeout(() => window.close(), 50)">Allow</button>`,
    },
    async journey({ page, click }) {
      const [popup] = await Promise.all([page.waitForEvent('popup'), click(page.getByText('Connect'))]);
      await click(popup.getByText('Allow')).catch((error) => {
        if (!popup.isClosed()) throw error;
      });
    },
    works: (page) => shows(page, 'Linked to Calendar'),
    faults: [edit('the answer is wrong', "'yes'", "'no'", '/allow.html')],
  },
  {
    name: 'confirm and prompt dialogs',
    page: `<button onclick="if (confirm('Rename?')) out.textContent = 'File: ' + prompt('New name')">Rename</button><p id="out">File: draft</p>`,
    async journey({ page, click }) {
      page.on('dialog', (dialog) => setTimeout(() => dialog.accept('final').catch(() => {}), 200));
      await click(page.getByRole('button'));
    },
    works: (page) => shows(page, 'File: final'),
    faults: [edit('the answer is ignored', "prompt('New name')", "(prompt('New name'), 'draft')")],
  },
  {
    name: 'file upload',
    page: `<label>Import <input type="file" id="f" onchange="f.files[0].text().then((t) => out.textContent = f.files[0].name + ': ' + t.split(',').length + ' columns')"></label><p id="out"></p>`,
    async journey({ page }) {
      const file = join(mkdtempSync(join(tmpdir(), 'upload-')), 'people.csv');
      writeFileSync(file, 'a,b,c');
      const cdp = await page.context().newCDPSession(page);
      const { result } = await cdp.send('Runtime.evaluate', { expression: 'f' });
      await cdp.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [file] });
    },
    works: (page) => shows(page, 'people.csv: 3 columns'),
    faults: [edit('the separator is wrong', "split(',')", "split(';')")],
  },
  {
    name: 'form that leaves the page, then Back',
    page: '<h1>Search</h1><form action="results.html"><input name="q" aria-label="Query"><button>Find</button></form>',
    pages: {
      '/results.html': `<h1 id="h"></h1><script>h.textContent = 'Results for ' + new URLSearchParams(location.search).get('q')</script>`,
    },
    async journey({ page, click, type, press, back }) {
      await click(page.getByLabel('Query'));
      await type('maps');
      await press('Enter');
      await page.getByText('Results for maps').waitFor();
      await back();
    },
    works: (page) => shows(page, 'Search'),
    faults: [edit('the query is lost', "get('q')", "get('query')", '/results.html')],
  },
];
