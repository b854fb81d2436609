// Ordinary situations that a recording must keep: walls, permissions, touch, autofill, hydration, endless lists.
import type { Page } from 'playwright-core';
import { test } from 'vitest';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();
const OUT = '<p id="out">-</p>';

async function inAnotherExtension(page: Page, expression: string) {
  const cdp = await page.context().newCDPSession(page);
  const { frameTree } = await cdp.send('Page.getFrameTree');
  const world = await cdp.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
  await cdp.send('Runtime.evaluate', { contextId: world.executionContextId, expression });
}

const cases: Record<string, Case> = {
  'a consent wall and a tour are optional, and a dialog of the app is not': {
    page: `<button onclick="ask.showModal()">Delete</button>${OUT}
      <dialog id="ask"><p>Delete the cookies recipe?</p><button onclick="ask.close(); out.textContent = 'Deleted'">OK</button></dialog>
      <div id="tip" style="position:fixed;bottom:0" hidden><p>Recipes live here</p><button onclick="tip.remove()">Got it</button></div>
      <dialog id="wall"><h2>We use cookies</h2><button onclick="wall.close(); tip.hidden = false">Accept all</button></dialog><script>wall.showModal()</script>`,
    async journey(page, { written }) {
      for (const name of ['Accept all', 'Got it', 'Delete', 'OK']) await page.getByRole('button', { name }).click();
      await written('Deleted');
    },
    wordings: [
      'Click the Accept all button, if it is there',
      'Click the Got it button, if it is there',
      'Click the Delete button',
      'Click the OK button',
    ],
    lacks: /We use cookies|Recipes live/,
    harmless: ['wall.showModal()', ''],
  },
  "a dev server's overlay is no part of the app: its use is not recorded, and in a replay it takes no clicks": {
    page: `<button onclick="out.textContent = 'Saved'">Save</button>${OUT}<nextjs-portal id="tool"></nextjs-portal><script>
      tool.attachShadow({ mode: 'open' }).innerHTML = '<div role="alert" style="position:fixed;inset:0;background:#fff">Runtime error <button onclick="parentNode.remove()">Dismiss</button></div>'</script>`,
    async journey(page, { written }) {
      for (const name of ['Dismiss', 'Save']) await page.getByRole('button', { name }).click();
      await written('Saved');
    },
    wordings: ['Click the Save button'],
    lacks: /Runtime error/,
  },
  'an answer is checked while a script is still sliding something in, though the next gesture hides it': {
    page: `<button onclick="quote()">Quote</button><button onclick="out.hidden = true">Close</button>${OUT}<hr id="bar">
      <script>function quote() {
        out.textContent = 'Total 110';
        const start = performance.now();
        const slide = () => { bar.style.marginLeft = (window.slid = performance.now() - start) / 20 + 'px'; if (!out.hidden) requestAnimationFrame(slide) };
        slide();
      }</script>`,
    async journey(page) {
      await page.getByRole('button', { name: 'Quote' }).click();
      await page.waitForFunction('slid > 500');
      await page.getByRole('button', { name: 'Close' }).click();
    },
    fault: { edit: ['Total 110', 'Total 108'], gesture: 1, names: /Total 110/ },
  },
  'neither a transparent box nor the look of the next press is taken for an effect': {
    page: `<style>button{background:#00f}button:not(:disabled):active{background:#f00}</style>
      <label><input type="checkbox" style="opacity:0">Gift</label><button onclick="out.textContent = 'Sent'">Send</button>${OUT}`,
    async journey(page, { written }) {
      await page.getByRole('checkbox').click();
      await page.getByRole('button').click({ delay: 50 });
      await written('Sent');
    },
    lacks: /expect_hidden|rgb\(255, 0, 0\)/,
  },
  'the clipboard, a refused form, the location and notifications': {
    page: `<button onclick="navigator.clipboard.writeText('npm i kettle')">Copy</button><form><input aria-label="Email" required><button>Send</button></form>
      <button onclick="navigator.geolocation.getCurrentPosition(({ coords }) => out.textContent = 'North by ' + coords.latitude)">Near me</button>
      <button onclick="Notification.requestPermission().then(() => Notification.permission === 'granted' && new Notification('Tea is ready'))">Remind</button>${OUT}`,
    async journey(page, { context, written }) {
      await context.grantPermissions(['clipboard-write', 'geolocation', 'notifications']);
      await context.setGeolocation({ latitude: 48, longitude: 2 });
      const effects = {
        Copy: 'expect_clipboard',
        Send: 'expect_invalid',
        'Near me': 'North by',
        Remind: 'Tea is ready',
      };
      for (const [name, effect] of Object.entries(effects)) {
        await page.getByRole('button', { name }).click();
        await written(effect);
      }
      await context.clearPermissions();
    },
    has: [{ action: 'allow', latitude: 48 }, { permission: 'notifications' }, { action: 'expect_notification' }],
    fault: { edit: ["'npm i kettle'", 'undefined'], gesture: 1, names: /copied "undefined"/ },
  },
  'the warning before a page is left, answered with Stay and then with Leave': {
    page: `<a href="/next.html">Next</a><script>onbeforeunload = (event) => event.preventDefault()</script>`,
    routes: { '/next.html': '<h1>Arrived</h1>' },
    async journey(page, { written }) {
      page.once('dialog', (dialog) => dialog.dismiss());
      await page.click('a', { noWaitAfter: true });
      await written('answer_dialog');
      page.once('dialog', (dialog) => dialog.accept());
      await page.click('a');
      await written('Arrived');
    },
    wordings: ['Click the Next link', 'Dismiss the dialog', 'Click the Next link', 'Accept the dialog'],
  },
  'a tap, and a swipe that the browser also takes for scrolling': {
    page: `<div id="g" role="region" aria-label="Gallery" style="width:400px;height:200px">Photo one</div><button ontouchend="out.textContent = 'Liked'">Like</button>${OUT}
      <script>let from; g.addEventListener('touchstart', (e) => from = e.touches[0].clientY);
      g.addEventListener('touchend', (e) => { if (from - e.changedTouches[0].clientY > 80) g.textContent = 'Photo two' })</script>`,
    async journey(page, { context, written }) {
      const cdp = await context.newCDPSession(page);
      await cdp.send('Emulation.setTouchEmulationEnabled', { enabled: true });
      const touch = async (...points: { x: number; y: number }[]) => {
        for (const [at, point] of points.entries())
          await cdp.send('Input.dispatchTouchEvent', { type: at ? 'touchMove' : 'touchStart', touchPoints: [point] });
        await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      };
      await touch(...[180, 140, 100, 60].map((y) => ({ x: 200, y })));
      await written('Photo two');
      const { x, y } = (await page.locator('button').boundingBox())!;
      await touch({ x: x + 9, y: y + 9 });
      await written('Liked');
    },
    has: [{ action: 'swipe', y: -120 }, { action: 'tap' }],
  },
  "a list box, a password manager's fill but not the page's own, and code that a hover loads": {
    page: `<select size="3" aria-label="Fonts" ondblclick="out.textContent = 'Using ' + value"><option>Serif<option>Mono</select>
      <input id="user" aria-label="City" oninput="slug.value = value + '!'; slug.dispatchEvent(new Event('input'))"><input id="slug" aria-label="Slug">
      <button onpointerenter="import('/api?ms=200&status=302&to=/save.js')">Save</button>${OUT}`,
    routes: { '/save.js': `document.querySelector('button').onclick = () => out.textContent = 'Saved ' + slug.value` },
    async journey(page, { written }) {
      await page.getByRole('option', { name: 'Mono' }).dblclick();
      await written('Using Mono');
      await inAnotherExtension(
        page,
        `user.value = 'Oslo'; for (const n of [1, 2]) user.dispatchEvent(new Event('input'))`,
      );
      await page.hover('button');
      await page.waitForFunction(`document.querySelector('button').onclick`);
      await page.click('button');
      await written('Saved Oslo!');
    },
    wordings: [
      'Double-click the Mono option',
      'Fill the City field with "Oslo"',
      'Point at the Save button',
      'Click the Save button',
    ],
  },
  'keys that hydration swallowed are typed at replay, and the damaged text is not expected': {
    page: `<input id="city" aria-label="City" autofocus><button onclick="out.textContent = 'Off to ' + city.value">Go</button>${OUT}`,
    async journey(page, { written }) {
      await page.keyboard.type('Lis');
      await written('"Lis"');
      await page.evaluate(`new Promise((done) => setTimeout(() => done(city.value = '')))`);
      await page.keyboard.type('bon');
      await page.click('button');
      await written('Off to');
    },
    has: [{ action: 'type', text: 'Lisbon' }],
    lacks: /[" ]bon/,
    warns: /lost some of these keys/,
  },
  'a link within the page must scroll, and the Stop button of a streamed reply must go': {
    page: `<a href="#plans">Plans</a><p style="height:2000px"></p><section id="plans"><button id="ask">Ask</button><button id="halt" hidden>Stop</button>${OUT}</section>
      <script>ask.onclick = async () => { halt.hidden = false; await fetch('/api?ms=200'); out.textContent = 'Boil it'; halt.hidden = true }</script>`,
    async journey(page, { written }) {
      await page.click('a');
      await written('expect_on_screen');
      await page.click('#ask');
      await written('Boil it');
    },
    fault: { edit: ['halt.hidden = true', ''], gesture: 2, names: /Stop/ },
  },
  'an endless list is scrolled by its batches, whatever the height of its rows': {
    page: `<div id="feed"></div><p id="end">Loading</p><p id="out" style="position:fixed;top:0;right:0">-</p><script>let n = 0;
      new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && fetch('/api').then(() => {
        for (let i = 0; i < 8; i++) feed.insertAdjacentHTML('beforeend', '<p style="height:150px"><button>Story ' + ++n + '</button></p>') })).observe(end);
      feed.onclick = ({ target }) => out.textContent = 'Reading ' + target.textContent</script>`,
    async journey(page, { written }) {
      await page.mouse.move(400, 400);
      for (const last of [8, 16]) {
        await page.getByText(`Story ${last}`).waitFor();
        await page.mouse.wheel(0, 2000);
      }
      await page.getByText('Story 18').click();
      await written('Reading');
    },
    has: [{ action: 'scroll', edge: 'bottom', count: 2 }],
    harmless: ['150px', '300px'],
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));
