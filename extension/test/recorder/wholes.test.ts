// Effects on many things at once, on places, and on what is left when a wait is over.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

const go = (script: string, more: string) =>
  `<button id="go">Go</button>${more}<script>go.onclick = async () => { ${script} }</script>`;
const clickUntil =
  (words: string | RegExp): Case['journey'] =>
  async (page, { written }) => {
    await page.getByText('Go', { exact: true }).click();
    await written(words);
  };
const NAMES = ['Noor', 'Eli', 'Zofia', 'Ama', 'Tariq', 'Bea', 'Yusuf', 'Cato'];
const LONG_LIST = `<ul id="rows">${NAMES.map((name) => `<li>${name}, who has been with the firm for some years now</li>`).join('')}</ul>`;

async function dragBy(page: Page, selector: string, dx: number) {
  const { x, y } = (await page.locator(selector).boundingBox())!;
  await page.mouse.move(x + 3, y + 3);
  await page.mouse.down();
  await page.mouse.move(x + 3 + dx, y + 3, { steps: 6 });
  await page.mouse.up();
}

const cases: Record<string, Case> = {
  'a new line that is still empty is not known by its line break': {
    page: go(
      `rows.insertAdjacentHTML('beforeend', '<li><br></li>'); out.textContent = 'Added'`,
      '<ul id="rows"><li>Tent</li></ul><p id="out">-</p>',
    ),
    journey: clickUntil('Added'),
    lacks: /br"/,
  },
  'a meter is checked even where much else changes': {
    page: `<style>i{display:block;height:9px;background:teal} .on{background:gold;color:navy} .on+p{color:red}</style>
      <button id="go">Go</button><p id="one">-</p><p id="two">-</p>${['near', 'far'].map((id) => `<div style="width:300px"><i id="${id}" style="width:10%"></i></div>`).join('')}
      <script>go.onclick = () => { go.className = 'on'; one.textContent = 'Sent'; two.textContent = '3 left'; near.style.width = far.style.width = '60%' }</script>`,
    journey: (page) => page.click('#go'),
    has: [{ selector: '#far', styles: { width: '60%' } }],
  },
  'a total that shares its text with its label is checked on the page that opens, and a load time is not': {
    page: '<a href="/books.html">Books</a>',
    routes: { '/books.html': '<h1>Shelf</h1><p>Total pages: 1142</p><p>Load time: 31</p>' },
    async journey(page, { written }) {
      await page.click('a');
      await written('1142');
    },
    lacks: /Load time: 31/,
    fault: { edit: ['1142', '1141'], gesture: 1, names: /1141/ },
  },
  'a meter that fills from nothing': {
    page: go(`bar.style.width = '40%'`, '<div><div id="bar" style="width:0%;height:9px;background:teal"></div></div>'),
    journey: clickUntil('40%'),
    fault: { edit: ['40%', '60%'], gesture: 1, names: /#bar/ },
  },
  'a knob that a rule moves to the far end of its track': {
    page: go(
      `track.className = 'on'`,
      `<div id="track"><i id="knob"></i></div><style>#track{position:relative;width:44px;height:22px;background:gray}
        #knob{position:absolute;inset-inline-start:2px;width:18px;height:18px;background:white} .on #knob{inset-inline-start:calc(100% - 20px)}</style>`,
    ),
    journey: clickUntil('24px'),
    fault: { edit: ['.on #knob', '.no #knob'], gesture: 1, names: /knob/ },
  },
  'a long list that is filtered holds just those': {
    page: go(`[...rows.children].forEach((row, i) => row.hidden = i > 4)`, LONG_LIST),
    journey: clickUntil('expect_list'),
    has: [{ action: 'expect_list', exact: true, ordered: true }],
    fault: { edit: ['i > 4', 'i > 3'], gesture: 1, names: /\b4\b.*\b5\b|Tariq/ },
  },
  'a list that grows may have more by the next run, but must reach its last item': {
    page: go(
      `for (let n = 1; n <= 7; n++) rows.insertAdjacentHTML('beforeend', '<li>Guest ' + n + ' of the firm</li>')`,
      LONG_LIST,
    ),
    journey: clickUntil('expect_list'),
    has: [{ items: expect.arrayContaining(['Guest 7 of the firm']) }],
    harmless: ['n <= 7', 'n <= 8'],
  },
  'a list with a spacer, as a virtual one has, is not counted': {
    page: go(
      `[...rows.children].forEach((row, i) => row.hidden = i > 4)`,
      `<div style="height:900px">${LONG_LIST}</div>`,
    ),
    journey: clickUntil('without'),
    lacks: /"count"|expect_list.*"exact"/,
  },
  'an order is checked to its end': {
    page: go(`rows.append(...[7, 6, 5, 4, 3, 2, 1, 0].map((i) => rows.children[i]))`, LONG_LIST),
    journey: clickUntil('expect_list'),
    fault: { edit: ['1, 0]', '0, 1]'], gesture: 1, names: /Noor.*Eli|Eli.*Noor/ },
  },
  'the last of many ticks is checked': {
    page: go(
      `for (const box of [...document.querySelectorAll('input')].slice(0)) box.checked = true`,
      NAMES.map((name) => `<label><input type="checkbox"> ${name}</label>`).join(''),
    ),
    journey: clickUntil('expect_checked'),
    fault: { edit: ['slice(0)', 'slice(0, -1)'], gesture: 1, names: /Cato/ },
  },
  'each sum of a bill is checked': {
    page: go(
      `for (const sum of document.querySelectorAll('b')) sum.textContent = '$2'`,
      ['net', 'tax', 'tip', 'fee', 'post', 'total']
        .map((id) => `<p>What this order comes to in ${id} is <b id="${id}">$1</b></p>`)
        .join(''),
    ),
    journey: clickUntil('#total'),
    fault: { edit: [`querySelectorAll('b')`, `querySelectorAll('b:not(#total)')`], gesture: 1, names: /#total.*\$1/ },
  },
  'the star after those that lit must stay dark': {
    page: go(
      `[...stars.children].forEach((star, i) => star.className = i < 3 ? 'lit' : '')`,
      `<style>i{color:#ccc}.lit{color:#fa0}</style><p id="stars">${NAMES.map((name) => `<i title="${name}">★</i>`).join('')}</p>`,
    ),
    journey: clickUntil('255, 170, 0'),
    fault: { edit: ['i < 3', 'i < 4'], gesture: 1, names: /Ama.*255, 170, 0/ },
  },
  'a pane is about as wide as the drag left it': {
    page: `<main style="display:flex;height:200px"><section id="pane" style="width:200px">Files</section><div id="grip" style="width:8px;background:#888"></div></main>
      <script>grip.onpointerdown = (down) => { grip.setPointerCapture(down.pointerId); grip.onpointermove = (e) => pane.style.width = 200 + e.clientX - down.clientX + 'px'; grip.onpointerup = () => grip.onpointermove = null }</script>`,
    async journey(page, { written }) {
      await dragBy(page, '#grip', 200);
      await written('tolerance');
    },
    has: [{ styles: { width: '400px' }, tolerance: 50 }],
    harmless: ['= 200 +', '= 230 +'],
    fault: { edit: ['= 200 +', '= 100 +'], gesture: 1, names: /\b300(px)?\b/ },
  },
  'a track slides by its share, whatever the slides are wide': {
    page: go(
      `track.style.transform = 'translateX(-100%)'`,
      '<div style="width:400px;overflow:hidden"><div id="track" style="height:90px;background:#cde"><p style="width:800px;height:90px;background:#abc"></p></div></div>',
    ),
    journey: clickUntil('tolerance'),
    harmless: ['width:400px', 'width:417px'],
    fault: { edit: ['-100%', '-50%'], gesture: 1, names: /#track/ },
  },
  "a grid's columns": {
    page: go(
      `rows.className = 'two'`,
      `<style>ul{display:grid;grid-template-columns:1fr}.two{grid-template-columns:1fr 1fr}</style>${LONG_LIST}`,
    ),
    journey: clickUntil('grid-template-columns'),
    harmless: ['display:grid', 'gap:16px;display:grid'],
    fault: { edit: ['1fr 1fr', '1fr 1fr 1fr'], gesture: 1, names: /#rows/ },
  },
  'a font that a rule sets, and a knob that is a pseudo-element': {
    page: go(
      `document.body.className = 'on'`,
      `<style>#knob{position:relative;width:48px;height:24px;background:#bbb}#knob::after{content:'';position:absolute;left:2px;width:20px;height:20px;background:#fff}
        .on #knob::after{left:26px}.on #story{font-family:Georgia,serif}</style><div id="knob"></div><p id="story">Once</p>`,
    ),
    journey: clickUntil('font-family'),
    has: [{ styles: { 'font-family': 'Georgia, serif' } }, { pseudo: '::after', styles: { left: '26px' } }],
  },
  "a modal dialog's backdrop": {
    page: go(`sure.showModal()`, '<style>::backdrop{background:#005a}</style><dialog id="sure">Really?</dialog>'),
    journey: clickUntil('::backdrop'),
    fault: { edit: ['::backdrop{', '::backdorp{'], gesture: 1, names: /::backdrop/ },
  },
  'a spinner must go, and the button come back': {
    page: go(
      `go.disabled = true; spinner.hidden = false; await fetch('/api?ms=200'); out.textContent = 'Three orders'; spinner.hidden = true; go.disabled = false`,
      '<div id="spinner" hidden style="height:9px;background:#06c"></div><p id="out"></p>',
    ),
    journey: clickUntil('Three orders'),
    has: [{ action: 'expect_hidden', selector: '#spinner' }, { action: 'expect_enabled' }],
    fault: { edit: ['spinner.hidden = true;', ''], gesture: 1, names: /spinner/ },
  },
  'a smooth scroll is read at its end': {
    page: go(
      `strip.scrollBy({ left: 800, behavior: 'smooth' })`,
      `<div id="strip" style="display:flex;width:400px;overflow:hidden">${NAMES.map((name) => `<p style="flex:0 0 200px">${name}</p>`).join('')}</div>`,
    ),
    journey: clickUntil('"text": "Bea"'),
    harmless: ['smooth', 'instant'],
    fault: { edit: ['left: 800', 'left: 1200'], gesture: 1, names: /Tariq/ },
  },
  'an address that a throttle was still to write is not checked': {
    page: go(
      `out.textContent = 'Page ' + ++n; if (n === 1) history.replaceState(null, '', '#early'); clearTimeout(timer); timer = setTimeout(() => history.replaceState(null, '', '#page' + n), 1100)`,
      '<p id="out"></p><script>let n = 0, timer</script>',
    ),
    async journey(page, { written }) {
      await page.getByText('Go', { exact: true }).click();
      await written('Page 1');
      await page.keyboard.press('Enter');
      await written('#page2');
    },
    lacks: /#early/,
  },
  'rows that a scroll took away are not put down to the gesture before it': {
    page: go(
      `for (const row of rows.children) row.style.color = 'teal'; out.textContent = 'Sorted'`,
      `<p id="out"></p><div id="pane" style="height:100px;overflow:auto">${LONG_LIST}</div>
        <script>pane.onscroll = () => { pane.onscroll = null; rows.firstChild.remove(); rows.insertAdjacentHTML('beforeend', '<li>Wren'); }</script>`,
    ),
    async journey(page, { written }) {
      await page.getByText('Go', { exact: true }).click();
      await page.mouse.move(100, 120);
      await page.mouse.wheel(0, 40);
      await written('"scroll"');
    },
    lacks: /Noor[^\n]*"present": false[^]*"scroll"/,
  },
  'a card is not named by its prose': {
    page: `<section><h2>Tea</h2><p>Picked in spring. Packed on the day.</p></section>`,
    journey: (_page, { written }) => written('Tea'),
    harmless: ['in spring', 'in May'],
  },
};

test.for(Object.entries(cases))('%s', ([, scene]) => testCase(record, scene));
