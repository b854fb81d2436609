import { expect, test } from 'vitest';
import { importFlow } from '../../src/spec/convert/import-flow.ts';
import { runSpecs } from '../../src/suite/run-specs.ts';
import { runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { pool } from '../support/replay.ts';
import { html, startSite } from '../support/site.ts';

const PAGE = html(`
  <script>const log = (words) => (window.top.document.querySelector('#log').textContent += words + ';');</script>
  <p id="log"></p><button onclick="log('save')"><span>Save "it"</span></button><button onclick="log('icon')" aria-label="Close">x</button>
  <div onclick="log('text')">Some long sentence</div><i onclick="log('xpath')">i</i><x-box></x-box>
  <div id="pad" style="width: 200px; height: 40px" onclick="log([event.offsetX, event.offsetY, event.shiftKey])"></div>
  <label>Name <input id="name" onkeydown="event.ctrlKey || event.metaKey ? event.key === 'k' && log('shortcut') : log(event.key + ' ' + this.value)"></label>
  <select id="plan" onchange="log(this.value)"><option>Free<option value="pro">Pro</select><input id="password" type="password">
  <ul><li>1<li>2</ul><iframe srcdoc="no"></iframe><iframe srcdoc="<button onclick=&quot;top.eval('log(1)')&quot;>In</button>"></iframe><a href="/done/42">Next</a>
  <script>document.querySelector('x-box').attachShadow({ mode: 'open' }).innerHTML = '<b class="deep" onclick="log(\\'deep\\')">b</b>';</script>`);

const click = (...selectors: (string | string[])[]) => ({
  type: 'click',
  target: 'main',
  selectors,
  offsetX: 2,
  offsetY: 8,
});
const key = (type: string, name: string) => ({ type: `key${type}`, key: name });
const flowOf = (...steps: object[]) =>
  JSON.stringify({ title: 'Flow', steps: [{ type: 'navigate', url: 'http://localhost:3000/' }, ...steps] }, null, 2);

test('a flow with every form of selector replays as it was recorded', async () => {
  const site = await startSite({ '/index.html': PAGE, '/done/42': html('Done') });
  const log = 'save;save;icon;text;xpath;deep;deep;150,30,true;Enter Kim;shortcut;pro;1;';
  const steps = [
    {
      type: 'setViewport',
      width: 900,
      height: 600,
      deviceScaleFactor: 1,
      isMobile: false,
      hasTouch: false,
      isLandscape: false,
    },
    {
      type: 'navigate',
      url: `${site.url}/index.html`,
      assertedEvents: [{ type: 'navigation', url: `${site.url}/index.html`, title: 'Test' }],
    },
    click(['aria/Save "it"[role="button"]']),
    click(['aria/Save "it"', 'aria/[role="generic"]']),
    click('aria/Close'),
    click(['text/Some long se']),
    click(['xpath//html/body/i']),
    click(['pierce/.deep']),
    click(['x-box', '.deep']),
    key('Down', 'Shift'),
    { ...click(['#pad'], ['xpath///*[@id="pad"]']), offsetX: 150.4, offsetY: 30 },
    key('Up', 'Shift'),
    { type: 'change', value: 'Kim', selectors: [['aria/Name']] },
    key('Down', 'Enter'),
    key('Up', 'Enter'),
    key('Down', 'Meta'),
    key('Down', 'k'),
    key('Up', 'k'),
    key('Up', 'Meta'),
    { type: 'change', value: 'pro', selectors: [['#plan']] },
    { type: 'change', value: 'hunter22', selectors: [['#password']] },
    { ...click(['button']), frame: [1] },
    { type: 'waitForElement', selectors: ['li'] },
    { type: 'waitForElement', selectors: ['li'], count: 3, visible: false },
    { type: 'waitForExpression', expression: 'document.title = "ran"' },
    { type: 'waitForElement', selectors: ['#log'], properties: { textContent: log }, attributes: { id: 'log' } },
    { ...click(['aria/Next']), assertedEvents: [{ type: 'navigation', url: `${site.url}/done/41`, title: '' }] },
  ];
  const cwd = tempFolder({ 'flow.json': { title: 'Flow', steps } });
  const imported = await runWitness(['import', 'flow.json', '--out', 'spec.json'], { cwd });
  expect(imported.stderr).toMatch(/flow\.json:\d+:\d+ +Step 25, waitForExpression: It holds a script/);
  expect(imported.stderr).toContain('Set WITNESS_PASSWORD');
  const { specs } = await runSpecs('spec.json', {
    cwd,
    pool,
    strict: true,
    env: { WITNESS_PASSWORD: 'hunter22' },
  }).finally(site.close);
  expect(specs[0]).toMatchObject({ failed: [], verdict: 'PASS' });
  expect(specs[0]!.steps.at(-1)).toMatchObject({ action: 'expect_url_contains' });
});

test.each([
  [{}, { compare: '>=', count: 1 }],
  [
    { operator: '==', count: 2 },
    { compare: '==', count: 2 },
  ],
  [{ visible: false }, { compare: '==', count: 0 }],
  [
    { visible: false, count: 3 },
    { compare: '<=', count: 2 },
  ],
  [
    { visible: false, operator: '<=', count: 3 },
    { compare: '>=', count: 4 },
  ],
  [{ visible: false, operator: '==', count: 2 }, undefined],
  [{ visible: false, attributes: { id: 'a' } }, undefined],
])('waitForElement %j', (fields, bound) => {
  const { spec, leftOut } = importFlow(flowOf({ type: 'waitForElement', selectors: ['li'], ...fields }));
  expect(spec.steps[1]).toEqual(bound && { action: 'expect_count', selector: 'li', includeHidden: true, ...bound });
  expect(leftOut).toHaveLength(bound ? 0 : 1);
});

test('a selector that names its element comes first, and a position is no fallback', () => {
  const { spec } = importFlow(
    flowOf(click(['li:nth-of-type(2) > a'], ['xpath//html/body/li[2]/a'], ['text/Docs'], ['aria/Docs[role="link"]'])),
  );
  expect(spec.steps[1]).toMatchObject({ selector: 'role=link[name="Docs"]', fallbacks: [':text("Docs")'] });
});

test('a modifier that is never let go is not held for the rest of the flow', () => {
  const { spec } = importFlow(
    flowOf(key('Down', 'Alt'), key('Down', 'Enter'), { type: 'close', target: 'http://localhost:3000/popup' }),
  );
  expect(spec.steps.slice(1)).toEqual([
    { action: 'press', key: 'Enter' },
    { action: 'close_tab', tab: 1 },
  ]);
});

test.each([
  ['const page = 1;', /not JSON.*choose Export, then JSON/s],
  [flowOf({ type: 'click', offsetX: 'left' }), /flow:\d+:\d+ +This is not a Recorder flow: steps\.1\.offsetX/],
  ['{ "steps": [{ "action": "goto" }] }', /a Witness spec already/],
  ['{ "steps": [] }', /never opens a page/],
])('bad input is refused with the reason: %#', (text, reason) => {
  expect(() => importFlow(text)).toThrow(reason);
});

const clickIn = (page: string, to?: string) => ({
  ...click('#go'),
  target: page === 'main' ? page : `http://localhost:3000/${page}`,
  assertedEvents: to ? [{ type: 'navigation', url: `http://localhost:3000/${to}` }] : [],
});

test.for<[string, object[], number[]]>([
  ['navigates', [clickIn('a', 'b'), clickIn('main'), clickIn('b')], [1, 0, 1]],
  ['is redirected', [clickIn('a', 'b'), clickIn('c'), clickIn('a')], [1, 1, 1]],
  ['changes its address by script', [clickIn('a'), clickIn('a#2')], [1, 1]],
  ['opens another', [clickIn('a'), clickIn('b'), clickIn('a')], [1, 2, 1]],
  ['follows another', [clickIn('a'), clickIn('main'), clickIn('b')], [1, 0, 2]],
  ['is opened again', [{ ...clickIn('a'), type: 'close' }, clickIn('main'), clickIn('a')], [1, 0, 2]],
])('numbers the tabs when a popup %s', ([, steps, tabs]) => {
  const gestures = importFlow(flowOf(...steps)).spec.steps.filter(({ action }) => /^(click|close_tab)$/.test(action));
  expect(gestures.map((step) => ('tab' in step ? step.tab : 0))).toEqual(tabs);
});
