import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { html, startSite } from './support/site.ts';

const specOf = (settings: string, ...steps: string[]) =>
  `// Mine\n{\n\t${settings},\n\t"timeout": 300,\n\t"steps": [\n${['{"action":"goto"}', ...steps].map((step) => `\t\t${step}, // why\n`).join('')}\t]\n}\n`;
const read = (cwd: string) => readFileSync(join(cwd, 'spec.json'), 'utf8');

test('update takes new values and drifted selectors, keeps the layout, and leaves what has no new value', async () => {
  const steps = [
    '{"action":"click","selector":"text=Save","fallbacks":["#save"],"element":"button"}',
    '{"action":"expect_text","selector":"body","text":"Price: 12 euros"}',
    '{"action":"expect_style","selector":"p","styles":{"color":"red"}}',
    '{"action":"reload"}',
    '{"action":"expect_visible","selector":"#gone"}',
  ];
  const spec = specOf('"serve": "."', ...steps);
  const cwd = tempFolder({
    'spec.json': spec,
    'index.html': html(
      `<button id="save" onclick="out.style = 'color:blue'">Keep</button><p id="out" style="display:none">Our new Price: 15 euros a month</p>`,
    ),
  });

  expect((await runWitness(['update', 'spec.json', '--dry-run'], { cwd })).stdout).toMatch(
    /\+ .*15 euros[^]*Left for you[^]*#save takes its place.*--yes/,
  );
  expect(read(cwd)).toBe(spec);
  const { code, stdout } = await runWitness(['update', 'spec.json', '--yes'], { cwd });
  expect(stdout).toMatch(/Left for you:\n {2}spec.json:11 .*#gone/);
  expect(code).toBe(1);
  expect(read(cwd)).toBe(
    spec
      .replace(steps[0]!, '{"action":"click","selector":"#save"}')
      .replace('12 euros', '15 euros')
      .replace('{"color":"red"}', '{ "color": "rgb(0, 0, 255)" }'),
  );
});

test.each(['remove()', 'hidden = true'])('update takes the new words of a toast that ends by %s', async (end) => {
  const spec = specOf(
    '"serve": "."',
    '{"action":"click","selector":"button"}',
    '{"action":"expect_text","selector":"p","text":"Added","exact":true,"transient":true,"timeout":4000}',
  );
  const cwd = tempFolder({
    'spec.json': spec,
    'index.html': html(
      `<button onclick="toast.textContent = 'Saved'; setTimeout(() => toast.${end}, 2000)">Add</button><p id="toast"></p>`,
    ),
  });
  const { code, stdout } = await runWitness(['update', 'spec.json'], { cwd });
  expect(stdout).toContain('p showed "Saved" for a while; expected exactly "Added".');
  expect(code).toBe(0);
  expect(read(cwd)).toBe(spec.replace('Added', 'Saved'));
});

test('update writes only the values that hold in a second replay', async () => {
  let visits = 0;
  const site = await startSite({
    '/': (_request, response) => void response.end(html(`<h1>Shop</h1><p>Visitor ${++visits}</p>`)),
  });
  const spec = specOf(
    `"base": "${site.url}"`,
    '{"action":"expect_text","selector":"h1","text":"Store","exact":true}',
    '{"action":"expect_text","selector":"p","text":"Visitor 0","exact":true}',
  ).replace('"goto"', '"goto","path":"/"');
  const cwd = tempFolder({ 'spec.json': spec });
  const { code, stdout } = await runWitness(['update', 'spec.json'], { cwd }).finally(site.close);
  expect(stdout).toMatch(/Left for you:\n {2}spec.json:8 .*different again in a second replay/);
  expect(code).toBe(1);
  expect(read(cwd)).toBe(spec.replace('Store', 'Shop'));
});

test('update takes no broken value, error or dead control, and rewords an absence with its check', async () => {
  const press = (id: string) => `{"action":"click","selector":"#${id}"}`;
  const reads = (words: string) => `{"action":"expect_text","selector":"p","text":"${words}","exact":true}`;
  const spec = specOf(
    '"serve": "."',
    press('sum'),
    reads('Total: 12'),
    press('send'),
    reads('Sent'),
    press('add'),
    reads('Item added'),
    press('dead'),
    reads('Done'),
    press('sum'),
    '{"action":"expect_hidden","selector":"text=\'Item added\'"}',
  );
  const cwd = tempFolder({
    'spec.json': spec,
    'index.html': html(`<p id="out"></p><button id="sum" onclick="out.textContent = 'Total: NaN'">1</button>
      <button id="send" onclick="fetch('/gone').then(() => out.textContent = 'Later')">2</button>
      <button id="add" onclick="out.textContent = 'In the cart'">3</button><button id="dead">4</button>`),
  });
  const { code, stdout } = await runWitness(['update', 'spec.json', '--yes'], { cwd });
  expect(stdout).toMatch(/Left for you:\n.*NaN.*broken value.*\n.*had an error.*404.*\n.*so before step 8/);
  expect(code).toBe(1);
  expect(read(cwd)).toBe(spec.replace('"Item added"', '"In the cart"').replace("'Item added'", '\\"In the cart\\"'));
});

test('stabilize retypes a number, and changes nothing when an answer differs in its words', async () => {
  let visits = 0;
  const site = await startSite({
    '/index.html': (_, response) =>
      void response.end(
        html(`<h1>Visit ${++visits}</h1><h2>Payment ${visits % 2 ? 'taken' : 'failed'}</h2><p>Broken</p>`),
      ),
  });
  const text = (selector: string, words: string) =>
    `{"action":"expect_text","selector":"${selector}","text":"${words}","exact":true}`;
  const spec = specOf(`"base": "${site.url}"`, text('h1', 'Visit 0'), text('h2', 'Payment taken'), text('p', 'Fine'));
  const cwd = tempFolder({ 'spec.json': spec });
  const { code, stdout } = await runWitness(['stabilize', 'spec.json', '--runs', '2'], { cwd });
  expect(stdout).toMatch(
    /spec.json:8 .*Payment failed.*intermittent bug[^]*spec.json:9 .*fails the same way.*`update`/,
  );
  expect([code, read(cwd)]).toEqual([1, spec]);

  writeFiles(cwd, { 'spec.json': specOf(`"base": "${site.url}"`, text('h1', 'Visit 0')) });
  const mended = await runWitness(['stabilize', 'spec.json', '--runs', '2'], { cwd }).finally(site.close);
  expect(mended).toMatchObject({ code: 0, stdout: expect.stringContaining('It is stable.') });
  expect(read(cwd)).toContain('"pattern": "Visit {number}"');
});

test('enrich writes the checks of bare gestures, in frames and on the next page, and the spec then catches a missing rule', async () => {
  const page = (rule: string) =>
    html(`<style>button:hover{color:red}${rule}{background:#111}</style><button onclick="document.body.className = 'dark'">Theme</button>
      <input type="password" oninput="frames[0].document.body.textContent = 'Length ' + value.length; out.textContent = value"><p id="out"></p><iframe title="Meter" srcdoc="-"></iframe><a href="next.html">Next</a>`);
  const steps = [
    '{"action":"click","selector":"button"}',
    '{"action":"fill","selector":"input","env":"WITNESS_PASSWORD"}',
    '{"action":"click","selector":"a"}',
  ];
  const cwd = tempFolder({
    'spec.json': specOf('"serve": "fixed"', ...steps).replace('300', '2000'),
    '.env': 'WITNESS_PASSWORD=tulip-91',
    'fixed/index.html': page('.dark'),
    'fixed/next.html': html('<h1>Done</h1>'),
    'buggy/index.html': page('.drak'),
    'buggy/next.html': html('<h1>Done</h1>'),
  });
  expect((await runWitness(['enrich', 'spec.json'], { cwd })).code).toBe(0);
  expect(read(cwd)).toMatch(
    /"settle": true[^]*rgb\(17, 17, 17\)[^]*"frame": \["\[title=\\"Meter\\"\]"\], "text": "Length 8"[^]*"\/next.html"[^]*"Done"[^]*expect_network_errors/,
  );
  expect(read(cwd)).not.toMatch(/tulip|255, 0, 0/);

  const buggy = tempFolder({
    'spec.json': read(cwd).replace('"fixed"', JSON.stringify(join(cwd, 'buggy'))),
    '.env': 'WITNESS_PASSWORD=tulip-91',
  });
  const { json } = await runWitness(['spec.json', '--json'], { cwd: buggy });
  expect(json.specs[0]!.failed.map(({ action }) => action)).toEqual(['expect_style', 'expect_view']);
});
