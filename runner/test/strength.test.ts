import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { measureStrength } from '../src/refine/strength/measure-strength.ts';
import { ROOT, runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { connectMcp } from './support/mcp.ts';
import { click, pool, text } from './support/replay.ts';
import { html, startSite } from './support/site.ts';

const ONLY_THE_CLASS = `{
  "serve": "demo/fixed",
  "steps": [
    { "action": "goto" },
    { "action": "click", "selector": "#theme" }, // the theme
    { "action": "expect_class", "selector": "#page", "class": "dark" }
  ]
}
`;

async function measure(routes: Parameters<typeof startSite>[0], steps: object[], options = {}) {
  const site = await startSite(routes);
  const cwd = tempFolder({ 'spec.json': { base: site.url, steps: [{ action: 'goto' }, ...steps] } });
  const result = await measureStrength('spec.json', { cwd, pool, workers: 2, ...options }).finally(site.close);
  return { ...result, written: readFileSync(join(cwd, 'spec.json'), 'utf8') };
}

test('a spec that checks only the class scores low and names the rule; fixed, it fails on the buggy demo', async () => {
  const cwd = tempFolder({ 'spec.json': ONLY_THE_CLASS });
  cpSync(join(ROOT, 'demo/fixed'), join(cwd, 'demo/fixed'), { recursive: true });
  const { code, json, stderr } = await runWitness(
    ['strength', '--spec', 'spec.json', '--json', '--fix', '--min', '0.9'],
    { cwd },
  );
  expect(json).toMatchObject({
    score: 0.5,
    caught: 1,
    total: 2,
    fix: { added: 1, score: 1 },
    survivors: [{ kind: 'rule', fixed: true }],
  });
  expect(json.survivors[0].detail).toMatch(/\.dark removed \(demo\/fixed\/style\.css:\d+\).*background-color/);
  expect(stderr).toContain('Trying all 2 breaks');
  expect(code).toBe(0);
  expect(readFileSync(json.report, 'utf8').match(/alt="(Before|After) picture"/g)).toHaveLength(2);

  const added = `,\n    { "action": "expect_style", "selector": "body", "prop": "background-color", "value": "rgb(20, 19, 31)", "reason": "it has its look" }\n  ]`;
  expect(readFileSync(join(cwd, 'spec.json'), 'utf8')).toBe(ONLY_THE_CLASS.replace('\n  ]', added));
  cpSync(join(ROOT, 'demo/buggy'), join(cwd, 'demo/fixed'), { recursive: true });
  const buggy = await runWitness(['spec.json', '--json', '--timeout', '1000'], { cwd });
  expect(buggy.json.specs[0].failed).toMatchObject([{ action: 'expect_style' }]);
});

test('breaks of every kind are told apart, and noise and hover looks count for nothing', async () => {
  const page = html(`
    <style>#menu { display: none } #menu.open { display: block } button:hover { color: red } .idle { cursor: wait } .same { color: black; position: relative }</style>
    <button id="open" onclick="menu.className = 'open'; this.className = 'idle same'"><b>Open</b></button>
    <div id="menu"><button id="load">Load</button></div><p id="out">none</p><p id="luck"></p><x-tag></x-tag>
    <script src="/app.js"></script>`);
  const script = `const sheet = new CSSStyleSheet();
    sheet.replaceSync('.on { color: green }');
    const root = document.querySelector('x-tag').attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = '<b>tag</b>';
    load.addEventListener('click', () => { root.firstChild.className = 'on'; });
    load.addEventListener('click', () => { window.clicks = 1; });
    load.onclick = async () => { out.textContent = await fetch('/api/17').then((answer) => answer.text(), () => 'failed'); };
    luck.textContent = [1, 2, 3].map(() => Math.random().toString(36).replace(/[^a-z]/g, '')).join(' ') + ' at ' + new Date().toLocaleTimeString();`;
  const routes = { '/index.html': page, '/app.js': script, '/api/17': 'loaded' };
  const result = await measure(routes, [click('#open'), click('#load'), text('#out', 'loaded')], { min: 0.9 });
  expect(result.breaks.map(({ detail, outcome }) => `${detail}: ${outcome}`).sort()).toEqual([
    'the CSS rule #menu.open removed: caught-by-gesture',
    'the CSS rule .on removed: survived',
    'the CSS rule .same removed: no-effect',
    'the click listener on #load silenced at step 3: caught-by-check',
    'the click listener on #load silenced at step 3: no-effect',
    'the click listener on #load silenced at step 3: survived',
    'the click listener on #open silenced at step 2: caught-by-gesture',
    'the request GET /api/* failing: caught-by-check',
    'the text "none" frozen from step 3: caught-by-check',
  ]);
  expect(result).toMatchObject({ verdict: 'FAIL', caught: 5, total: 7, error: '71% is below the minimum of 0.9.' });
  const check = { step: { action: 'expect_style', prop: 'color', value: 'rgb(0, 128, 0)' }, after: 4 };
  expect(result.survivors).toMatchObject([{ check }, { check }]);
  expect(result.survivors.map(({ source }) => source).sort()).toEqual(['a sheet that a script made', 'app.js:6']);
});

test("a write's field, a list's item and a download's content are broken too, and their checks are added", async () => {
  const page = html(`<input id="who"><input id="pet"><button>Add</button><ul id="list"><li>Ann</li></ul><script>
    document.querySelector('button').onclick = () => {
      fetch('/add', { method: 'POST', body: JSON.stringify({ who: who.value, pet: pet.value }) });
      list.append(Object.assign(document.createElement('li'), { textContent: who.value }));
      Object.assign(document.createElement('a'), { href: 'data:,name,age%0ABob,3', download: 'all.csv' }).click();
    }</script>`);
  const fill = (selector: string, words: string) => ({ action: 'fill', selector, text: words });
  const sent = { action: 'expect_request', method: 'POST', path: '/add', fields: { who: 'Bob' } };
  const steps = [fill('#who', 'Bob'), fill('#pet', 'Rex'), click('button'), sent, { action: 'expect_download' }];
  const result = await measure({ '/index.html': page, '/add': 'ok' }, steps, { allowWrites: true, fix: true });
  expect(result.breaks).toContainEqual(expect.objectContaining({ kind: 'field', outcome: 'caught-by-check', step: 5 }));
  expect(result.survivors.toSorted((one, other) => one.kind.localeCompare(other.kind))).toMatchObject([
    { kind: 'download', fixed: true, check: { step: { columns: ['name', 'age'] } } },
    { kind: 'field', fixed: true, check: { step: { fields: { pet: 'Rex' } } } },
    { kind: 'list', fixed: true, check: { step: { text: 'Bob' } } },
  ]);
});

test('an inline handler that holds a fresh id is broken all the same', async () => {
  const page = html(`<ul id="list"></ul><p id="out"></p><script>
    const drop = () => { out.textContent = 'Dropped'; };
    list.innerHTML = '<li><button onclick="drop(' + Date.now() + ')">Drop</button></li>';</script>`);
  const { breaks } = await measure({ '/index.html': page }, [click('button'), text('#out', 'Dropped')]);
  expect(breaks.filter(({ kind }) => kind === 'listener')).toMatchObject([{ outcome: 'caught-by-check' }]);
});

test('a fix finds its frame, and never writes a secret', async () => {
  const inner =
    html(`<input id="key"><button id="go" onclick="said.textContent = 'Key ' + key.value; done.hidden = false">Go</button>
    <p id="said"></p><p id="done" hidden>Done</p>`);
  const frame = ['#inner'];
  const steps = [{ action: 'fill', selector: '#key', env: 'WITNESS_KEY', frame }, click('#go', { frame })];
  const routes = { '/index.html': html('<iframe id="inner" src="/inner.html"></iframe>'), '/inner.html': inner };
  const result = await measure(routes, steps, { fix: true, env: { WITNESS_KEY: 'opensesame' } });
  expect(Object.fromEntries(result.survivors.map(({ kind, fixed }) => [kind, fixed]))).toEqual({
    listener: true,
    text: false,
  });
  expect(JSON.parse(result.written).steps.slice(3)).toMatchObject([{ action: 'expect_text', text: 'Done', frame }]);
  expect(JSON.stringify(result)).not.toContain('opensesame');
});

test('there is no score when the closing clean run fails', async () => {
  let visits = 0;
  const page = (_request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(html(`<p>${++visits > 2 ? 'Sold out' : 'In stock'}</p>`));
  const result = await measure({ '/index.html': page }, [text('p', 'In stock', { timeout: 300 })], { workers: 1 });
  expect(result).toMatchObject({ verdict: 'ERROR', score: null, error: expect.stringContaining('after the breaks') });
});

test('spec_strength gives null with nothing to break, and says why a failing spec has no score', async () => {
  const spec = (words: string) => ({ serve: 'site', steps: [{ action: 'goto' }, text('p', words, { timeout: 300 })] });
  const cwd = tempFolder({
    'site/index.html': html('<p>Hi</p>'),
    'still.json': spec('Hi'),
    'failing.json': spec('Bye'),
  });
  const mcp = await connectMcp({ cwd });
  try {
    expect((await mcp.call('spec_strength', { specPath: 'still.json' })).json).toMatchObject({
      ok: true,
      score: null,
      total: 0,
    });
    expect((await mcp.call('spec_strength', { specPath: 'failing.json' })).json).toMatchObject({
      ok: false,
      score: null,
      failed: [{ step: 2 }],
    });
  } finally {
    await mcp.close();
  }
});

test('a percentage for --min is refused with the fraction', async () => {
  const { code, json } = await runWitness(['strength', 'demo/fixed.json', '--min', '80', '--json']);
  expect([code, json.score, json.error]).toEqual([2, null, '--min must be from 0 to 1: write 0.8 for 80%.']);
});
