// `update` on a suite: one question for each cause, renamed controls, and the faults that it never takes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { enrichSpec, runSpecs, updateSpecs } from '../src/index.ts';
import { runWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { click, hidden, pool, style, text, visible } from './support/replay.ts';
import { html, startSite } from './support/site.ts';

const specOf = (settings: object, ...steps: object[]) =>
  JSON.stringify({ version: 2, timeout: 300, ...settings, steps: [{ action: 'goto' }, ...steps] }, null, 2);
const button = (name: string) => `role=button[name="${name}"]`;
const read = (cwd: string, file: string) => readFileSync(join(cwd, file), 'utf8');

const editor = (save: string, title: string) =>
  html(`<button onclick="box.hidden = false">Edit note</button>
    <section id="box" hidden><h2>${title}</h2><button>Help</button><button onclick="box.hidden = true; out.textContent = 'Done'">${save}</button></section>
    <p id="out"></p>`);

test('a renamed control is found by its place, and each cause is asked about once for the whole suite', async () => {
  const opens = [click(button('Edit note')), text('body', 'Your note', { exact: undefined, inside: true })];
  const saves = [click(button('Save')), text('#out', 'Done'), hidden(button('Save'))];
  const cwd = tempFolder({
    'index.html': editor('Save', 'Your note'),
    'specs/a.json': specOf({ serve: '.', timeout: 2000 }, opens[0]!),
  });
  await enrichSpec('specs/a.json', { cwd });
  const { views } = JSON.parse(read(cwd, 'specs/a.json'));
  const [first, second] = Object.keys(views).map((name) => ({ action: 'expect_view', name }));
  const spec = specOf({ serve: '.', views }, first!, ...opens, second!, ...saves);
  // Neither new name is like its old one, and the title's is on the page before the section opens.
  const page = editor('Keep it', 'Edit note').replace('</section>', '<button>Print</button></section>');
  writeFiles(cwd, { 'index.html': page, 'specs/a.json': spec, 'specs/b.json': spec });

  const asked: string[] = [];
  const confirm = async (question: string) => asked.push(question) > 0;
  const { specs, errors } = await updateSpecs(['specs'], { cwd, confirm });
  expect([errors, specs.flatMap(({ remaining }) => remaining)]).toEqual([[], []]);
  expect(asked).toEqual([
    expect.stringMatching(/^"Your note" is now "Edit note": 2 steps in 2 specs/),
    expect.stringMatching(/^"Save" is now "Keep it": 4 steps in 2 specs\n {2}- .*Save.*\n {2}\+ .*Keep it/),
  ]);
  expect(read(cwd, 'specs/a.json')).not.toMatch(/Save|inside/);
  expect(read(cwd, 'specs/b.json')).toBe(read(cwd, 'specs/a.json'));
});

test('a suite reports each cause once, and a rename needs --yes and checks that hold after it', async () => {
  const saves = (name: string) => specOf({ serve: '.' }, click(button(name)), text('#out', 'Done'));
  const files = { 'specs/a.json': saves('Save'), 'specs/b.json': saves('Save'), 'specs/dead.json': saves('Send') };
  const cwd = tempFolder({
    ...files,
    'index.html': html(
      `<button onclick="out.textContent = 'Done'">Save changes</button><button>Send now</button><p id="out"></p>`,
    ),
  });
  const witness = (...args: string[]) => runWitness(args, { cwd });
  const texts = () => Object.keys(files).map((file) => read(cwd, file));

  expect((await witness('specs')).stdout).toMatch(
    /by cause:\n {2}Nothing matches .*"Save"\]: 2 steps in 2 specs\n.*Send.*1 step in 1 spec/,
  );
  expect(read(cwd, 'witness-out/report.html')).toContain('2 steps in 2 specs');
  expect((await witness('update', 'specs/a.json')).stdout).toMatch(/"Save" is now "Save changes".*--yes/);
  expect(texts()).toEqual(Object.values(files));

  const { code, stdout } = await witness('update', 'specs', '--yes');
  expect(stdout).toMatch(
    /^"Save" is now "Save changes": 2 steps in 2 specs[^]*Left for you:\n.*dead.json.*Send now.*did not hold[^]*Rewrote 2 of 3/,
  );
  expect([code, ...texts()]).toEqual([1, saves('Save changes'), saves('Save changes'), saves('Send')]);
});

test('a spec is updated in the same call as the set-up spec that it waits for', async () => {
  const page = html(`<button onclick="out.textContent = 'Done'">Log in now</button><p id="out"></p>`);
  const own = await startSite({ '/index.html': page });
  const steps = [click(button('Log in')), text('#out', 'Done')];
  const cwd = tempFolder({
    'a.json': specOf({ base: own.url, setup: 'kim.json' }, ...steps),
    'kim.json': specOf({ base: own.url }, ...steps),
  });
  const { groups, specs } = await updateSpecs(['*.json'], { cwd, yes: true }).finally(own.close);
  expect(specs.flatMap(({ remaining }) => remaining)).toEqual([]);
  expect(groups).toMatchObject([{ cause: '"Log in" is now "Log in now"', specs: ['kim.json', 'a.json'] }]);
});

const broken = (script: string) =>
  html(`<button onclick="${script}">Add</button><p id="out">1 item</p><p id="note">Thanks</p>`);
const site = await startSite({
  '/dead/': broken(''),
  '/vanished/': broken('out.remove()').replace('Thanks', 'All items'),
  '/behind/': html(
    `<button onclick="page.ariaHidden = false">Add</button><main id="page" aria-hidden="true">1 item</main>`,
  ),
  '/write/': broken(`fetch('/items', { method: 'POST' }).then(() => out.textContent = '3 items')`),
  '/lost/': broken(`out.textContent = '3 items'`),
  '/unstored/': broken(`out.textContent = '2 items'`),
  '/amount/': broken(`out.textContent = '$1,200.00'`).replace('<button', '<input><button'),
  '/unreadable/': broken(`note.style.color = 'white'`),
  '/throws/': broken(`out.textContent = '3 items'; null.x`),
  '/items': (_request, response) => void response.writeHead(500).end(),
});
afterAll(site.close);

test('--yes takes no dead handler, failed write, unreadable text or uncaught error, and the specs stay red', async () => {
  const counts = text('#out', '2 items');
  const typed = { action: 'fill', selector: 'input', text: '1500' };
  const checks = {
    vanished: [text('body', '2 items', { exact: undefined, inside: true })],
    behind: [text('role=main', '2 items')],
    dead: [counts, visible('text="2 items"')],
    write: [counts, { action: 'expect_request', method: 'POST', path: '/items' }],
    lost: [counts, { ...counts, kept: true }],
    unstored: [counts, { ...counts, kept: true }],
    amount: [text('#out', '$1,500.00')],
    unreadable: [style('#note', 'color', 'green')],
    throws: [counts],
  };
  const files = Object.entries(checks).map(
    ([name, steps]) =>
      [
        `${name}.json`,
        specOf(
          { base: `${site.url}/${name}` },
          ...(name === 'amount' ? [typed] : []),
          click('button'),
          ...steps,
        ).replace('"goto"', '"goto", "path": "/"'),
      ] as const,
  );
  const cwd = tempFolder(Object.fromEntries(files));
  const { specs } = await updateSpecs(['*.json'], { cwd, yes: true, allowWrites: true });
  expect(Object.fromEntries(specs.map(({ name, remaining }) => [name, remaining.join('\n')]))).toEqual({
    'dead.json': expect.stringContaining('It was so before step 2'),
    'vanished.json': expect.stringContaining('It was so before step 2'),
    'behind.json': expect.stringContaining('It was so before step 2'),
    'write.json': expect.stringMatching(/had an error meanwhile.*500/),
    'lost.json': expect.stringContaining('proved while step 4 fails'),
    'unstored.json': expect.stringContaining('shows "1 item"'),
    'amount.json': expect.stringContaining('not what was entered'),
    'unreadable.json': expect.stringMatching(/An audit finds.*can't be read/),
    'throws.json': expect.stringMatching(/had an error meanwhile.*TypeError/),
  });
  expect(files.map(([name]) => [name, read(cwd, name)])).toEqual(files);
  const run = await runSpecs('*.json', { cwd, pool });
  expect(run.specs.map(({ verdict }) => verdict)).toEqual(files.map(() => 'FAIL'));
});
