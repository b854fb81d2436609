import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACTION_NAMES } from '@witness/shared-schema';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/command.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import { connectMcp, type Mcp } from '../support/mcp.ts';
import { startModel } from '../support/model.ts';
import { freePort, html, type Site, startSite } from '../support/site.ts';

const routes: Parameters<typeof startSite>[0] = {
  '/index.html':
    html(`<h1>Shop</h1><label>Name <input required></label><input type="password" value="hunter2" aria-label="Pin">
    <select aria-label="Size"><option>S<option>L</select><a href="/app/">More</a><button hidden>Unseen</button>
    <label><input type="checkbox" style="display:none"> Gift</label><div style="cursor:pointer"><b>Card</b></div>
    <ul><li>Pears <button>Drop</button><li>Figs <button>Drop</button></ul><x-part></x-part>
    <button onclick="note.hidden = false; localStorage.seen = 'before'">Open</button>
    <p id="note" hidden><button>Close</button></p><output id="seen"></output><iframe title="Pay" srcdoc="<button>Pay</button>"></iframe>
    <script>seen.textContent = localStorage.seen ?? 'never';
      document.querySelector('x-part').attachShadow({ mode: 'open' }).innerHTML = '<button>Deep</button>'</script>`),
  '/app/index.html': html('<h1>App</h1>'),
  '/app/about.html': html('<h1>About</h1>'),
  '/large.html': html(`<img src="/lost.png"><p>${'語'.repeat(50_000)}</p>${'<button>Twin</button>'.repeat(500)}`),
};
const shows = (text: string, selector = 'h1') => ({ action: 'expect_text', selector, text, timeout: 200 });
const cwd = tempFolder();
let site: Site;
let model: Awaited<ReturnType<typeof startModel>>;
let mcp: Mcp;

beforeAll(async () => {
  [site, model] = await Promise.all([startSite(routes), startModel()]);
  cpSync(join(ROOT, 'demo'), join(cwd, 'demo'), { recursive: true });
  const buggy = JSON.parse(readFileSync(join(cwd, 'demo/buggy.json'), 'utf8'));
  buggy.steps.find(({ action }: { action: string }) => action === 'expect_style_changed').timeout = 200;
  const home = (text: string) => ({ base: site.url, steps: [{ action: 'goto', path: '/' }, shows(text)] });
  writeFiles(cwd, { 'buggy.json': buggy, 'specs/good.json': home('Shop'), 'specs/bad.json': home('Mall') });
  mcp = await connectMcp({ cwd, env: { LLM_BASE_URL: model.baseUrl, LLM_API_KEY: 'test-key' } });
});
afterAll(async () => {
  await Promise.all([mcp.close(), site.close(), model.close()]);
  expect(mcp.strays).toEqual([]);
});

const verify = (checks: unknown, more = {}) => mcp.call('verify_url', { url: site.url, checks, ...more });

it('lists its tools in under 10 KB, with every action', () => {
  expect(Buffer.byteLength(JSON.stringify({ tools: mcp.tools }))).toBeLessThan(10_000);
  const names = ['verify_spec', 'verify_url', 'generate_and_verify', 'health', 'inspect_page', 'probe_url'];
  expect(mcp.tools.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
  for (const tool of mcp.tools) expect(tool).toMatchObject({ annotations: {}, outputSchema: { type: 'object' } });
  const { description } = mcp.tools.find(({ name }) => name === 'verify_url')!;
  for (const action of ACTION_NAMES.filter((name) => !/^(expect_view|switch_role)$/.test(name)))
    expect(description).toContain(` ${action}(`);
});

it('reports its health', async () => {
  const { json } = await mcp.call('health');
  expect(json).toMatchObject({ status: 'ok', server: 'witness', chromiumInstalled: true, fix: null, cwd });
});

describe('verify_spec', () => {
  it('passes a sound app, with progress', async () => {
    const heard: unknown[] = [];
    const onprogress = (report: unknown) => heard.push(report);
    const reply = await mcp.call('verify_spec', { specPath: 'demo/fixed.json', out: 'mine' }, { onprogress });
    const report = join(cwd, 'mine/report.html');
    expect(reply.json).toEqual({
      ok: true,
      verdict: 'PASS',
      finalUrl: expect.stringMatching(/index.html$/),
      passed: 11,
      total: 11,
      failed: [],
      picture: expect.stringMatching(/mine.*png$/),
      report,
    });
    expect(reply.structuredContent).toEqual(reply.json);
    expect(existsSync(report)).toBe(true);
    expect(heard).toContainEqual({ progress: expect.any(Number), message: 'demo/fixed.json: step 1 of 11' });
  });

  it('gives a FAIL as a small, normal result, with its cause and on request its picture', async () => {
    const { json, text, isError, content } = await mcp.call('verify_spec', {
      specPath: 'buggy.json',
      screenshot: true,
    });
    expect(isError).toBeUndefined();
    expect(json).toMatchObject({ ok: false, verdict: 'FAIL', failed: [{ selector: '#page', step: 8 }] });
    expect(json.failed[0].detail).toContain('no CSS rule mentions .dark');
    expect(Buffer.byteLength(text)).toBeLessThan(2000);
    expect(content[1]).toMatchObject({ data: readFileSync(json.picture, 'base64') });
    expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/png', data: expect.stringMatching(/^iVBOR/) });
  });

  it('runs the specs folder by default, counts its specs, and says which failed', async () => {
    const { json, content } = await mcp.call('verify_spec');
    expect(json).toMatchObject({ passed: 1, total: 2, failed: [{ at: expect.stringMatching(/^specs\/bad.json:\d/) }] });
    expect(content).toHaveLength(1);
  });

  it('gives each spec its own settings, and sees its exceptions, though a context is opened ahead', async () => {
    routes['/wide.html'] = html('<h1></h1><script>document.querySelector("h1").append(innerWidth); thrown()</script>');
    for (const width of [500, 500, 700]) {
      const steps = [{ action: 'goto', path: '/wide.html' }, shows(String(width))];
      writeFiles(cwd, { 'wide.json': { base: site.url, viewport: { width, height: 400 }, steps } });
      const { json } = await mcp.call('verify_spec', { specPath: 'wide.json' });
      expect(json).toMatchObject({ passed: 2, failed: [{ action: 'pageerror' }] });
    }
  });

  it('gives ERROR when there is no verdict', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    for (const [args, error] of [
      [{ specPath: 'specs/godo.json' }, 'Did you mean "good.json"?'],
      [{ specPath: 'specs/good.json', url }, "can't be reached"],
      [{ specPath: 'specs/good.json', out: 'buggy.json' }, "Can't write to the output folder"],
      [{ spec_path: 'specs/good.json' }, 'Did you mean "specPath"?'],
      [{ specPath: 'specs/good.json', updateBaselines: true }, 'has no argument "updateBaselines"'],
      [{ specPath: 7 }, 'expected string'],
    ] as const) {
      const reply = await mcp.call('verify_spec', args);
      expect(reply).toMatchObject({ isError: true, json: { ok: false, error: expect.stringContaining(error) } });
    }
  });
});

describe('verify_url', () => {
  it('opens the address first, in a fresh context each time, and keeps a spec that runs again', async () => {
    const { json } = await verify([shows('never', '#seen'), { action: 'click', selector: 'text=Open' }]);
    expect(json).toMatchObject({ ok: true, total: 3 });
    expect((await mcp.call('verify_spec', { specPath: json.generatedSpec })).json).toMatchObject({ ok: true });
  });

  it('takes a goto of its own, steps as JSON text, and null for what is left out', async () => {
    const checks = JSON.stringify([{ action: 'goto', path: '/about.html' }, shows('About')]);
    const { json } = await verify(checks, { url: `${site.url}/app/index.html`, out: null });
    expect(json).toMatchObject({ ok: true, total: 2 });
  });

  it("watches the console, the network and the page's timers from the start", async () => {
    routes['/noisy.html'] = html(`<script>setTimeout(() => fetch('/late'), 400)</script>`);
    const checks = ['expect_console_errors', 'expect_network_errors'].map((action) => ({ action, present: false }));
    const { json } = await verify(checks, { url: `${site.url}/noisy.html` });
    expect(json.failed.map(({ detail }: { detail: string }) => detail)).toEqual([
      expect.stringContaining('late'),
      expect.stringContaining('late'),
    ]);
  });

  it('sends only as much of a tall picture as a model accepts', async () => {
    routes['/tall.html'] = html('<p style="height: 9000px">Tall</p>');
    const { content } = await verify([{ action: 'screenshot' }], { url: `${site.url}/tall.html`, screenshot: true });
    const { width, height } = PNG.sync.read(Buffer.from((content[1] as { data: string }).data, 'base64'));
    expect([width, height, content[2]]).toMatchObject([1280, 2000, { text: expect.stringContaining('top left') }]);
  });

  it('answers invalid steps with their corrections', async () => {
    const { isError, json } = await verify([{ action: 'clik', selector: 'a' }, { action: 'expect_count' }]);
    expect(isError).toBe(true);
    expect(json.error).toContain('Step 1: There is no action "clik". Did you mean "click"?');
    expect(json.error).toMatch(/Step 2: expect_count needs "selector"\. For example: \{ "action": "expect_count"/);
  });

  it('stays small however much fails', async () => {
    const checks = Array.from({ length: 12 }, () => ({ ...shows('x', 'p'), timeout: 1 }));
    const { json, text } = await verify(checks, { url: `${site.url}/large.html` });
    expect(json.failed.length + json.omitted).toBe(12);
    expect(Buffer.byteLength(text)).toBeLessThan(3000);
  });

  it('keeps the reports of concurrent calls apart, even in one folder', async () => {
    const words = ['Ant', 'Bee', 'Cat', 'Dog'];
    const replies = await Promise.all(words.map((word, at) => verify([shows(word)], at < 2 ? { out: 'both' } : {})));
    for (const [at, { json }] of replies.entries()) {
      const report = readFileSync(json.report, 'utf8');
      expect(words.filter((word) => report.includes(`&quot;${word}&quot;`))).toEqual([words[at]]);
    }
  });

  it('never replaces a baseline', async () => {
    const look = async (action: string) =>
      (await verify([{ action, name: 'home', timeout: 500 }], { url: `${site.url}/look.html` })).json;
    routes['/look.html'] = html('<style>body { background: white }</style>');
    await look('capture_baseline');
    expect(existsSync(join(cwd, 'witness-out/baselines/home.png'))).toBe(true);
    routes['/look.html'] = html('<style>body { background: black }</style>');
    expect((await look('capture_baseline')).warnings[0]).toContain('exists already and is kept');
    const { verdict, failed } = await look('expect_screenshot');
    expect(verdict).toBe('FAIL');
    expect(failed[0].detail).toContain('ask the user');
  });
});

describe('inspect_page', () => {
  it('lists what can be used, with selectors that each find one element', async () => {
    const { json, text } = await mcp.call('inspect_page', { url: site.url });
    expect(json.controls).toEqual([
      { selector: 'role=textbox[name="Name"]', required: true },
      expect.objectContaining({ kind: 'password' }),
      { selector: 'role=combobox[name="Size"]', value: 'S', options: ['S', 'L'] },
      { selector: 'role=link[name="More"]', href: '/app/' },
      expect.objectContaining({ kind: 'checkbox', checked: false }),
      expect.objectContaining({ kind: 'div' }),
      { selector: expect.stringContaining('Pears') },
      { selector: expect.stringContaining('Figs') },
      { selector: 'role=button[name="Deep"]' },
      { selector: 'role=button[name="Open"]' },
      { selector: 'role=button[name="Pay"]', frame: [expect.any(String)] },
    ]);
    expect(json.texts).toContainEqual({ selector: '#note', text: 'Close', hidden: true });
    expect(text).not.toContain('hunter2');
    const once = { action: 'expect_count', count: 1, includeHidden: true };
    const checks = [...json.controls, ...json.texts].map(({ selector, frame }) => ({ ...once, selector, frame }));
    expect((await verify(checks)).json).toMatchObject({ ok: true });
  });

  it('looks at a part of the page, after some steps', async () => {
    const steps = [{ action: 'click', selector: 'text=Open' }];
    const { json } = await mcp.call('inspect_page', { url: site.url, steps, within: '#note' });
    expect(json.controls).toEqual([{ selector: 'role=button[name="Close"]' }]);
    const failing = await mcp.call('inspect_page', { url: site.url, steps: [shows('Mall')] });
    expect(failing).toMatchObject({ isError: true, json: { error: expect.stringContaining('Mall') } });
  });

  it("says that a selector can't be parsed", async () => {
    const { json } = await mcp.call('inspect_page', { url: site.url, within: 'div[' });
    expect(json.error).toMatch(/^The selector "div\[" can't be parsed: Unexpected/);
  });

  it('is bounded on a large page, and tells of its errors', async () => {
    const { json, text } = await mcp.call('inspect_page', { url: `${site.url}/large.html` });
    expect(json.controls.length + json.omitted).toBe(500);
    expect(json.errors.join()).toContain('lost.png was answered with 404');
    expect(Buffer.byteLength(text)).toBeLessThan(7000);
  });
});

it("passes the skill's example on the demo", async () => {
  const skill = readFileSync(join(ROOT, 'runner/agents/witness/SKILL.md'), 'utf8');
  writeFiles(cwd, { 'skill.json': { ...JSON.parse(/```json([^]*?)```/.exec(skill)![1]!), serve: 'demo/fixed' } });
  expect((await mcp.call('verify_spec', { specPath: 'skill.json' })).json).toMatchObject({ ok: true });
});

it('generate_and_verify lets the browser judge a draft', async () => {
  model.script({ steps: [shows('Mall')] });
  const { json } = await mcp.call('generate_and_verify', { url: site.url, requirements: 'A mall', model: 'mine' });
  expect(json).toMatchObject({ ok: false, verdict: 'FAIL', passed: 1, total: 2 });
  expect(JSON.parse(readFileSync(json.spec, 'utf8')).steps[1]).toEqual(shows('Mall'));
  expect(model.requests).toMatchObject([{ body: { model: 'mine' } }]);
});

it("names a tool's argument in an error, never a flag", async () => {
  const errorOf = async (tool: string, args: Record<string, unknown>) => (await mcp.call(tool, args)).json.error;
  expect(await errorOf('spec_strength', { specPath: 'a.json', budget: -1 })).toMatch(/^"budget": Give a whole number/);
  for (const tool of ['verify_spec', 'spec_strength']) {
    expect(await errorOf(tool, { specPath: site.url })).toContain('Give it as "url"');
  }
});
