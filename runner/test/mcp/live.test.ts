import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { tempFolder } from '../support/folder.ts';
import { connectMcp } from '../support/mcp.ts';
import { freePort, html, startSite } from '../support/site.ts';

const SECRET = 'plum-Zebra-4471';
const TODAY = new Date().toLocaleDateString('en-US', { dateStyle: 'medium' });
const APP = `who.textContent = localStorage.user ?? 'nobody';
add.onclick = async () => {
  await fetch('/notes', { method: 'POST', body: JSON.stringify({ note: note.value }) });
  said.textContent = 'Kept ' + note.value;
};
dead.onclick = () => void 0;
boom.onclick = () => fetch('/refuse', { method: 'POST', body: 'a=1' }).then((got) => got.text()) && missing();`;
const routes = {
  '/index.html':
    html(`<body id="page"><h1 id="who"></h1><label>Note <input id="note"></label><label>Motto <input></label>
    <button id="add">Add</button><button id="dead">Dead</button><button id="boom">Boom</button><p id="said"></p>
    <select aria-label="Size"><option>S<option>L</select><button onclick="page.classList.toggle('dark')">Theme</button>
    <ul><li>Pears <button onclick="confirm('Sure?') && parentNode.remove()">Drop</button><li>Figs <button>Drop</button></ul>
    <button onclick="far.hidden = false">Far</button><p id="far" hidden style="margin-top:2000px;color:#fff">Pale words</p>
    <button role="combobox" aria-label="Shade" id="shade" onclick="shades.hidden = false">Red</button>
    <div role="listbox" id="shades" hidden><p role="option" onclick="shade.textContent = 'Blue'; shades.hidden = true">Blue</p></div>
    <table><tr><td>Apollo<td>${TODAY}<td><button>Open</button><tr><td>Borealis<td>Jan 5, 2001<td><button>Open</button></table>
    <a href="/login.html">Away</a><script src="/app.js"></script>`),
  '/app.js': APP,
  '/notes': 'ok',
  '/refuse': (_request, response) => void response.writeHead(400).end('b is required'),
  '/login.html': html('<p>In</p><script>localStorage.user = "Kim"</script>'),
};
const site = await startSite(routes);
const signIn = [
  { action: 'goto', path: '/login.html' },
  { action: 'expect_text', selector: 'p', text: 'In' },
];
const root = tempFolder({
  'app.js': APP,
  '.env': `WITNESS_MOTTO=${SECRET}`,
  'witness.config.json': { url: site.url },
  'sign-in.json': { version: 2, base: `http://127.0.0.1:${await freePort()}`, steps: signIn },
});
// The server starts in another folder, and learns of the project from the client.
const mcp = await connectMcp({ cwd: tempFolder() }, [], [root]);
afterAll(() => Promise.all([mcp.close(), site.close()]));

const act = async (action: string, name?: string, more = {}) => (await mcp.call('act', { action, name, ...more })).json;

it('tells what each action did', async () => {
  expect((await act('look')).error).toContain('open_page');
  const { json } = await mcp.call('open_page');
  expect(json).toMatchObject({ ok: true, text: expect.stringMatching(/^nobody Note/) });
  expect(json.controls).toEqual(
    expect.arrayContaining([
      'textbox: Note',
      'combobox: Size (holds S, options: S | L)',
      'button: Drop (near: Pears | Figs)',
    ]),
  );
  expect((await act('click', 'Dead')).changed).toEqual([expect.stringMatching(/^Nothing happened.*app\.js:6/)]);
  expect((await act('click', 'Boom')).errors).toEqual([
    expect.stringMatching(/missing is not defined.*Source: app\.js:7/),
    'POST /refuse was answered with 400',
    'That POST sent a=1 and got b is required',
  ]);
  expect((await act('click', 'Theme')).findings).toEqual([expect.stringContaining('no CSS rule mentions .dark')]);
  expect(await act('click', 'Drop')).toMatchObject({ ok: false, error: expect.stringContaining('near: Pears | Figs') });
  expect((await act('click', 'Ad d')).error).toContain('Did you mean "button: Add"?');
  expect((await act('click', 'Drop', { near: 'Pears' })).errors).toEqual([expect.stringMatching(/Sure\?.*"accept"/)]);
  expect((await act('click', 'Drop', { near: 'Pears', accept: 'yes' })).changed).toEqual([
    expect.stringMatching(/^Gone.*Pears/),
  ]);
  expect((await act('click', 'Open', { near: 'Apollo' })).did).toContain('"Apollo" row');
  expect((await act('select', 'Shade', { text: 'Blue' })).controls).toContain('combobox: Shade (holds Blue)');
  expect((await act('reload')).changed).toEqual(
    expect.arrayContaining([expect.stringContaining('was not stored'), "'Blue' became 'Red'"]),
  );
  expect((await act('reload')).changed).toEqual(['The page reads as it did before the reload.']);
  expect((await act('fill', 'Motto', { env: 'HOME' })).error).toContain('WITNESS_*');
});

it('saves the journey, signed in and without its secret, as a spec that catches a fault', async () => {
  expect((await mcp.call('open_page', { signIn: 'sign-in.json', viewport: '600x500' })).json.text).toMatch(/^Kim/);
  const answers = await Promise.all([
    act('fill', 'Motto', { env: 'WITNESS_MOTTO' }),
    act('fill', 'Note', { text: 'Buy milk' }),
    act('select', 'Size', { text: 'L' }),
    act('click', 'Add'),
    act('click', 'Far'),
  ]);
  expect(answers[3]).toMatchObject({
    changed: [expect.stringContaining('Kept Buy milk')],
    requests: ['POST /notes 200'],
  });
  expect(answers[4].findings).toEqual([expect.stringMatching(/^unreadable/)]);
  expect((await mcp.call('save_spec', { path: 'sign-in.json' })).json.error).toContain('exists already');
  const refused = (await mcp.call('save_spec', { title: 'Add a note' })).json;
  expect(refused).toMatchObject({
    ok: false,
    spec: 'specs/add-a-note.json',
    notStable: [expect.stringContaining('allowWrites')],
  });
  expect((await act('look')).error).toContain('has closed');
  expect((await mcp.call('save_spec', { allowWrites: true })).json).toMatchObject({ ok: true, spec: refused.spec });

  const text = readFileSync(join(root, refused.spec), 'utf8');
  const { steps, ...settings } = JSON.parse(text);
  expect(JSON.stringify(answers) + text).not.toContain(SECRET);
  expect(settings).toMatchObject({ setup: '../sign-in.json', viewport: { width: 600, height: 500 } });
  expect(steps).toContainEqual(expect.objectContaining({ env: 'WITNESS_MOTTO' }));
  expect(steps).toContainEqual(expect.objectContaining({ action: 'select', label: 'L' }));
  expect(steps).not.toContainEqual(expect.objectContaining({ action: 'viewport' }));
  routes['/app.js'] = APP.replace('{ note:', '{ text:');
  expect((await mcp.call('verify_spec')).json.failed).toMatchObject([{ action: 'expect_request' }]);
});

it('signs in the other tools too, on a device', async () => {
  const checks = [{ action: 'expect_text', selector: 'h1', text: 'Kim' }];
  const how = { url: '/', signIn: 'sign-in.json', viewport: 'Pixel 7' };
  const { json } = await mcp.call('verify_url', { ...how, checks });
  expect([json.ok, JSON.parse(readFileSync(json.generatedSpec, 'utf8')).device]).toEqual([true, 'Pixel 7']);
  const steps = [{ action: 'fill', selector: '#note', env: 'WITNESS_MOTTO' }];
  const inspected = await mcp.call('inspect_page', { ...how, steps });
  expect([inspected.json.text.slice(0, 3), inspected.text.includes(SECRET)]).toEqual(['Kim', false]);
});
