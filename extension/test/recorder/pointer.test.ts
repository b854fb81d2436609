import type { Locator, Page } from 'playwright-core';
import { test } from 'vitest';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

async function drag(page: Page, from: Locator, ...offsets: [number, number][]) {
  const { x, y, width, height } = (await from.boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const [dx, dy] of offsets) await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 6 });
  await page.mouse.up();
}

const cases: Record<string, Case> = {
  'an icon that gives way to the panel that pointing at it opens': {
    page: `<div id="box" style="position:absolute;left:600px;top:200px"><b id="icon" title="Layers">More</b><button id="panel" hidden style="padding:3em" onclick="out.textContent = 'Shown'">Paths</button></div><p id="out">-</p>
      <script>box.onmouseenter = () => { icon.hidden = true; panel.hidden = false }</script>`,
    async journey(page) {
      await page.getByText('More').hover({ force: true });
      await page.getByText('Paths').click();
    },
    has: [{ action: 'hover' }],
    lacks: /position/,
  },
  'a hover that reveals the first target, on a page too large to read before the click': {
    page: `<div id="box" style="margin:200px"><b id="icon">More</b> <button id="panel" hidden onclick="out.textContent = 'Shown'">Paths</button></div><p id="out">-</p>
      ${'<i></i>'.repeat(2000)}<script>icon.onmouseenter = () => (panel.hidden = false)</script>`,
    async journey(page) {
      await page.getByText('More').hover();
      await page.getByText('Paths').click();
    },
    has: [{ action: 'hover' }],
  },
  'a tooltip that a loading page draws again is no part of that page': {
    page: '<a href="/rain.html">Open</a>',
    routes: {
      '/rain.html': `<h1>Rain</h1><div id="chart" style="margin:200px;height:99px"></div><div id="tip" hidden></div><p id="out">-</p>
      <script>const draw = () => (tip.innerHTML = '<p><span>Coast</span> <b>95</b></p>');
        chart.onmouseenter = () => { draw(); tip.hidden = false };
        chart.onmouseleave = () => (tip.hidden = true);
        fetch('/api?ms=1500').then(() => { draw(); tip.className = 'drawn'; out.textContent = 'Ready' })</script>`,
    },
    async journey(page, { written }) {
      await page.getByText('Open').click();
      await page.locator('#chart').hover();
      await page.getByText('Ready').waitFor();
      await written('Rain');
    },
  },
  'a shape that a chart brings to the front when it is pointed at': {
    page: `<svg id="chart" width="400" height="200">${[50, 150, 250].map((x) => `<rect x="${x}" y="90" width="60" height="99"/>`).join('')}</svg><p id="tip" hidden></p>
      <script>chart.onmouseover = ({ target }) => { if (target === chart || !tip.hidden) return;
        chart.append(target); tip.hidden = false; tip.textContent = 'Bar at ' + target.getAttribute('x') }</script>`,
    async journey(page, { written }) {
      await page.locator('rect').first().hover({ force: true });
      await written('Bar at 50');
    },
    has: [{ action: 'hover', selector: '#chart' }],
  },
  'a hover that works through a variable is not checked where the pointer happens to be left': {
    page: `<style>#field{--ink:.4;position:absolute;left:0;top:0;width:60px;height:99px} #field:hover{--ink:.9}
      #field p::before{content:'x';opacity:var(--ink)} button{position:absolute;left:0;top:0;width:400px;height:99px}</style>
      <div id="field"><p></p></div><button onclick="this.remove(); out.textContent = 'Closed'">Close</button><p id="out" style="margin:200px">-</p>`,
    async journey(page, { written }) {
      await page.getByText('Close').click({ position: { x: 20, y: 50 } });
      await written('Closed');
    },
    lacks: /opacity/,
  },
  'a name with CSS content that is hidden': {
    page: `<style>label::after{content:':';visibility:hidden} b::before{content:'+' / ''}</style>
      <label for="a">Paid</label><input id="a" type="checkbox"><button onclick="out.textContent = 'Added'"><b></b> Add</button><p id="out">-</p>`,
    async journey(page, { written }) {
      await page.getByRole('checkbox').click();
      await page.getByRole('button').click();
      await written('Added');
    },
    lacks: /Paid:|\+/,
  },
  "Enter that submits a slow page's form is one gesture": {
    page: `<form onsubmit="out.textContent = 'Sent'; return false"><input aria-label="Name" onkeydown="for (const end = Date.now() + 600; Date.now() < end;);"><button>Send</button></form><p id="out">-</p>`,
    journey: (page) => page.getByLabel('Name').press('Enter'),
    lacks: /"click"/,
  },
  'a label, an icon in a button, and Enter and Space on one are each one gesture': {
    page: `<input type="checkbox" id="c" hidden onchange="out.append('c')"><label for="c">Notify</label>
      <button aria-label="Star" onclick="out.append('s')"><svg width="20" height="20"><rect width="20" height="20"/></svg></button><p id="out">-</p>`,
    async journey(page) {
      await page.getByText('Notify').click();
      await page.locator('rect').click();
      await page.keyboard.press('Enter');
      await page.keyboard.press('Space');
    },
    wordings: ['Click "Notify"', 'Click the Star button', 'Press Enter', 'Press Space'],
    has: [{ action: 'expect_text', text: '-csss' }],
  },
  'a widget that removes itself on pointerdown, in a page that stops every event': {
    page: `<script>for (const type of ['pointerdown', 'pointerup', 'click']) document.addEventListener(type, (e) => { e.stopImmediatePropagation();
      if (type === 'pointerdown' && e.target.matches('li')) { out.textContent = 'Picked ' + e.target.textContent; e.target.parentNode.remove() } }, true)</script>
      <ul><li>Oslo</li><li>Lima</li></ul><p id="out">None</p>`,
    journey: (page) => page.getByText('Lima').click(),
    wordings: ['Click "Lima"'],
    fault: { edit: ['e.target.parentNode.remove()', ''], gesture: 1, names: /Oslo/ },
  },
  'double, right and modified clicks': {
    page: `<p id="a">File</p><p id="out">-</p><script>a.ondblclick = () => out.append('d'); a.oncontextmenu = (e) => { e.preventDefault(); out.append('r') };
      a.onclick = (e) => e.ctrlKey && e.altKey && out.append('m')</script>`,
    async journey(page) {
      await page.getByText('File').dblclick();
      await page.getByText('File').click({ button: 'right' });
      await page.getByText('File').click({ modifiers: ['Control', 'Alt'] });
    },
    wordings: ['Double-click "File"', 'Right-click "File"', 'Click "File" with ControlOrMeta+Alt'],
    has: [{ text: '-drm' }],
  },
  'a point of an SVG, and a backdrop whose middle is covered': {
    page: `<svg id="map" width="400" height="200" onclick="out.textContent = 'x' + Math.floor(event.offsetX / 100); shade.hidden = false"></svg><p id="out">-</p>
      <div id="shade" hidden style="position:fixed;inset:0;background:#0008" onclick="if (event.target === this) hidden = true"><p style="position:absolute;inset:30%;background:#fff">Details</p></div>`,
    async journey(page, { written }) {
      await page.locator('svg').click({ position: { x: 350, y: 20 } });
      await written('Details');
      await page.mouse.click(20, 700);
    },
    has: [
      { selector: '#map', position: { x: 350, y: 20 } },
      { text: 'x3' },
      { action: 'expect_hidden', selector: '#shade' },
    ],
  },
  'nested CSS menus get their hovers, and a button that is only passed over gets none': {
    page: `<style>li ul{display:none;position:absolute;left:100%;top:0;margin:0;padding:0;width:8em}li{position:relative;width:8em;list-style:none}li:hover>ul{display:block}button:hover{color:red}</style>
      <button>Other</button><ul><li><span>File</span><ul><li><span>Export</span><ul><li><a href="#" onclick="out.textContent='Exported'">As PDF</a></ul></ul></ul><p id="out">-</p>`,
    async journey(page) {
      for (const name of ['Other', 'File', 'Export']) await page.getByText(name, { exact: true }).hover();
      await page.getByText('As PDF').click();
    },
    wordings: ['Point at "File"', 'Point at "Export"', 'Click the As PDF link'],
    fault: { edit: ['li:hover>ul', 'li:focus>ul'], gesture: 2, names: /Export/ },
  },
  'a menu that a script opens after a delay, elsewhere in the page': {
    page: `<b id="t">Account</b><p id="out">-</p><script>t.onmouseenter = () => setTimeout(() => document.body.insertAdjacentHTML('beforeend',
      '<div><button onclick="out.textContent = \\'Signed out\\'; parentNode.remove()">Sign out</button></div>'), 100)</script>`,
    async journey(page) {
      await page.getByText('Account').hover();
      await page.getByRole('button').click();
    },
    wordings: ['Point at "Account"', 'Click the Sign out button'],
  },
  'resting on something that shows a tooltip': {
    page: `<style>i{opacity:0;transition:opacity .3s}span:hover+i{opacity:1}</style><span>Fee</span> <i>Two percent</i>`,
    async journey(page, { written }) {
      await page.getByText('Fee').hover();
      await written('Two percent');
    },
    wordings: ['Point at "Fee"'],
    fault: { edit: ['opacity:1', 'opacity:0'], gesture: 1, names: /Two percent/ },
  },
  "a hover's colour is no check, but a state's is, wherever the pointer goes next": {
    page: `<style>button{background:#eee;border:0}button:hover{background:#cde}button.on,button.on:hover{background:#0a0}#plain:hover{color:#00f}</style>
      <button id="plain" onclick="out.textContent = 'Plain'">Plain</button><button onclick="className = 'on'">Follow</button><p id="out">-</p>`,
    async journey(page, { written }) {
      await page.getByText('Plain').click();
      await page.getByText('Follow').click();
      await written('rgb(0, 170, 0)');
      await page.mouse.move(600, 600);
    },
    lacks: /"styles": \{[^}]*(204, 221, 238|0, 0, 255)/,
    harmless: ['#cde', '#fdc'],
    fault: { edit: ['button.on,button.on:hover', '.off'], gesture: 2, names: /204, 221, 238/ },
  },
  'the tab that is left gives up its colour, though it has a hover rule too': {
    page: `<style>button{background:#eee;border:0}button:hover{background:#ddd}button.on{background:#06c}</style><button class="on" id="one">One</button>
      <button onclick="one.className = ''; className = 'on'">Two</button>`,
    journey: (page) => page.getByText('Two').click(),
    fault: { edit: ["one.className = '';", ''], gesture: 1, names: /0, 102, 204/ },
  },
  'a native drag, and a stroke with a corner on a canvas': {
    page: `<p id="card" draggable="true" style="width:6em">Fix login</p><section aria-label="Done" id="done" style="height:100px" ondragover="event.preventDefault()" ondrop="done.append(card)"></section>
      <canvas id="c" width="300" height="300"></canvas><script>const g = c.getContext('2d'); g.lineWidth = 30;
      c.onpointerdown = (e) => g.moveTo(e.offsetX, e.offsetY); c.onpointermove = (e) => { if (e.buttons) { g.lineTo(e.offsetX, e.offsetY); g.stroke() } }</script>`,
    async journey(page, { written }) {
      await drag(page, page.getByText('Fix login'), [10, 70]);
      await written(/"expect_\w+", "selector": "role=region/);
      await drag(page, page.locator('canvas'), [100, 0], [100, 100]);
    },
    wordings: ['Drag "Fix login" to the Done region', 'Drag #c to #c'],
    has: [{ path: [{ x: 100, y: 0 }] }, { action: 'expect_canvas' }],
    fault: { edit: ['g.stroke()', ''], gesture: 2, names: /#c\b|canvas/ },
  },
  'scrolling is recorded in a virtual list, and not on a plain page': {
    page: `<div style="height:1000px"></div><div id="box" style="height:200px;overflow:auto;position:relative"><div id="rows" style="height:30000px"></div></div><p id="out">-</p><script>
      (box.onscroll = () => { const first = Math.floor(box.scrollTop / 30); rows.innerHTML = Array.from({ length: 7 }, (_, i) =>
        '<div style="position:absolute;height:30px;top:' + (first + i) * 30 + 'px">Row ' + (first + i) + '</div>').join('') })();
      box.onclick = (e) => out.textContent = 'Picked ' + e.target.textContent.toLowerCase()</script>`,
    async journey(page) {
      await page.mouse.wheel(0, 2000);
      await page.locator('#box').hover();
      await page.mouse.wheel(0, 3000);
      await page.getByText('Row 102').click();
    },
    wordings: ['Scroll #box', 'Click "Row 102"'],
  },
  'scrolling that loads more': {
    page: `<div id="l"></div><p id="end">More</p><script>let n = 0; new IntersectionObserver(async ([{ isIntersecting }]) => { if (!isIntersecting) return; await fetch('/api');
      for (let i = 0; i < 20; i++) l.insertAdjacentHTML('beforeend', '<p style="height:60px"><button onclick="textContent = \\'Liked\\'">Post ' + n++ + '</button></p>') }).observe(end)</script>`,
    async journey(page) {
      await page.getByText('Post 19').waitFor();
      await page.mouse.wheel(0, 3000);
      await page.getByText('Post 25').click();
    },
    wordings: ['Scroll the page to the bottom', 'Click the Post 25 button'],
  },
  'the wheel on something that zooms': {
    page: `<div id="map" style="height:300px">Zoom 3</div><script>map.addEventListener('wheel', (e) => { e.preventDefault(); map.textContent = 'Zoom ' + (3 - e.deltaY / 100) }, { passive: false })</script>`,
    async journey(page, { written }) {
      await page.locator('#map').hover();
      await page.mouse.wheel(0, -200);
      await written('Zoom 5');
    },
    has: [{ action: 'wheel', y: -200 }],
  },
  'a slotted button in nested shadow roots; a closed root and a disabled control are flagged': {
    page: `<x-card>Like</x-card><x-shut></x-shut><button aria-disabled="true">Send</button><p id="out">-</p><script>
      const define = (name, mode, markup) => customElements.define(name, class extends HTMLElement { connectedCallback() { this.attachShadow({ mode }).innerHTML = markup } });
      define('x-button', 'open', '<style>.on{color:#d00}</style><button onclick="className = \\'on\\'"><slot></slot></button>');
      define('x-card', 'open', '<x-button><slot></slot></x-button>'); define('x-shut', 'closed', '<button onclick="out.textContent = \\'Shut\\'">Hidden</button>')</script>`,
    async journey(page) {
      await page.getByRole('button', { name: 'Like' }).click();
      await page.locator('x-shut').click();
      await page.getByText('Send').click({ force: true });
    },
    wordings: ['Click the Like button', 'Click x-shut'],
    warns: /closed shadow root[^]*disabled control/,
    fault: { edit: ['.on{', '.no{'], gesture: 1, names: /rgb\(0, 0, 0\)/ },
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));
