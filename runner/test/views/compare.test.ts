// Outlines one page in a real browser, and compares edited copies of it with that outline.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { pageModule } from '../../src/replay/page-agent.ts';
import { pool } from '../support/replay.ts';
import { html } from '../support/site.ts';
import { ORDERS_PAGE, STYLES, TABLE_ROWS } from './orders-page.ts';

type Edit = [find: string | RegExp, replace: string];

let page: Page;
let outline: string[];

async function open(browser: 'chromium' | 'firefox', options?: BrowserContextOptions) {
  return (await pool.get(browser)).newPage({ viewport: { width: 1280, height: 800 }, ...options });
}

async function compare(edits: Edit[], on = page) {
  const edited = edits.reduce((text, [find, replace]) => {
    expect(text).toMatch(find);
    return text.replaceAll(find, replace);
  }, ORDERS_PAGE);
  await on.setContent(html(edited));
  const { faults, notices } = await pageModule(on.mainFrame(), 'view').compare(outline, []);
  return { faults: faults.map(({ detail, cause }) => `${detail} ${cause ?? ''}`), notices: notices.join('\n') };
}

beforeAll(async () => {
  page = await open('chromium');
  await page.setContent(html(ORDERS_PAGE));
  outline = (await pageModule(page.mainFrame(), 'view').outline([]))!;
});

test("an outline folds a list, and keeps none of its items' words", () => {
  expect(outline.filter((line) => /^ *tr repeated/.test(line))).toHaveLength(2);
  expect(outline.join()).not.toMatch(/Ada|Ben|Cyd/);
  expect(outline).toContainEqual(
    expect.stringMatching(/button\S* 'Save' @.* \| \.primary \{ background: #1d4ed8; color: #ffffff \}/),
  );
});

test.each<[string, Edit[], RegExp]>([
  [
    'a rule that is gone',
    [['.error{color:#c00}', '']],
    /"A name is needed" has lost its colour.*The rule \.error gave it color: #cc0000, and is gone/,
  ],
  [
    'a rule of some items, over a base rule',
    [['.badge.late{background:#fcc}', '']],
    /lost its background of #ffcccc.*\.badge\.late/,
  ],
  [
    'a misspelt class',
    [['button primary', 'button primry']],
    /"Save" has lost its background.*no longer matches it.*"button primry"/,
  ],
  [
    'an override',
    [['</style>', 'form .primary{background:none}</style>']],
    /\.primary.*overridden by the rule form \.primary/,
  ],
  ['a custom property that is gone', [['--brand:', '--accent:']], /--brand, which is no longer defined/],
  [
    'a side bar above the content',
    [['.page{display:flex}', '']],
    /main stood beside aside.*now below it.*\.page gave div\.page.* display: flex/,
  ],
  [
    'a row that is now a column',
    [['.page{display:flex', '.page{flex-direction:column;display:flex']],
    /main stood beside aside.*now below it/,
  ],
  [
    'a grid that is now a column',
    [['repeat(3,1fr)', '1fr']],
    /div\.card stood side by side, and are now in one column/,
  ],
  [
    'a pane that should be hidden',
    [['.pane{display:none}', '']],
    /div#map\.pane was hidden, and now shows.*\.pane gave it display: none/,
  ],
  [
    'a picture at its own size',
    [['.logo{width:40px}', '']],
    /img\.logo was about \d\d px wide, and is now 400 px.*\.logo/,
  ],
  ['a box that is one line high', [['height:420px', 'height:42px']], /aside.* was about 420 px high, and is now 42 px/],
  ['a lost button', [['<button type="button" class="button">Export</button>', '']], /"Export" is gone/],
  ['a lost menu entry', [['<li><a href="#team">Team</a></li>', '']], /a "Team" is gone/],
  ['a lost field', [['<p><label>Town <input id="town"></label></p>', '']], /input#town "Town" is gone/],
  ['a lost landmark', [[/<aside>.*<\/aside>/g, '']], /aside.* is gone/],
  ['a translation key', [['Open orders', 'orders.title']], /"Open orders" now shows code.*orders\.title/],
  ['a placeholder in a list', [['>Ada<', '>{{name}}<']], /shows code.*\{\{name\}\}/],
  ['an entity escaped twice', [['Open orders', 'Open &amp;amp; late']], /shows code/],
  [
    'a part that never loads',
    [[/<table>.*<\/table>/g, '<p>Loading…</p>']],
    /div#list\S* had content, and is still loading/,
  ],
])('%s is one fault', async (_name, edits, fault) => {
  expect((await compare(edits)).faults).toEqual([expect.stringMatching(fault)]);
});

test.each<[string, Edit[], RegExp?]>([
  ['nothing', []],
  ['a new brand colour', [['#1d4ed8', '#be185d']], /background of \S+ "Save" went from #1d4ed8 to #be185d/],
  ['another variant', [['button primary', 'button quiet']], /went from #1d4ed8 to #00aa77/],
  ['a radius and a spacing', [['radius:4px;padding:16px', 'radius:12px;padding:28px']], /radius.*\n.*padding/],
  ['a shadow in place of a border', [['border:1px solid #bbb', 'box-shadow:0 0 4px #000']], /border/],
  [
    'rewording',
    [
      ['Export', 'Download all'],
      ['Open orders', 'Your orders'],
    ],
    /"Export" now reads "Download all"/,
  ],
  ['renamed classes', [[/\b(card|primary|page|error|menu)(?=["{:])/g, 'x-$1']]],
  [
    'a banner, a menu entry and a column',
    [
      ['<header>', '<p>Closed on Sunday</p><header>'],
      ['<li><a href="#team', '<li><a href="#help">Help</a></li><li><a href="#team'],
      ['</td></tr>', '</td><td>new</td></tr>'],
    ],
  ],
  [
    'wrappers',
    [
      ['<main>', '<main><div><div>'],
      ['</main>', '</div></div></main>'],
      ['>Save<', '><span>Save</span><'],
    ],
  ],
  [
    'a wrapper that takes the look over',
    [['<p class="error">A name is needed</p>', '<div class="error"><p>A name is needed</p></div>']],
  ],
  [
    'other tags',
    [
      [/(?<=<\/?)(aside|nav)>/g, 'div>'],
      ['aside{', '.page>div{'],
    ],
  ],
  [
    'a moved button',
    [
      ['<button type="button" class="button">Export</button>', ''],
      ['</header>', '<button class="button">Export</button></header>'],
    ],
  ],
  ['fields in another order', [[/(<p><label>Name.*?<\/p>)(<p>.*?<\/p>)/g, '$2$1']]],
  [
    'other data',
    [[TABLE_ROWS, '<tr><td><a href="#z">report.final.draft</a></td><td><span class="badge">new</span></td></tr>']],
  ],
  ['an empty list', [[TABLE_ROWS, '']]],
  ['a toast that has gone', [[/<div role="status">.*?<\/div>/g, '']]],
  [
    'a grid in place of flex',
    [['.page{display:flex}', '.page{display:grid;grid-template-columns:auto 1fr}']],
    /display/,
  ],
  ['a wider font', [['font-family:sans-serif', 'font-family:monospace;letter-spacing:2px']], /font/],
  ['a scroll bar', [['</style>', 'html{margin-right:17px}</style>']]],
])('%s is no fault', async (_name, edits, notice = /^$/) => {
  expect(await compare(edits)).toEqual({ faults: [], notices: expect.stringMatching(notice) });
});

test('a resting pointer is no fault, and hides no lost rule', async () => {
  await compare([]);
  await page.hover('.primary');
  expect(await pageModule(page.mainFrame(), 'view').compare(outline, [])).toMatchObject({ faults: [], notices: [] });
  await compare([['.primary{background:var(--brand);', '.primary{']]);
  await page.hover('.primary');
  expect((await pageModule(page.mainFrame(), 'view').compare(outline, [])).faults).toHaveLength(1);
  await page.mouse.move(0, 790);
});

test('at another size, a lost look counts and an arrangement does not', async () => {
  const phone = await open('chromium', { viewport: { width: 390, height: 844 } });
  const narrow: Edit = ['</style>', '@media(width<600px){.page,.cards{display:block}nav{display:none}}</style>'];
  expect((await compare([narrow], phone)).faults).toEqual([]);
  expect((await compare([narrow, ['.error{color:#c00}', '']], phone)).faults).toHaveLength(1);
});

test.each<['chromium' | 'firefox', BrowserContextOptions]>([
  ['chromium', { deviceScaleFactor: 2.5 }],
  ['firefox', {}],
])('the outline holds in %s with %j, and still finds a lost style sheet', async (browser, options) => {
  const other = await open(browser, options);
  expect(await compare([], other)).toEqual({ faults: [], notices: '' });
  expect((await compare([[STYLES, '']], other)).faults.length).toBeGreaterThan(3);
});

test('the parts of a layout are no list, though they share a utility class', async () => {
  const own = await open('chromium');
  const parts =
    '<div id="side" class="no-print"><a href="/">Home</a></div><div id="work" class="no-print"><a href="/new">New</a></div>';
  await own.setContent(html(`<style>#side{position:fixed} #work{margin-left:200px}</style>${parts}`));
  const view = pageModule(own.mainFrame(), 'view');
  const lines = (await view.outline([]))!;
  expect(lines.join()).toMatch(/^(?!.*repeated).*'Home'.*'New'/);
  expect((await view.compare(lines, [])).faults).toEqual([]);
});

test('a rule that a script empties is missed by the next comparison of the same document', async () => {
  expect((await compare([])).faults).toEqual([]);
  await page.evaluate(() => {
    const rules = [...document.styleSheets[0]!.cssRules] as CSSStyleRule[];
    for (const rule of rules)
      if (rule.style?.display === 'flex' || rule.style?.display === 'grid') rule.style.cssText = '';
  });
  const { faults } = await pageModule(page.mainFrame(), 'view').compare(outline, []);
  expect(faults.map(({ cause }) => cause).join()).toMatch(/display/);
});
