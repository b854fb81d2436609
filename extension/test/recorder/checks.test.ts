import type { Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { type Case, expectPass, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

const go = (script: string, more = '') =>
  `<button id="go">Go</button><p id="out">idle</p>${more}<script>const sleep = (ms) => new Promise((done) => setTimeout(done, ms)); go.onclick = async () => { ${script} }</script>`;
const clickUntil =
  (words: string | RegExp): Case['journey'] =>
  async (page, { written }) => {
    await page.getByText('Go', { exact: true }).click();
    await written(words);
  };

const cases: Record<string, Case> = {
  'an item that a script lights under the pointer is not checked as the look of a new menu': {
    page: go(
      `menu.innerHTML = '<p>Cut</p><p>Paste</p>'; await fetch('/api?ms=1500')`,
      `<div id="menu" onmouseover="event.target.style.background = 'gold'" onclick="out.textContent = 'Pasted'"></div>`,
    ),
    async journey(page, { written }) {
      await page.getByText('Go', { exact: true }).click();
      await page.getByText('Paste').hover();
      await written('Cut');
      await page.getByText('Paste').click();
    },
    lacks: /255, 215, 0/,
  },
  'a focus ring and a zero-width spacer get no checks': {
    page: go(
      `go.className = 'on'; out.innerHTML = '<span id="spacer">&#8203;</span>'`,
      '<style>#go.on{background:#123;color:#fff}#go.on:focus{box-shadow:0 0 0 3px red}</style>',
    ),
    journey: clickUntil('background-color'),
    lacks: /box-shadow|spacer/,
  },
  'an interval that only keeps watch, as a focus trap does, does not hold back the checks': {
    page: go(
      `out.textContent = 'Opened'; next.hidden = false; setInterval(() => document.activeElement, 50)`,
      `<button id="next" hidden onclick="out.textContent = 'Sent'">Send</button>`,
    ),
    async journey(page) {
      await page.getByText('Go', { exact: true }).click();
      // The pause is the input: shorter than the time after which any loop is taken to be endless.
      await page.waitForTimeout(1200);
      await page.getByText('Send').click();
    },
    has: [{ text: 'Opened' }],
  },
  "a switch's knob is checked, though the whole page changes colour with it": {
    page: `<style>#knob{display:inline-block;padding:8px;background:#888}.dark #knob{transform:translateX(20px)}
      ${Array.from({ length: 9 }, (_, n) => `.dark #card-${'abcdefghi'[n]}{background:#00${n};color:#ff${n}}`).join('')}</style>
      <label onclick="document.body.className = 'dark'"><i id="knob"></i> Go</label>${Array.from('abcdefghi', (letter) => `<p id="card-${letter}">Card ${letter}</p>`).join('')}`,
    journey: clickUntil('background-color'),
    fault: { edit: ['transform:translateX(20px)', ''], gesture: 1, names: /knob/ },
  },
  'a toast is checked apart from the lasting text beside it': {
    page: go(
      `l.insertAdjacentHTML('beforeend', '<li>Ada Lovelace</li>'); app.insertAdjacentHTML('beforeend', '<p role="alert">Invitation sent</p>'); await sleep(30000); app.lastChild.remove()`,
      '<div id="app"><ul id="l"><li>Kim</li></ul></div>',
    ),
    journey: clickUntil('Invitation sent'),
    has: [{ items: ['Kim', 'Ada Lovelace'] }, { text: 'Invitation sent', transient: true }],
    lacks: /Lovelace.*transient/,
  },
  'a style is read at the end of its transition, though the next gesture comes first; what it hands down is left out': {
    page: go(
      `document.body.classList.toggle('dark')`,
      `<style>body{background:#fff;color:#111;transition:background 3s}.dark{background:oklch(0.2 0 0);color:#eee}</style><p>One</p><p>Two</p><input aria-label="Note">`,
    ),
    async journey(page, tools) {
      await clickUntil('background-color')(page, tools);
      await page.getByLabel('Note').click();
    },
    has: [{ selector: 'body', styles: { 'background-color': 'rgb(22, 22, 22)', color: 'rgb(238, 238, 238)' } }],
    lacks: /dark|"One"|"Two"/,
    harmless: ['3s', '0s'],
  },
  'a list that is drawn anew is compared with its old self': {
    page: `<style>.done{text-decoration:line-through}.done::before{content:"✓";color:green}</style><ul id="l"></ul><script>const done = new Set();
      const draw = () => l.innerHTML = ['Milk', 'Eggs'].map((t) => '<li class="' + (done.has(t) ? 'done' : '') + '">' + t + '</li>').join(''); draw();
      l.onclick = (e) => { done.add(e.target.textContent); draw() }</script>`,
    journey: (page) => page.getByText('Eggs').click(),
    has: [{ selector: 'text="Eggs"', styles: { 'text-decoration-line': 'line-through' } }, { pseudo: '::before' }],
    lacks: /Milk/,
    fault: { edit: ['color:green', ''], gesture: 1, names: /Eggs.*rgb\(0, 0, 0\)/ },
  },
  'order, value, tick, enabling and title': {
    page: go(
      `l.prepend(l.lastChild); t.value = 'set'; c.checked = true; send.disabled = false; document.title = 'Sorted'`,
      `<ol id="l">${Array.from({ length: 30 }, (_, n) => `<li>Item number ${n}</li>`).join('')}</ol><input id="t"><input id="c" type="checkbox"><button id="send" disabled>Send</button>`,
    ),
    journey: clickUntil('Sorted'),
    has: [
      { action: 'expect_list', ordered: true },
      { value: 'set' },
      { checked: true },
      { enabled: true },
      { action: 'expect_title', text: 'Sorted' },
    ],
    fault: { edit: ['l.prepend(l.lastChild);', ''], gesture: 1, names: /Item number 29/ },
  },
  "a debounced, slow answer is the gesture's, and the spinner before it is nobody's": {
    page: go(
      `await sleep(300); out.textContent = 'Searching'; out.textContent = await (await fetch('/api?ms=900&body=Lisbon')).text()`,
    ),
    journey: clickUntil('Lisbon'),
    lacks: /Searching/,
    harmless: ['ms=900', 'ms=0'],
  },
  'a toast is checked as passing, and its going is no later gesture’s effect': {
    page: go(
      `toast.hidden = false; await sleep(1300); toast.hidden = true`,
      `<p id="toast" hidden>Saved</p><button onclick="out.textContent = 'next'">Next</button>`,
    ),
    async journey(page, tools) {
      await clickUntil('"Saved"')(page, tools);
      await page.getByText('Next').click();
      await tools.written('transient');
    },
    has: [{ text: 'Saved', transient: true }, { text: 'next' }],
    lacks: /expect_hidden/,
    fault: { edit: ['toast.hidden = false;', ''], gesture: 1, names: /Saved/ },
  },
  'a clock and a carousel are left out, and ids and times become placeholders': {
    page: go(
      `out.textContent = 'Order ' + crypto.randomUUID() + ' placed at ' + new Date().toLocaleTimeString() + ' on ' + location.host`,
      `<p id="clock"></p><p id="a">Slide A</p><script>setInterval(() => { clock.textContent = 'Online: ' + Math.floor(Math.random() * 999); a.hidden = !a.hidden }, 150)</script>`,
    ),
    journey: clickUntil('Order'),
    has: [{ pattern: 'Order {id} placed at {time} on {host}' }],
    lacks: /Online|Slide|#a"/,
    fault: { edit: [' placed at ', ' failed at '], gesture: 1, names: /failed at/ },
  },
  'a tip that is drawn by lot a while after the answer is left out': {
    page: go(
      `await fetch('/api'); out.textContent = 'Welcome'; setTimeout(() => tip.textContent = 'Tip ' + Math.random().toString(2).slice(2).replace(/./g, (bit) => 'ab'[bit]), 600)`,
      '<p id="tip"></p>',
    ),
    async journey(page, tools) {
      await clickUntil('Welcome')(page, tools);
      await page.getByText('Tip').waitFor();
    },
    lacks: /Tip/,
  },
  'a progress bar is checked where it ends, and the words that a result replaces are not': {
    page: go(
      `out.textContent = 'Sending'; let n = 0; const timer = setInterval(() => { bar.style.width = ++n * 25 + '%'; if (n === 4) { clearInterval(timer); out.textContent = 'Sent' } }, 250)`,
      '<div id="bar" style="height:8px;width:1%;background:#09f"></div>',
    ),
    journey: clickUntil('Sent'),
    has: [{ styles: { width: '100%' } }],
    lacks: /Sending/,
    fault: { edit: ['* 25', '* 20'], gesture: 1, names: /#bar/ },
  },
  'a change of layout, and a short number drawn by lot': {
    page: go(
      `l.className = 'wide'; out.textContent = 'Ref ' + Math.floor(1000 + Math.random() * 9000) + ' for 250000'`,
      '<style>#l{display:flex;flex-direction:column}#l.wide{flex-direction:row}</style><div id="l"><p>A</p><p>B</p></div>',
    ),
    journey: clickUntil('Ref'),
    has: [{ pattern: 'Ref {id} for 250000' }],
    fault: { edit: ['#l.wide', '#l.wdie'], gesture: 1, names: /#l\b|column/ },
  },
  'text in an element with no name is checked by its words, whatever is put beside it': {
    page: `<div><p>Intro</p><p>Price: 0</p></div><button onclick="document.querySelector('p:last-of-type').textContent = 'Price: 12'">Go</button>`,
    journey: clickUntil('Price: 12'),
    harmless: ['<p>Intro</p>', '<p>New</p><p>Intro</p>'],
    fault: { edit: ["'Price: 12'", "'Price: 120'"], gesture: 1, names: /Price: 120/ },
  },
  'errors that the page has already are ignored, with a warning; a new one is not': {
    page: go(
      `out.textContent = 'ok'; fetch('/api?status=503')`,
      `<img src="missing.png" alt=""><script>console.error('analytics blocked')</script><script>throw new Error('old widget')</script>`,
    ),
    journey: clickUntil('503'),
    warns: /analytics blocked[^]*old widget/,
    fault: { edit: ["'ok';", "'ok'; track();"], gesture: 1, names: /track is not defined/ },
  },
  'a save that shows nothing is checked by its request': {
    page: go(`fetch('/api', { method: 'POST' })`),
    journey: clickUntil('expect_request'),
    fault: { edit: ["fetch('/api', { method: 'POST' })", ''], gesture: 1, names: /POST \/api/ },
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));

test('a picture that came late is no effect of the next gesture', async () => {
  const { gestures } = await record({
    page: go(`out.innerHTML = 'Our logo <img alt=Logo src=logo.svg>'`, '<button>Dead</button>'),
    async journey(page, tools) {
      const held: Route[] = [];
      await page.route('**/logo.svg', (route) => held.push(route));
      await clickUntil('Our logo')(page, tools);
      const body = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"/>';
      await expect.poll(() => held).toHaveLength(1);
      await held[0]!.fulfill({ body, contentType: 'image/svg+xml' });
      await page.getByRole('img').evaluate((picture: HTMLImageElement) => picture.decode());
      await page.getByText('Dead').click();
    },
  });
  expect(gestures.at(-1)).toMatchObject({ checks: 0, warnings: ['Nothing that a person could see changed.'] });
});

test('a class that no rule mentions is flagged, and so is a button that does nothing', async () => {
  const { gestures } = await record({
    page: go(`document.body.classList.toggle('dark')`, '<button>Dead</button>'),
    async journey(page, tools) {
      await clickUntil('no CSS rule')(page, tools);
      await page.getByText('Dead').click();
    },
  });
  expect(gestures.map(({ warnings }) => warnings)).toEqual([
    [],
    ['The class "dark" was toggled on body and nothing changed: no CSS rule mentions .dark.'],
    ['Nothing that a person could see changed.'],
  ]);
});

test('a gesture that changes a page of 10,000 elements gets a few checks', async () => {
  const rows = Array.from(
    { length: 2500 },
    (_, n) => `<tr><td>Row ${n}</td><td>${n % 7}</td><td class="k${'abcdefghijklmnopqrst'[n % 20]}">x</td></tr>`,
  );
  const rules = [...'abcdefghijklmnopqrst'].map((kind, n) => `.dark .k${kind}{background:rgb(${n * 9},0,0)}`);
  const recorded = await record({
    page: go(
      `document.body.className = 'dark'`,
      `<style>.dark{color:#eee}${rules.join('')}</style><table>${rows.join('')}</table>`,
    ),
    journey: clickUntil('238, 238, 238'),
  });
  expect(recorded.gestures[1]!.checks).toBeLessThanOrEqual(12);
  await expectPass(recorded);
});
