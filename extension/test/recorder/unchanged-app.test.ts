// Patterns of real apps under which a recording must replay, with nothing changed.
import type { Page } from 'playwright-core';
import { describe, test } from 'vitest';
import { type Case, testCase, recordingBrowser } from './recording-browser.ts';

const record = recordingBrowser();
const testAll = (cases: Record<string, Case>) =>
  test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));

const OUT = '<p id="out">-</p>';
const say = (words: string) => `onclick="out.textContent = '${words}'"`;

/** Points at an element, and waits for what that shows. */
async function pointAt(page: Page, selector: string, shown: string) {
  await page.hover(selector);
  await page.locator(shown).waitFor();
}

describe('tooltips', () =>
  testAll({
    'a label and an id that the first hover sets': {
      page: `<button class="star" data-tip="Add a star" ${say('Starred')}>*</button>${OUT}<script>
        onmouseover = ({ target }) => target.dataset.tip && Object.assign(target, { ariaLabel: target.dataset.tip, id: 'tipped' })</script>`,
      journey: (page) => page.click('.star'),
      lacks: /name=|aria-label|tipped/,
    },
    'a title that moves to another attribute while the pointer is there, in a check too': {
      page: `<ul><li>Oslo <input type="checkbox" title="Pin it"><li>Lima <input type="checkbox" title="Mute it"></ul><script>for (const box of document.querySelectorAll('input')) {
        box.onmouseenter = () => { box.dataset.originalLabel = box.title; box.removeAttribute('title') };
        box.onmouseleave = () => { box.title = box.dataset.originalLabel; delete box.dataset.originalLabel } }</script>`,
      async journey(page, { written }) {
        await page.locator('input').first().click();
        await page.mouse.move(600, 600);
        await written('expect_checked');
      },
      lacks: /Pin it/,
    },
    'a tip that is put into the control, and so into its row': {
      page: `<ul>${['Oslo', 'Lima'].map((city) => `<li><button class="drop" ${say('Dropped')}>x</button> <span>${city}</span></li>`).join('')}</ul>${OUT}<script>
        for (const button of document.querySelectorAll('button')) {
          button.onmouseenter = () => setTimeout(() => { button.insertAdjacentHTML('beforeend', '<i>Remove for good</i>'); button.insertAdjacentHTML('afterend', '<em>No undo</em>') }, 50) }</script>`,
      async journey(page) {
        await pointAt(page, 'button >> nth=1', 'i');
        await page.click('button >> nth=1');
      },
      lacks: /"(click|hover)".*(Remove for good|No undo)/,
    },
    'tips that a style sheet or a class shows, and words that a hover replaces': {
      page: `<style>button{position:relative;margin:2em} i{display:none;position:absolute;top:100%} .a:hover i,.tip i{display:block} .b:hover::after{content:attr(data-hint);position:absolute}</style>
        <button class="a" ${say('One')}>Cut<i>To the clipboard</i></button><button class="b" data-hint="To the printer" ${say('Two')}>Print</button>
        <button class="c" onmouseenter="classList.add('tip')" onmouseleave="classList.remove('tip')" ${say('Three')}>Send<i>To everyone</i></button>
        <button class="follow" onmouseenter="textContent = 'Unfollow'" ${say('Four')}>Following</button>${OUT}`,
      async journey(page, { written }) {
        for (const [at, words] of ['One', 'Two', 'Three', 'Four'].entries()) {
          await page.click(`button >> nth=${at}`);
          await written(words);
        }
      },
      lacks: /"(click|hover)".*(To |Unfollow)/,
    },
  }));

describe('late scripts', () => {
  const FORM = `<form action="/done.html"><input type="hidden" name="q" value="tea"><button>Search</button></form>`;
  const lateScript = (page: string, enhance = ''): Case => ({
    page,
    routes: {
      '/done.html': '<h1>Results</h1>',
      '/enhance.js': `${enhance}; document.forms[0].onsubmit = () => (location.assign('/done.html?term=tea'), false); window.isEnhanced = true`,
    },
    async journey(tab, { written }) {
      await tab.locator('form').scrollIntoViewIfNeeded();
      await tab.waitForFunction('window.isEnhanced');
      await tab.click('button');
      await written('term=tea');
    },
  });
  testAll({
    'loaded when the browser is idle': lateScript(
      `${FORM}<script>const work = new MessageChannel(), until = performance.now() + 900;
        work.port1.onmessage = () => { for (const end = performance.now() + 5; performance.now() < end; ); if (performance.now() < until) work.port2.postMessage(1) };
        onload = () => { work.port2.postMessage(1); requestIdleCallback(() => import('/enhance.js')) }</script>`,
    ),
    'loaded by a long timer': lateScript(
      `${FORM}<script>setTimeout(() => document.head.append(Object.assign(document.createElement('script'), { src: '/enhance.js' })), 1500)</script>`,
    ),
    'loaded when its form scrolls into view': lateScript(
      `<h1 style="height:2000px">Shop</h1>${FORM}<script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && import('/api?ms=300&status=302&to=/enhance.js')).observe(document.forms[0])</script>`,
    ),
    'slower than a step may be': {
      harmless: ['ms=1&', 'ms=7000&'],
      ...lateScript(
        `${FORM}<script>onload = () => setTimeout(() => import('/api?ms=1&status=302&to=/enhance.js'))</script>`,
      ),
    },
  });
});

describe('drawing in an SVG editor', () => {
  /** A shape begins at the press, or with `threshold` at the first move that is that far from it. */
  const editor = (threshold: number, ...[start, ...moves]: [number, number][]): Case => ({
    page: `<svg id="sheet" width="600" height="400" style="position:absolute;left:20.5px;top:60.5px;border:3px solid">
      <rect id="frame" x="400" y="20" width="150" height="150" fill="#eee" stroke="#000" stroke-width="6"/></svg>${OUT}<script>let press, from;
      sheet.onmousedown = (e) => { press = e; from = ${threshold} ? undefined : e };
      sheet.onmousemove = (e) => { if (e.buttons && Math.hypot(e.x - press.x, e.y - press.y) >= ${threshold}) from ??= e };
      sheet.onmouseup = (e) => out.textContent = 'Drew ' + [from.x, from.y, e.x - from.x, e.y - from.y].join(' by ')</script>`,
    async journey(page, { written }) {
      await page.mouse.move(...start!);
      await page.mouse.down();
      for (const move of moves) await page.mouse.move(...move);
      await page.mouse.up();
      await written('Drew');
    },
  });
  testAll({
    'from near the middle of the sheet to a shape with a thick outline': editor(0, [325, 262], [400, 180], [460, 120]),
    'from that shape to near the middle, where the first move begins the shape': editor(
      4,
      [460, 120],
      [458, 122],
      [455, 124],
      [400, 180],
      [321, 263],
    ),
  });
});

describe('hover menus', () => {
  const MENU = `<ul id="nav">${['Posts', 'Media'].map((name) => `<li><a href="#">${name}</a><ul><li><a href="#" ${say(`New in ${name}`)}>Add ${name}</a><li><a href="#" ${say(`All of ${name}`)}>List ${name}</a></ul>`).join('')}</ul>${OUT}`;
  const LAYOUT = `ul{margin:0;padding:0;list-style:none;width:9em} li{position:relative} a{display:block;padding:.5em} li ul{position:absolute;left:100%;top:0}`;
  const OPENS = `for (const item of nav.children) { let timer;
    item.onmouseenter = () => { clearTimeout(timer); timer = setTimeout(() => item.className = 'opensub', 150) };
    item.onmouseleave = () => { clearTimeout(timer); timer = setTimeout(() => item.className = '', 100) } }`;
  const OFF_PAGE = `${LAYOUT} li ul{top:-1000em} .opensub ul{top:0}`;

  async function choose(page: Page, item: string) {
    await page.getByText('Media', { exact: true }).hover();
    await page.waitForFunction(`(() => { const menu = nav.lastChild.lastChild, { x, y } = menu.getBoundingClientRect();
      return menu.contains(document.elementFromPoint(x + 9, y + 9)) })()`);
    await page.getByText(item).click();
  }
  const menu = (page: string, routes?: Case['routes']): Case => ({
    page,
    routes,
    async journey(tab, { written }) {
      await choose(tab, 'Add Media');
      await written('New in Media');
    },
    has: [{ action: 'hover' }],
  });
  const LARGE = '<i></i>'.repeat(1600);
  testAll({
    'kept above the page by a style sheet': menu(
      `<style>${LAYOUT} li ul{top:-1000em} li:hover ul{top:0}</style>${MENU}${LARGE}`,
    ),
    'clipped, by a style sheet from another site': menu(
      `<link rel="stylesheet" href="OTHER_ORIGIN/theme.css">${MENU}`,
      {
        '/theme.css': `${LAYOUT} li ul{clip-path:inset(100%)} li:hover ul{clip-path:none}`,
      },
    ),
    'moved in after a delay, on a large page': menu(
      `<style>${OFF_PAGE}</style>${MENU}${LARGE}<script>${OPENS}</script>`,
    ),
    'opened a second time, after its own click closed it': {
      page: `<style>${OFF_PAGE}</style>${MENU}<script>${OPENS}; nav.onclick = () => nav.lastChild.className = ''</script>`,
      async journey(page, { written }) {
        await choose(page, 'Add Media');
        await written('New in Media');
        await page.mouse.move(600, 600);
        await choose(page, 'List Media');
        await written('All of Media');
      },
    },
    'opened where a click on its title has left the pointer': {
      page: `<style>${OFF_PAGE}</style>${MENU}<script>${OPENS}; nav.lastChild.firstChild.onclick = () => setTimeout(() => { nav.lastChild.className = ''; out.textContent = 'Library' }, 200)</script>`,
      async journey(page, { written }) {
        await page.getByText('Media', { exact: true }).click();
        await written('Library');
        await page.mouse.move(600, 600);
        await choose(page, 'List Media');
        await written('All of Media');
      },
    },
  });
});

describe('what differs between two runs', () =>
  testAll({
    'a relative time, in a region that the gesture changed': {
      page: `<button onclick="feed.innerHTML = '<h2>Release notes</h2><p>Opened by Ama 1 minute ago</p><p>Updated <time>just now</time></p>'">Open</button><div id="feed"></div>`,
      async journey(page, { written }) {
        await page.click('button');
        await written('Release notes');
      },
      lacks: /1 minute|just now/,
      harmless: ['1 minute ago', '3 hours ago'],
    },
    'what a filter marks halfway through a word': {
      page: `<input aria-label="Filter" autofocus oninput="found.innerHTML = ['notes', 'north', 'tea'].filter((name) => name.includes(value)).map((name) => '<li>' + name.replace(value, '<mark>$&</mark>')).join('')"><ul id="found"></ul>`,
      async journey(page, { written }) {
        await page.keyboard.type('no');
        await written(/"text": "no".*"expect_(text|list|order|count|visible|style)/s);
        await page.keyboard.type('tes');
      },
      has: [{ action: 'type', text: 'notes' }],
      lacks: /"no"|\\"no\\"|north/,
    },
    "a code editor's minimap": {
      page: `<div role="code"><textarea aria-label="Code" autofocus></textarea><canvas id="map" width="80" height="200"></canvas></div><p id="out">-</p><script>
        oninput = ({ target: { value } }) => { map.getContext('2d').fillRect(0, 0, 80, value.length * 20); out.textContent = 'Edited' }</script>`,
      async journey(page, { written }) {
        await page.keyboard.type('let a');
        await written('Edited');
      },
      lacks: /canvas|#map/,
    },
  }));
