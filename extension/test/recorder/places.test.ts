import { test } from 'vitest';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

const button = (name: string) => `<button onclick="textContent = '${name} done'">${name}</button>`;

const cases: Record<string, Case> = {
  'frames of another origin, from srcdoc and written by script': {
    page: `<iframe title="Pay" src="OTHER_ORIGIN/pay.html"></iframe><iframe id="doc"></iframe><iframe id="written"></iframe><p id="out">-</p>
      <script>onmessage = (e) => out.textContent = e.data; doc.srcdoc = \`${button('Two')}\`;
      written.contentDocument.open(); written.contentDocument.write(\`${button('Three')}\`); written.contentDocument.close()</script>`,
    routes: { '/pay.html': `<button onclick="parent.postMessage('Paid', '*')">One</button>` },
    async journey(page, { written }) {
      await page.frameLocator('[title=Pay]').getByText('One').click();
      await written('"Paid"');
      await page.frameLocator('#doc').getByText('Two').click();
      await written('Two done');
      await page.frameLocator('#written').getByText('Three').click();
    },
    wordings: ['Click the One button', 'Click the Two button', 'Click the Three button'],
    has: [
      { frame: ['[title="Pay"]'] },
      { frame: ['#doc'], text: 'Two done' },
      { frame: ['#written'], text: 'Three done' },
    ],
  },
  'a popup that answers and closes, and a new tab that the person closes': {
    page: `<button onclick="window.open('allow.html', 'w', 'width=400,height=300')">Connect</button><a href="help.html" target="_blank">Help</a><p id="out">-</p>
      <script>onmessage = (e) => out.textContent = e.data</script>`,
    routes: {
      '/allow.html': `<button onclick="opener.postMessage('Linked', '*'); window.close()">Allow</button>`,
      '/help.html': '<h1>Manual</h1>',
    },
    async journey(page, { written }) {
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Connect').click()]);
      await written('/allow.html');
      await Promise.all([
        popup.waitForEvent('close'),
        popup
          .getByText('Allow')
          .click()
          .catch(() => {}),
      ]);
      await written('Linked');
      const [tab] = await Promise.all([page.waitForEvent('popup'), page.getByText('Help').click()]);
      await written('Manual');
      await tab.close();
      await written('close_tab');
    },
    wordings: ['Click the Connect button', 'Click the Allow button', 'Click the Help link', 'Close the tab'],
    has: [
      { action: 'click', tab: 1 },
      { text: 'Manual', tab: 2 },
    ],
  },
  "what a popup's button does to its opener is checked, though the opener hears of the click late": {
    page: `<button onclick="window.open('allow.html'); out.textContent = 'Waiting'">Connect</button><p id="out">-</p>
      <script>onmessage = (e) => out.textContent = e.data</script>`,
    routes: { '/allow.html': `<button onclick="opener.postMessage('Linked', '*')">Allow</button>` },
    async journey(page, { context, written }) {
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Connect').click()]);
      await written('/allow.html');
      await written('Waiting');
      // A busy worker, which passes nothing on until the opener has reported the change.
      await context.serviceWorkers()[0]!.evaluate(`{
        const { sendMessage } = chrome.tabs;
        const reported = new Promise((resolve) =>
          chrome.runtime.onMessage.addListener((message) => void (JSON.stringify(message).includes('Linked') && resolve())));
        chrome.tabs.sendMessage = (...args) => reported.then(() => sendMessage(...args));
      }`);
      await popup.getByText('Allow').click();
      await written('Linked');
    },
    wordings: ['Click the Connect button', 'Click the Allow button'],
    has: [{ text: 'Waiting' }, { text: 'Linked' }],
    fault: { edit: ["opener.postMessage('Linked', '*')", ''], gesture: 2, names: /Waiting.*Linked|Linked.*Waiting/ },
  },
  "a link and its redirects are a check; the browser's own controls are steps": {
    page: '<h1>Home</h1><a href="/api?status=302&to=/hop.html">Shop</a>',
    routes: {
      '/hop.html': '<h1>Wait</h1><script>location.replace("shop.html")</script>',
      '/shop.html': '<h1>Shop</h1>',
      '/about.html': '<h1>About</h1>',
    },
    async journey(page, { url, written }) {
      await page.getByText('Shop').click();
      await written('/shop.html');
      await page.goBack();
      await page.goForward();
      await page.reload();
      await page.goto(`${url}/about.html`);
    },
    wordings: ['Click the Shop link', 'Go back', 'Go forward', 'Reload the page', 'Open /about.html'],
    has: [{ action: 'expect_url', url: '/shop.html' }, { text: 'About' }],
    lacks: /\/hop\.html|Wait/,
  },
  "a router's Back button is a click, and the browser's is a step": {
    page: `<h1 id="h">List</h1><button onclick="history.pushState({}, '', '?id=7041'); show()">Open</button><button onclick="history.back()">Return</button>
      <script>const show = onpopstate = () => h.textContent = location.search ? 'Item' : 'List'</script>`,
    async journey(page) {
      await page.getByText('Open').click();
      await page.getByText('Return').click();
      await page.getByText('List').waitFor();
      await page.getByText('Open').click();
      await page.goBack();
    },
    wordings: ['Click the Open button', 'Click the Return button', 'Click the Open button', 'Go back'],
    harmless: ['7041', '7042'],
  },
  "another site's frame that takes the tab back to the app adds no step, and a resize does": {
    page: '<iframe title="Pay" src="OTHER_ORIGIN/pay.html"></iframe>',
    routes: {
      '/pay.html': `<button onclick="top.location = document.referrer + 'paid.html'">Pay</button>`,
      '/paid.html': '<style>@media (max-width:600px){nav{display:none}}</style><h1>Paid</h1><nav>Orders</nav>',
    },
    async journey(page, { written }) {
      await page.frameLocator('iframe').getByText('Pay').click();
      await written('"Paid"');
      await page.setViewportSize({ width: 500, height: 700 });
      await written('Resize');
    },
    wordings: ['Click the Pay button', 'Resize the page to 500 × 700'],
    fault: { edit: ['600px', '300px'], gesture: 2, names: /Orders/ },
  },
  'what a reload keeps is checked': {
    page: `<style>.dark{background:#111}</style><button onclick="localStorage.theme = document.body.className = 'dark'">Theme</button><script>document.body.className = localStorage.theme ?? ''</script>`,
    async journey(page, { written }) {
      await page.getByText('Theme').click();
      await written('17, 17, 17');
      await page.reload();
    },
    fault: { edit: ['localStorage.theme ??', ''], gesture: 2, names: /17, 17, 17/ },
  },
  "what is new on the server's next page is checked": {
    page: `<h1>Shop</h1><p>Free delivery</p><form action="sent.html"><input name="to" aria-label="Name"></form>`,
    routes: { '/sent.html': '<h1>Shop</h1><p>Free delivery</p><p>Thank you for your order</p>' },
    async journey(page) {
      await page.getByLabel('Name').pressSequentially('Kim\n');
      await page.getByText('Thank you').waitFor();
    },
    wordings: ['Type "Kim" into the Name field', 'Press Enter'],
    lacks: /Free delivery/,
    fault: { edit: ['Thank you for', 'We lost'], gesture: 2, names: /Thank you for your order/ },
  },
  'dialogs are answered as they were, and a download is checked': {
    page: `<button onclick="if (!confirm('Keep it?')) out.textContent = 'File: ' + prompt('New name')">Rename</button><p id="out">-</p>
      <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: 'report-' + Date.now() + '.csv' }).click()">Export</button>`,
    async journey(page) {
      page.on('dialog', (dialog) => void (dialog.type() === 'confirm' ? dialog.dismiss() : dialog.accept('final')));
      await page.getByText('Rename').click();
      await Promise.all([page.waitForEvent('download'), page.getByText('Export').click()]);
    },
    wordings: [
      'Click the Rename button',
      'Dismiss the dialog "Keep it?"',
      'Answer the dialog "New name" with "final"',
      'Click the Export button',
    ],
    has: [{ text: 'File: final' }, { action: 'expect_download', name: 'report-{number}.csv' }],
    fault: { edit: ['.click()', ''], gesture: 4, names: /download/ },
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));
