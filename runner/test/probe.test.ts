import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { serveFolder } from '../src/browser/static-server.ts';
import { createBrowserPool, type ProbeOptions, type ProbeResult, probeUrl, runSpecs } from '../src/index.ts';
import { ROOT, runWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { connectMcp } from './support/mcp.ts';
import { freePort, html, startSite } from './support/site.ts';

const cwd = tempFolder();
cpSync(join(ROOT, 'demo'), join(cwd, 'demo'), { recursive: true });
const demo = await serveFolder(join(cwd, 'demo'), {});
const pool = createBrowserPool();
afterAll(() => Promise.all([demo.close(), pool.close()]));

async function probe(body: string, routes: Parameters<typeof startSite>[0] = {}, options: ProbeOptions = {}) {
  const site = await startSite({ '/index.html': html(body), ...routes });
  onTestFinished(site.close);
  const result = await probeUrl(site.url, { cwd, pool, ...options });
  expect(result.error).toBeUndefined();
  return result;
}

describe('the demo', () => {
  it('has one finding when it is buggy, also over MCP, with its cause and its picture', async () => {
    const mcp = await connectMcp({ cwd });
    onTestFinished(mcp.close);
    const { json, content } = await mcp.call('probe_url', { url: `${demo.url}/buggy/`, screenshot: true });
    const detail = expect.stringContaining('no CSS rule mentions .dark');
    const findings = [{ kind: 'unstyled-class', selector: 'role=button[name="Toggle theme"]', detail }];
    expect(json).toMatchObject({ ok: false, verdict: 'FAIL', findings, tried: 3 });
    expect(content[1]).toMatchObject({ type: 'image' });
    expect(readFileSync(json.report, 'utf8')).toContain('data:image/png');
  });

  it('has none when it is fixed, and what worked is saved as a spec that catches the bug', async () => {
    const probed = await runWitness<ProbeResult>(['probe', `${demo.url}/fixed/`, '--save', '--json'], { cwd });
    expect(probed.json).toMatchObject({ verdict: 'PASS', findings: [], tried: 3 });
    expect(probed).toMatchObject({ code: 0, stderr: expect.stringContaining('Open http') });
    const replay = () => runWitness(['witness.probe.json', '--timeout', '1000'], { cwd });
    expect((await replay()).code).toBe(0);
    cpSync(join(cwd, 'demo/buggy/style.css'), join(cwd, 'demo/fixed/style.css'));
    expect(await replay()).toMatchObject({ code: 1, stdout: expect.stringContaining('background-color') });
    const again = await runWitness(['probe', demo.url, '--save'], { cwd });
    expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('exists already') });
  });
});

it('finds each kind of fault once', async () => {
  const { findings } = await probe(`<img id="logo" src="/lost.png" alt="Logo"><script>atLoad()</script>
    <p><button id="dead">Dead</button></p><label><input type="checkbox" onchange="document.body.className = 'night'">Night</label>
    <p><a href="/gone">Gone</a> <a href="#nowhere">Jump</a></p>
    <p><button onclick="fetch('/api')">Load</button></p>
    <form onsubmit="event.preventDefault(); onlyWithInput()"><input required aria-label="Name"><button>Send</button></form>
    <p style="position: relative"><button>Under</button><span id="veil" style="position: absolute; inset: 0"></span></p>
    <details><summary>More</summary><button onclick="deepInside()">Inner</button></details>`);
  expect(findings.map(({ kind, selector, detail }) => `${kind} ${selector} ${detail}`).sort()).toEqual(
    [
      /^covered .*Under.*covered by #veil/,
      /^dead-image .*lost.png.* was answered with 404/,
      /^dead-link .*Gone.*answered with 404/,
      /^dead-link .*Jump.*#nowhere/,
      /^exception null As the page loads.*atLoad is not defined/,
      /^exception .*Inner.*deepInside is not defined.*Done first: Click/,
      /^exception .*onlyWithInput is not defined.*The same goes for/,
      /^failed-request .*Load.*\/api was answered with 404/,
      /^no-effect .*Dead.*Neither it nor an element around it has a click handler/,
      /^unstyled-class .*Night.*no CSS rule mentions .night/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(findings.filter(({ picture }) => !picture || !existsSync(picture))).toEqual([]);
});

it('does not call dead what is selected, needs input, or works outside the page', async () => {
  const { findings, tried } = await probe(`<button role="tab" aria-selected="true">Home</button>
    <input id="word" aria-label="Word"><button onclick="echo.value = word.value">Echo</button><output id="echo"></output>
    <button onclick="navigator.clipboard.writeText('x')">Copy</button><button onclick="print()">Print</button>
    <button onclick="Object.assign(document.createElement('a'), { href: 'data:,x', download: 'x' }).click()">Export</button>
    <button onclick="confirm('Sure?')">Ask</button><button onclick="scrollTo(0, 0)">Top</button><button disabled>Off</button>
    <button onclick="done.replaceChildren()">Clear completed</button><p id="done"></p>
    <button onclick="setTimeout(() => (echo.value = 'Late'), 1800)">Slow</button>
    <button onclick="done.firstChild?.focus()">Next match</button><a href="#/1">1</a><script>history.replaceState(null, '', '#/1')</script>`);
  expect({ findings, tried }).toEqual({ findings: [], tried: 12 });
});

it('sends a banner away to try what lies behind it', async () => {
  const { findings, tried } = await probe(`<button onclick="behind()">Behind</button>
    <div style="position: fixed; inset: 0; background: #0008"><button onclick="parentNode.remove()">Got it</button></div>`);
  expect({ findings, tried }).toMatchObject({ findings: [{ kind: 'exception' }], tried: 2 });
});

it('stays on the origin, and holds back writes unless they are allowed', async () => {
  const seen: string[] = [];
  const note = (request: { method?: string; url?: string }, response: { end(): void }) => {
    seen.push(`${request.method} ${request.url}`);
    response.end();
  };
  const other = await startSite({ '/': note });
  onTestFinished(other.close);
  const save = `<button onclick="fetch('/save', { method: 'POST' }).then(() => (this.textContent = 'Saved'))">Save</button>`;
  const held = await probe(
    `${save}<form method="post" action="/save"><button>Post</button></form><a href="${other.url}">Link</a><a href="/out">Redirect</a>
    <a href="/out" target="_blank">Redirect in a tab</a>
    <button onclick="location = '${other.url}'">Go</button><button onclick="window.open('${other.url}')">Pop</button>`,
    { '/save': note, '/out': (_request, response) => void response.writeHead(302, { location: other.url }).end() },
  );
  expect(held).toMatchObject({ findings: [], tried: 6, heldBack: [expect.stringMatching(/^POST .*\/save$/)] });
  expect(seen).toEqual([]);
  expect(await probe(save, { '/save': note }, { allowWrites: true })).toMatchObject({ findings: [], heldBack: [] });
  expect(seen).toEqual(['POST /save']);
});

it("holds back a shared worker's writes", async () => {
  let writes = 0;
  let finish: () => void;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const result = await probe(
    `<button onclick="window.kept = new SharedWorker('/worker.js'); fetch('/wait')">Sync</button>`,
    {
      '/worker.js': `fetch('/save', { method: 'POST' }).catch(() => {}).then(() => fetch('/finish'))`,
      '/save': (_request, response) => void response.end(`${++writes}`),
      '/finish': (_request, response) => void response.end(finish),
      // Keeps the page from settling until the worker has tried.
      '/wait': (_request, response) => void finished.then(() => response.end()),
    },
  );
  expect(result).toMatchObject({ findings: [], heldBack: [expect.stringMatching(/^POST .*\/save$/)] });
  expect(writes).toBe(0);
});

it('finds a download that is gone, and names what it could not try', async () => {
  const { findings, notes } = await probe(
    `<a href="/gone.pdf" download>Gone</a> <a href="/here.pdf" download>Here</a>
    <button id="buy" style="pointer-events: none">Buy</button><button disabled>Off</button>`,
    { '/here.pdf': 'pdf' },
  );
  expect(findings).toMatchObject([
    { kind: 'dead-link', detail: expect.stringMatching(/gone.pdf was answered with 404/) },
  ]);
  expect(notes).toEqual([expect.stringMatching(/pointer-events: none .*Buy/), expect.stringMatching(/disabled .*Off/)]);
});

it('reaches a link by its parts', async () => {
  const { findings, tried } = await probe(`<a href="#top">.<b style="float:left; padding:60px 0">Home</b></a>
    <p style="position:absolute; inset:0 0 auto; height:40px; margin:0"></p>`);
  expect({ findings, tried }).toEqual({ findings: [], tried: 1 });
});

it('sees handlers on a page with no doctype', async () => {
  const { findings } = await probe('', { '/index.html': '<button onclick="void 0">Clear completed</button>' });
  expect(findings).toEqual([]);
});

it('is bounded, and says what it left out', async () => {
  const buttons = Array.from({ length: 50 }, (_, at) => `<button onclick="remove()">No. ${at}</button>`).join('');
  const { tried, untried, notes } = await probe(buttons, {}, { maxControls: 2 });
  expect({ tried, untried, notes }).toEqual({
    tried: 2,
    untried: 48,
    notes: [expect.stringContaining('--max-controls')],
  });
});

it('never passes a page that it has not seen', async () => {
  expect((await probe('<div id="root"></div>')).findings).toMatchObject([{ kind: 'blank-page' }]);
  const unreachable = await probeUrl(`127.0.0.1:${await freePort()}`, { cwd, pool });
  expect(unreachable).toMatchObject({ verdict: 'ERROR', error: expect.stringContaining("can't be reached") });
  const hurried = await probeUrl(`${demo.url}/buggy/`, { cwd, pool, maxTime: 1 });
  expect(hurried).toMatchObject({ verdict: 'ERROR', error: expect.stringContaining('--max-time') });
});

it("finds the unstyled class whatever the control's neighbours and hover looks", async () => {
  const buttons = `<h1>Hi</h1><button onclick="this.textContent='x'">Count</button><button onclick="page.classList.toggle('dark')">Toggle Color</button>`;
  for (const style of [
    '',
    '<style>button{border-radius:8px;background:#06c;transition:.2s}button:hover{background:#05a}</style>',
  ]) {
    const { findings } = await probe('', { '/index.html': `<body id=page>${style}${buttons}` });
    expect(findings).toMatchObject([{ kind: 'unstyled-class' }]);
  }
});

it('does not shrink the window under a dialog that a script has placed', async () => {
  const { findings } = await probe(`<meta name="viewport" content="width=device-width">
    <button onclick="box.hidden = false; box.style.left = innerWidth / 2 - 150 + 'px'">Emails</button>
    <div id="box" role="dialog" hidden style="position:absolute;top:99px;width:300px;background:#eee">No address yet</div>`);
  expect(findings).toEqual([]);
});

it('audits linked pages, dialogs, phone width and both themes, and writes a spec for each finding', async () => {
  const head = `<meta name="viewport" content="width=device-width"><style>.dark{background:#111;color:#eee}
    @media (prefers-color-scheme: dark) { h2 { color: #fff } }</style><button onclick="document.body.className = 'dark'">Theme</button>`;
  let deletions = 0;
  const { findings } = await probe(`${head}<h2>Home</h2><a href="/team.html" style="color:#888">Team</a>`, {
    '/team.html': html(`${head}<p style="width:600px">Wide</p><p style="background:#fff">Kim</p>
      <button onclick="menu.hidden = false">More</button><div id="menu" role="menu" hidden onclick="hidden = true">
      <div role="menuitem">Rename</div><div role="menuitem" onclick="sure.showModal()">Delete</div>
      <div role="menuitem" onclick="fetch('/delete')">Remove</div></div><dialog id="sure">Delete undefined?</dialog>`),
    '/delete': (_request, response) => void response.end(`${++deletions}`),
  });
  expect(findings.map(({ kind, detail }) => `${kind} ${detail}`).sort()).toEqual(
    [
      /^no-effect .*Rename.*Its menu closed, and nothing else changed/,
      /^raw-value .*Done first: Open \/team.html; Click the More button; Click the Delete/,
      /^sideways-scroll At phone width, .*Wide/,
      /^unreadable In the dark scheme, .*Home/,
      /^unreadable .*Kim.*Theme/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(deletions).toBe(0);
  const specs = ['no-effect', 'unreadable'].map((wanted) => findings.find(({ kind }) => kind === wanted)!.spec!);
  const replayed = await runSpecs(specs, { cwd: tempFolder(), pool, timeout: 1000 });
  expect(replayed.specs.map(({ failed }) => failed)).toMatchObject([
    [{ action: 'expect_text' }],
    [{ action: 'audit' }],
  ]);
});

it('finds what is wrong on a plain page, with no control to try', async () => {
  const { findings } =
    await probe(`<p style="color:#fff">Pale words</p><p style="width:2000px">Wide</p><p>Total: undefined</p>
    <img src="/lost.png" alt="Logo"><div style="position:relative"><p>Hidden words</p><b style="position:absolute;inset:0;background:red"></b></div>`);
  const kinds = ['covered', 'dead-image', 'raw-value', 'sideways-scroll', 'unreadable'];
  expect(findings.map(({ kind }) => kind).sort()).toEqual(kinds);
});

it('starts signed in, tries one row and what only a phone shows, names the source, and saves known errors', async () => {
  const script = `who.textContent = localStorage.user ?? 'nobody';\nburger.onclick = () => missing();\nfetch('/me');`;
  const rows = ['Ann', 'Bob', 'Cy'].map((name) => `<tr><td><button onclick="who.append('!')">Greet ${name}</button>`);
  const signIn = [
    { action: 'goto', path: '/login.html' },
    { action: 'expect_text', selector: 'p', text: 'In' },
  ];
  writeFiles(cwd, { 'app.js': script, 'sign-in.json': { version: 2, steps: signIn } });
  const { findings, tried, saved } = await probe(
    `<meta name="viewport" content="width=device-width"><style>@media (width > 500px) { #burger { display: none } }</style>
    <button id="burger">Menu</button><h1 id="who"></h1><table>${rows.join('')}</table><script src="/app.js"></script>`,
    {
      '/app.js': script,
      '/login.html': html('<p>In</p><script>localStorage.user = "Kim"</script>'),
      '/me': (_request, response) => void response.writeHead(401).end(),
    },
    { setup: 'sign-in.json', save: 'worked.json' },
  );
  expect({ findings, tried }).toMatchObject({ findings: [{ kind: 'exception', sources: ['app.js:2'] }], tried: 2 });
  const spec = JSON.parse(readFileSync(saved!, 'utf8'));
  expect(spec).toMatchObject({ setup: 'sign-in.json', known: [{ kind: 'request', path: '/me', status: 401 }] });
  expect(spec.steps).toContainEqual(expect.objectContaining({ text: 'Kim!' }));
  expect(spec.steps.at(-1).action).toBe('expect_network_errors');
});
