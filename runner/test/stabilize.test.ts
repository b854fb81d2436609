// `stabilize` on a journey that writes to a real server: fresh values, differences, kept claims, and refusals.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { runSpecs, stabilizeSpec } from '../src/index.ts';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { judge, text } from './support/replay.ts';
import { html, startSite } from './support/site.ts';

const SEED = [{ name: 'Apollo', budget: 5000 }];
const server = { projects: [...SEED], stores: true };
const site = await startSite({
  '/index.html':
    html(`<main><div><p>Total</p><p id="total"></p></div><ul id="list"></ul><p id="slug"></p><h2 id="head"></h2>
    <input id="one" type="checkbox" onclick="every.checked = all.length < 3"><input id="every" type="checkbox">
    <input id="title" maxlength="16"><button>Add</button></main><script>let all;
    const draw = () => { total.textContent = '$' + all.reduce((sum, p) => sum + p.budget, 0).toLocaleString('en-US');
      list.innerHTML = all.slice(0, 2).map((p) => '<li>' + p.name).join('') };
    fetch('/projects').then((r) => r.json()).then((got) => draw(all = got));
    document.querySelector('button').onclick = async () => { const project = { name: title.value, budget: 2500 };
      if (!(await fetch('/projects', { method: 'POST', body: JSON.stringify(project) })).ok) return;
      slug.textContent = project.name.toLowerCase().replaceAll(' ', '-'); draw(all.unshift(project)); head.textContent = project.name + ' #' + all.length }</script>`),
  async '/projects'(request, response) {
    const sent = request.method === 'POST' && JSON.parse(await readBody(request));
    const isTaken = server.projects.some(({ name }) => name === sent.name);
    if (sent && !isTaken && server.stores) server.projects.unshift(sent);
    response.writeHead(isTaken ? 409 : 200).end(JSON.stringify(server.projects));
  },
});
afterAll(() => site.close());

const write = { action: 'expect_request', method: 'POST', path: '/projects', status: '2xx' };
const specOf = (...steps) => ({
  'spec.json': JSON.stringify(
    { version: 2, base: site.url, timeout: 1500, steps: [{ action: 'goto' }, ...steps] },
    null,
    1,
  ),
});

test('on a shared server names become unique and totals differences, and a save that is not stored then fails', async () => {
  server.projects.unshift({ name: 'Web shop', budget: 2500 });
  const cwd = tempFolder(
    specOf(
      text('number="Total"', '$5,000'),
      { action: 'type', selector: '#title', text: 'Web shop' },
      { action: 'click', selector: 'button' },
      { action: 'expect_list', selector: 'role=main', items: ['Web shop', 'Apollo'] },
      text('#slug', 'web-shop'),
      text('number="Total"', '$7,500'),
      text('#head', 'Web shop #2'),
      { ...write, fields: { name: 'Web shop' } },
      { action: 'click', selector: '#one' },
      ...['#one', '#every'].map((selector) => ({ action: 'expect_checked', selector, reason: 'it is ticked' })),
    ),
  );
  expect((await stabilizeSpec('spec.json', { cwd, allowWrites: true, runs: 2 })).remaining).toEqual([]);
  const { variables, steps } = JSON.parse(readFileSync(join(cwd, 'spec.json'), 'utf8'));
  expect(variables).toEqual({ name: 'Web shop {unique}' });
  expect(steps.slice(1)).toMatchObject([
    { action: 'capture_text', var: 'total' },
    { text: '{$name}' },
    { action: 'click' },
    { items: ['{$name}'] },
    { pattern: 'web-shop-{unique}' },
    { action: 'expect_number', value: '{$total}', plus: 2500 },
    { pattern: '{$name} #{number}' },
    { fields: { name: '{$name}' } },
    { items: ['{$name}'], kept: true },
    { action: 'click' },
    { action: 'expect_checked', selector: '#one' },
  ]);

  Object.assign(server, { projects: [...SEED], stores: false });
  const { failed } = (await runSpecs(['spec.json'], { cwd })).specs[0];
  expect(failed).toMatchObject([{ step: 10, detail: expect.stringMatching(/after POST \/\S*, but .* not stored/) }]);
});

test('a journey that uses up its data is refused before it runs, as is each spec that is wrong', async () => {
  const files = specOf(
    { action: 'click', selector: 'text=Delete' },
    { action: 'expect_list', selector: 'body', without: ['Apollo'] },
    write,
  );
  const cwd = tempFolder({ ...files, 'wrong.json': '{' });
  const { code, stdout } = await runWitness(['stabilize', 'spec.json', 'wrong.json', '--allow-writes', '--json'], {
    cwd,
  });
  expect(JSON.parse(stdout).specs).toMatchObject([
    { verdict: 'FAIL', remaining: [expect.stringMatching(/Delete.*"Apollo".*uses up its data.*--reset.*--offline/)] },
    { verdict: 'ERROR' },
  ]);
  expect([code, readFileSync(join(cwd, 'spec.json'), 'utf8')]).toEqual([2, files['spec.json']]);
});

test('a captured text is used as text, in a selector, a pattern and a comparison', () =>
  judge({
    page: `<h1>Order 7* "x" placed</h1><ul><li><b>7* "x"</b> <i>3 parcels</i></ul><p>Sent 7* "x"</p><p id="n">4</p>`,
    settings: { version: 2 },
    steps: [
      { action: 'capture_text', selector: 'h1', pattern: 'Order * placed', var: 'order' },
      { action: 'capture_text', selector: 'row="{$order}" >> i', var: 'parcels' },
      { action: 'expect_text', selector: 'p', pattern: 'Sent {$order}', exact: true },
      { action: 'expect_number', selector: '#n', value: '{$parcels}', compare: '>' },
      { action: 'expect_number', selector: '#n', value: '{$parcels}', plus: 2, timeout: 100 },
    ],
    fails: /^#n shows "4"; expected 5, which is 3 \+ 2\./,
  }));
