import { execFile } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ACTION_NAMES } from '@witness/shared-schema';
import { expect, test } from 'vitest';
import { findBrowser } from '../../src/browser/find.ts';
import { loopbackOptions } from '../../src/browser/loopback.ts';
import { exportSpec } from '../../src/spec/convert/export-spec.ts';
import { runSpecs } from '../../src/suite/run-specs.ts';
import { ROOT, runWitness } from '../support/command.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import {
  click,
  hidden,
  noConsoleErrors,
  noNetworkErrors,
  pool,
  style,
  text,
  value,
  visible,
} from '../support/replay.ts';
import { html } from '../support/site.ts';

/** Every way out of a string, a template, a comment and a regular expression. */
const ODD = `it's "q" \\ \${process.exit(7)} \` */ /.*/ \u2028 end`;
const PAGE = html(`
  <style>h1 { text-transform: uppercase; color: #c00 } h1::before { content: '>' } .on { opacity: 0.5 } #pane { height: 40px; overflow: auto } #far { margin-top: 3000px }</style>
  <h1>Sink</h1><p id="out">idle</p><p id="unseen" hidden>secret words</p>
  <button ondblclick="say('twice')" onmouseenter="this.className = 'on'" onwheel="say('wheel')" onclick="this.dataset.n = ++n">Go</button><button disabled>Off</button>
  <input data-testid="keys" onkeyup="say(event.key + ':' + this.value)">
  <input id="field" onkeydown="event.key === 'Enter' && say(this.value)" onselect="if (this.selectionEnd === 2) { say('selected 2'); this.onselect = null }">
  <select><option value="a">Free<option value="b">Pro</select><input type="checkbox" aria-label="Agree">
  <button id="ask" onclick="say(prompt('Your name?') + confirm('Sure?'))">Ask</button>
  <button id="fetch" onclick="fetch('/data.txt')">Fetch</button><a id="get" href="/data.txt" download>Get</a><a id="pop" href="/two.html" target="_blank">Pop</a>
  <button id="throw" onclick="missing()">Throw</button><button id="late" onclick="setTimeout(() => missing(), 900)">Late</button><button id="log" onclick="console.error('known noise')">Log</button>
  <button id="pay" onclick="fetch(new Request('/gone', { method: 'POST', body: JSON.stringify({ items: [{ name: 'Mug' }] }) }).clone()); fetch('/me'); console.error('Old', 7)">Pay</button>
  <a id="csv" download="a.csv" href="data:,name,city%0A%22Ana, B%22,Porto">CSV</a><a id="json" download="a.json" href='data:,[{"name":"Ana"}]'>JSON</a>
  <input type="file" onchange="say(this.files[0].name)">
  <span id="from" onpointerdown="held = true">From</span> <span id="to" onpointerup="held && say('dropped')">To</span>
  <div id="pane" onscroll="say('scrolled ' + this.scrollTop)"><div style="height: 400px"></div></div><iframe src="/two.html"></iframe><p id="far">Far</p>
  <div id="mixed"><template shadowrootmode="open"><p><slot></slot></p>inside</template>Slotted<i style="opacity: 0">faded</i></div>
  <script>let n = 0, held; const say = (words) => (out.textContent = words);</script>`);
const OUTSIDE = html(`<p id="out"></p><form><input required><button id="send">Send</button></form>
  <button id="near" onclick="navigator.geolocation.getCurrentPosition(({ coords }) => out.textContent = coords.latitude)">Near</button>
  <button id="copy" onclick="navigator.clipboard.writeText('npm i')">Copy</button><div id="feed" style="height: 2000px"></div>
  <script>let more = 0; onscroll = () => { if (scrollY + innerHeight < feed.offsetHeight) return;
    feed.style.height = feed.offsetHeight + 2000 + 'px'; out.textContent = ++more + ' more' }</script>`);
const GO = 'role=button[name="Go"]';
const step = (action: string, more = {}) => ({ action, ...more });
const on = (action: string, selector: string, more = {}) => ({ action, selector, ...more });
const said = (words: string) => text('#out', words);

const EVERYTHING = [
  [
    step('include', { spec: '../open.json' }),
    step('expect_title', { text: 'Tes' }),
    step('expect_url', { url: '/index.html' }),
  ],
  [
    text('h1', 'Sink'),
    on('expect_text', 'body', { pattern: 'Sink * Far', wholeWords: true }),
    on('expect_order', 'body', { texts: ['Sink', 'Far'] }),
  ],
  [
    on('expect_text', 'body', { text: 'secret', present: false }),
    text('#unseen', 'secret words', { includeHidden: true }),
    visible('h1'),
    hidden('#unseen'),
  ],
  [
    style('h1', 'color', '#c00'),
    style('h1', 'marginLeft', '0'),
    style('h1', 'flex-grow', '0'),
    style('#pane', 'height', '50px', { tolerance: 10 }),
    style('h1', 'content', '">"', { pseudo: '::before' }),
    on('expect_on_screen', '#far', { onScreen: false }),
  ],
  [
    on('capture_style', GO, { prop: 'opacity', var: ODD }),
    on('hover', GO),
    on('expect_style_changed', GO, { prop: 'opacity', var: ODD }),
  ],
  [
    on('expect_class', GO, { class: 'on' }),
    click(GO, { count: 2, comment: `${ODD}\nprocess.exit(7)` }),
    on('expect_attribute', GO, { name: 'data-n', value: 2 }),
  ],
  [
    on('dblclick', GO),
    said('twice'),
    on('wheel', GO, { x: 5 }),
    said('wheel'),
    on('expect_enabled', 'text=Off', { enabled: false }),
  ],
  [
    on('fill', '#field', { text: ODD }),
    value('#field', ODD),
    on('expect_focused', '#field'),
    step('press', { key: 'Enter' }),
    said(ODD),
  ],
  [
    on('type', '#field', { env: 'WITNESS_WORD', replace: true }),
    on('paste', '#field', { text: '!' }),
    on('expect_value', '#field', { pattern: '*sh!' }),
  ],
  [
    on('type', '[data-testid="keys"]', { text: 'no café' }),
    said('é:no café'),
    step('press', { key: 'DeleteToLineStart' }),
    on('type', '[data-testid="keys"]', { text: 'so no', append: true }),
    step('press', { key: 'DeleteWordLeft' }),
    step('press', { key: 'ü', count: 2 }),
    said('ü:so üü'),
  ],
  [
    on('select_text', '#field', { start: 0, end: 2 }),
    said('selected 2'),
    on('select', 'select', { label: 'Pro' }),
    value('select', 'b'),
  ],
  [
    on('check', 'role=checkbox'),
    on('expect_checked', 'role=checkbox'),
    on('expect_count', 'button', { count: 3, compare: '>=' }),
  ],
  [
    click('#ask'),
    step('answer_dialog', { text: 'Kim', message: 'name' }),
    step('answer_dialog', { accept: false }),
    said('Kimfalse'),
  ],
  [
    step('clock', { forward: 1000 }),
    text('h1', 'Sink', { reload: true }),
    step('expect_json', { url: '/job.json', field: 'jobs[].state', value: 'done' }),
  ],
  [
    step('mock', { path: '/data.txt', status: 503, body: { said: ODD }, headers: { [`x-a'b`]: '1' }, times: 1 }),
    click('#fetch'),
    step('expect_request', { url: '/data.*', status: 503 }),
  ],
  [click('#fetch'), step('expect_request', { url: '/data.*', method: 'GET', status: 200 })],
  [
    on('upload', 'input[type=file]', { files: ['site/data.txt'] }),
    said('data.txt'),
    on('drag', '#from', { to: '#to' }),
    said('dropped'),
  ],
  [
    on('scroll', '#pane', { y: 50 }),
    said('scrolled 50'),
    text('p', 'Two', { frame: ['iframe'] }),
    step('viewport', { width: 900, height: 700 }),
  ],
  [
    click('#pop'),
    text('p', 'Two', { tab: 1 }),
    step('close_tab', { tab: 1 }),
    click('#get'),
    step('expect_download', { name: '*.txt', text: 'data' }),
  ],
  [
    click('#log'),
    noConsoleErrors,
    noNetworkErrors,
    step('screenshot', { name: '../end', full: false }),
    step('wait', { ms: 1 }),
  ],
  [
    step('goto', { path: '/outside.html' }),
    click('#absent', { optional: true }),
    said('never'),
    on('tap', '#near', { optional: true }),
    step('allow', { permission: 'geolocation', latitude: 48, longitude: 2 }),
    said('48'),
    click('#copy'),
    step('expect_clipboard', { text: 'npm i' }),
    click('#send'),
    on('expect_invalid', 'input'),
    step('scroll', { edge: 'bottom', count: 2 }),
    said('2 more'),
    step('goto'),
  ],
  [
    step('goto', { path: '/two.html' }),
    step('back'),
    step('expect_navigation', { to: 'index' }),
    step('forward'),
    step('reload'),
    step('expect_url_contains', { text: 'two' }),
  ],
].flat();
const CLAIMS_PAGE = html(`
  <style>:root { --brand: green } a { color: var(--brand) } #plain { color: #00c } #bare { outline: none } #ringed:focus { outline: none; box-shadow: 0 0 0 2px red }</style>
  <main><table><tr><th>Name<th>Cost<tr><td>Apollo<td>5 <i>new</i><tr><td>Cygnus<td>7<tr><td>Twin<td>1<tr><td>Twin<td>1</table></main>
  <dl><dt>Status<dd>Open</dl><p><b>Total</b> <b>$1,200</b></p><p id="made">Order a1b2 made 3 days ago at 2:05PM</p><p id="broken">Order undefined</p>
  <button id="ringed">A</button><button id="bare">B</button><a href="#7">Link</a><p id="plain">Plain</p><button id="day" onclick="alert('Hi')"></button>
  <script>day.textContent = 'Due ' + new Date(Date.now() + 2 * 864e5).toLocaleDateString('en-GB', { day: 'numeric', month: 'long' })</script>`);
const listed = (more: object) => on('expect_list', 'main', more);
const tuned = (selector: string, token?: string) =>
  style(selector, 'color', 'rgb(0, 0, 230)', { was: { color: 'rgb(0, 0, 0)' }, tokens: token && { color: token } });
const ring = (selector: string) => [
  on('press', selector, { key: 'Shift' }),
  on('expect_focused', selector, { ring: true }),
];
const CLAIMS = [
  text('row="Cygnus" >> cell="Cost"', '7', { reason: ODD }),
  text('labelled="Status"', 'Open'),
  on('expect_text', 'number="Total"', { pattern: '${number}', exact: true }),
  text('row="Apollo"', '5', { inside: true }),
  text('main', 'Apol', { inside: true, present: false }),
  on('expect_text', '#made', { pattern: 'Order {id} made {age} at {time}', exact: true }),
  listed({ items: ['Apollo', 'Cygnus'], without: ['Borealis'], count: 4, ordered: true }),
  listed({ items: ['Cygnus'], count: 4 }),
  on('expect_text', 'text="Due {today+2:d MMMM}"', { pattern: '* {today+2:d MMMM}' }),
  tuned('a', '--brand'),
  tuned('#plain'),
  ...ring('#ringed'),
  click('a'),
  step('expect_url', { url: '/claims.html#{id}' }),
];
const FALSE_CLAIMS = {
  'two-rows': [visible('row="Twin"')],
  'part-of-a-text': [text('main', 'Apol', { inside: true })],
  'broken-id': [on('expect_text', '#broken', { pattern: 'Order {id}' })],
  'doubled-item': [listed({ items: ['Apollo', 'Twin'] })],
  'wrong-order': [listed({ items: ['Cygnus', 'Apollo'], ordered: true })],
  'other-token': [tuned('a', '--accent')],
  'no-ring': ring('#bare'),
  'stray-dialog': [click('#day'), visible('a')],
};
const NOTES_PAGE = html(`<input><button onclick="save(true)">Save</button><button onclick="save(false)">Lose</button>
  <p>Total: <b></b></p><div></div><a href="/two.html" target="_blank">Pop</a>
  <script>const notes = JSON.parse(localStorage.notes ?? '[]'), $ = (name) => document.querySelector(name);
    const show = () => { $('b').textContent = (1000 + notes.length * 2500).toLocaleString('en'); $('div').title = $('div').textContent = notes.at(-1) ?? '' };
    const save = (isKept) => { notes.push($('input').value); if (isKept) localStorage.notes = JSON.stringify(notes); show() }; show()</script>`);
const saving = (button: string, plus: number) => [
  step('goto', { path: '/notes.html' }),
  on('capture_text', 'body', { pattern: 'Total: {number}', inside: true, var: 'before' }),
  step('expect_json', { url: '/job.json', field: 'jobs[0].state', pattern: 'do*', var: 'end' }),
  on('fill', 'input', { text: '{$note}' }),
  on('capture_text', 'input', { var: 'typed' }),
  click(`text=${button}`),
  on('expect_number', 'b', { value: '{$before}', plus, timeout: 2000 }),
  on('expect_text', 'div[title="{$typed}"]', { pattern: 'A "ne" {unique:aa9}', kept: true, timeout: 2000 }),
  click('text=Pop'),
  text('p', 'Two', { tab: 1 }),
];
const withNote = { version: 2, variables: { note: 'A "{$end}" {unique:aa9}' } };
const REFUSED = [
  click(GO),
  step('expect_effect'),
  on('expect_canvas', 'canvas'),
  step('capture_baseline'),
  step('expect_screenshot'),
  step('audit'),
  on('swipe', 'h1', { x: 50 }),
  step('expect_notification', { text: 'Hi' }),
  step('expect_view', { name: 'Home', outline: ['screen 1280x800', 'html @0,0 100x100'] }),
  step('switch_role', { setup: 'other.json' }),
  step('goto'),
];

const spec = (steps: object[], more = {}) => ({ serve: 'site', steps: [step('goto'), ...steps], ...more });
const claiming = (steps: object[]) => ({
  ...spec([]),
  version: 2,
  steps: [step('goto', { path: '/claims.html' }), ...steps],
});
const briefly = (check: object) => spec([{ ...check, timeout: 300 }]);

test('Playwright Test gives the exported files the verdicts that Witness gives the specs', async () => {
  const specs = {
    everything: spec(EVERYTHING, { title: ODD, ignore: ['known *'] }),
    'recorded-traffic': spec(
      [
        click('#pay'),
        step('expect_request', {
          method: 'POST',
          path: '/gone',
          status: 405,
          once: true,
          fields: { 'items[].name': 'Mug' },
        }),
        click('#csv'),
        step('expect_download', { columns: ['city'], rows: 1, values: ['Ana, B'] }),
        click('#json'),
        step('expect_download', { keys: ['name'], rows: 1 }),
        noConsoleErrors,
        noNetworkErrors,
      ],
      {
        known: [
          { kind: 'request', method: 'GET', path: '/me', status: 404 },
          { kind: 'console', message: 'Old 7' },
        ],
      },
    ),
    'recorded-claims': claiming(CLAIMS),
    ...Object.fromEntries(
      Object.entries(FALSE_CLAIMS).map(([name, steps]) => [
        name,
        claiming(steps.map((each) => (each.action.startsWith('expect') ? { ...each, timeout: 500 } : each))),
      ]),
    ),
    'recorded-variables': spec(saving('Save', 2500), withNote),
    'not-kept': spec(saving('Lose', 2500), withNote),
    'wrong-sum': spec(saving('Save', 250), withNote),
    'sent-twice': spec([click('#fetch', { count: 2 }), step('expect_request', { path: '/data.txt', once: true })]),
    'too-far': briefly(style('#pane', 'height', '51px', { tolerance: 10 })),
    'hidden-text': briefly(text('#unseen', 'secret words')),
    recorded: spec([text('#mixed', 'Slotted inside')], { settle: true }),
    'absent-element': briefly(on('expect_text', '#nowhere', { text: 'x', present: false })),
    exception: spec([click('#throw'), said('idle')]),
    'late-exception': spec([click('#late'), said('idle')]),
    'undrawn-part': briefly(style('h1', 'color', '#c00', { pseudo: '::after' })),
    'console-error': spec([click('#log'), noConsoleErrors]),
  };
  const cwd = tempFolder({
    ...Object.fromEntries(Object.entries(specs).map(([name, content]) => [`specs/${name}.json`, content])),
    'open.json': { steps: [said('idle')] },
    'site/index.html': PAGE,
    'site/claims.html': CLAIMS_PAGE,
    'site/outside.html': OUTSIDE,
    'site/notes.html': NOTES_PAGE,
    'site/two.html': html('<p>Two</p>'),
    'site/data.txt': 'data',
    'site/job.json': { jobs: [{ state: 'done' }] },
    // What the package of that name does.
    'node_modules/@playwright/test/index.js': `module.exports = require('playwright/test');`,
    'node_modules/@playwright/test/index.mjs': `export * from 'playwright/test';`,
    'node_modules/@playwright/test/package.json': { exports: { import: './index.mjs', require: './index.js' } },
  });
  symlinkSync(join(ROOT, 'node_modules/playwright'), join(cwd, 'node_modules/playwright'), 'junction');
  cpSync(join(ROOT, 'demo'), join(cwd, 'demo'), { recursive: true });
  const files = [...Object.keys(specs).map((name) => `specs/${name}.json`), 'demo/fixed.json', 'demo/buggy.json'];
  const testFileOf = (file: string) => `${file.replace(/\W/g, '-')}.spec.${file.includes('hidden') ? 'mjs' : 'ts'}`;
  const launchOptions = { ...findBrowser('chromium'), ...(await loopbackOptions('chromium')) };
  writeFiles(cwd, {
    ...Object.fromEntries(
      files.map((file) => [
        `tests/${testFileOf(file)}`,
        exportSpec(file, { cwd, language: file.includes('hidden') ? 'javascript' : 'typescript' }).code,
      ]),
    ),
    'playwright.config.js': `module.exports = ${JSON.stringify({ testDir: 'tests', workers: 2, reporter: 'json', use: { launchOptions, testIdAttribute: 'data-qa' } })};`,
  });

  const env = { ...process.env, WITNESS_WORD: 'hush' };
  const playwright = new Promise<string>((resolve) =>
    execFile(process.execPath, [join(ROOT, 'node_modules/playwright/cli.js'), 'test'], { cwd, env }, (_error, stdout) =>
      resolve(stdout),
    ),
  );
  const witness = await runSpecs(files, { cwd, env, pool });
  const report = JSON.parse(await playwright);
  const expected = Object.fromEntries(
    files.map((file) => [testFileOf(file), /everything|recorded|fixed/.test(file) ? 'PASS' : 'FAIL']),
  );
  const errors = report.suites
    .flatMap(({ specs: [{ tests }] }) => tests[0].results[0].errors.map(({ message }) => message))
    .join('\n');
  expect(report.errors).toEqual([]);
  expect(
    Object.fromEntries(witness.specs.map(({ name, verdict }) => [testFileOf(name), verdict])),
    JSON.stringify(witness.specs.map(({ failed, error }) => error ?? failed)),
  ).toEqual(expected);
  expect(
    Object.fromEntries(report.suites.map(({ file, specs: [{ ok }] }) => [file, ok ? 'PASS' : 'FAIL'])),
    errors,
  ).toEqual(expected);
  expect(errors).not.toMatch(/TypeError|SyntaxError|(?<!")ReferenceError/);
});

test('every action is in one of these tests', () => {
  expect(new Set([...EVERYTHING, ...CLAIMS, ...saving('Save', 0), ...REFUSED].map(({ action }) => action))).toEqual(
    new Set(ACTION_NAMES),
  );
});

test('what has no equal is refused by name, unless --partial; a file is not written over', async () => {
  const cwd = tempFolder({ 'spec.json': spec(REFUSED), 'mine.ts': 'mine' });
  const refused = await runWitness(['export', 'spec.json', '--out', 'a.spec.ts'], { cwd });
  expect(refused.output.match(/spec\.json:\d+:\d+ +Step \d+, \w+/g)?.map((line) => line.split(' ').at(-1))).toEqual([
    'expect_effect',
    'expect_canvas',
    'capture_baseline',
    'swipe',
    'expect_notification',
    'switch_role',
  ]);
  expect([refused.code, existsSync(join(cwd, 'a.spec.ts'))]).toEqual([2, false]);
  const partial = await runWitness(['export', 'spec.json', '--partial'], { cwd });
  expect(partial.stdout).toMatch(
    /getByRole\('button', \{ name: 'Go', exact: true \}\).*\/\/ Not exported, expect_canvas.*toHaveScreenshot\('step-6\.png'/s,
  );
  expect((await runWitness(['export', 'spec.json', '--partial', '--out', 'mine.ts'], { cwd })).output).toContain(
    'mine.ts exists',
  );
});
