// Claims in the commands that report, rewrite and explain a spec.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { html } from './support/site.ts';

const specOf = (steps: object[], more = {}) => ({
  version: 2,
  serve: '.',
  ...more,
  steps: [{ action: 'goto' }, ...steps],
});
const stepsIn = (cwd: string) => JSON.parse(readFileSync(join(cwd, 'spec.json'), 'utf8')).steps.slice(1);
const text = (selector: string, more: object) => ({ action: 'expect_text', selector, ...more });
const list = (selector: string, items: string[]) => ({ action: 'expect_list', selector, items, exact: true });
const listOf = (id: string, ...items: string[]) => `<ul id="${id}"><li>${items.join('<li>')}</ul>`;

test('a failure gives its claim, a word diff, and the rows, headers or labels that there are', async () => {
  const terms = 'These terms hold for every order that is placed in this shop';
  const cwd = tempFolder({
    'spec.json': specOf(
      [
        text('p', { pattern: `${terms} for {number} days`, exact: true, reason: 'the terms are shown' }),
        text('row="Apolo" >> cell="Cost"', { text: '5' }),
        text('row="Apollo" >> cell="Budget"', { text: '5' }),
        text('number="Total"', { text: '5' }),
      ],
      { timeout: 300 },
    ),
    'index.html': html(`<p>${terms} for 30 weeks</p><div><b>Total cost</b> <b>5</b></div>
      <table><tr><th>Name<th>Cost<tr><td>Cygnus<td>7<tr><td>Apollo<td>5</table>`),
  });
  const { output } = await runWitness(['spec.json', '--junit', 'junit.xml'], { cwd });
  expect(output).toMatch(
    /Claim: the terms are shown\n {2}p differs from the expected text.\n.* for 30 \[-days-\]\{\+weeks\+\}/,
  );
  expect(output).toContain('The rows begin with: "Apollo"; "Cygnus".');
  expect(output).toContain('The headers are: "Name"; "Cost".');
  expect(output).toContain('The nearest labels of numbers are: "Total cost"');
  expect(readFileSync(join(cwd, 'junit.xml'), 'utf8')).toContain('Claim: the terms are shown');
});

test('update takes new words, a renamed item and a tuned style, and no lost, doubled or unfiltered item', async () => {
  const look = (color: string, was: string) => ({
    action: 'expect_style',
    selector: 'button',
    styles: { color },
    was: { color: was },
    tokens: { color: '--brand' },
  });
  const refused = [
    list('#lost', ['Apollo', 'Cygnus', 'Borealis']),
    list('#doubled', ['Apollo', 'Cygnus']),
    list('#unfiltered', ['Apollo']),
    list('#other', ['Task 1', 'Task 2']),
    list('#broken', ['Apollo', 'Cygnus costs 12']),
  ];
  const steps = (words: string, item: string, style: object) => [
    { action: 'click', selector: 'button' },
    text('main', { pattern: words, inside: true, reason: 'the app answers' }),
    list('#renamed', ['Apollo', item]),
    style,
    ...refused,
  ];
  const cwd = tempFolder({
    'spec.json': specOf(steps('Order {number} was saved', 'Cygnus', look('rgb(0, 0, 255)', 'rgb(9, 9, 9)')), {
      timeout: 300,
    }),
    'index.html':
      html(`<style>:root { --brand: green } button { color: #111 } .on button { color: var(--brand) }</style>
      <button onclick="document.body.className = 'on'; out.hidden = false">Save</button>
      <main id="out" hidden><p>Order 7 is saved</p>${listOf('renamed', 'Apollo', 'Cygnus II')}${listOf('lost', 'Apollo', 'Cygnus')}
      ${listOf('doubled', 'Apollo', 'Cygnus', 'Cygnus')}${listOf('unfiltered', 'Apollo', 'Cygnus')}
      ${listOf('other', 'Task 1', 'Task 9')}${listOf('broken', 'Apollo', 'Cygnus costs NaN')}</main>`),
  });
  const { code, stdout } = await runWitness(['update', 'spec.json'], { cwd });
  expect(stepsIn(cwd), stdout).toEqual(
    steps('Order {number} is saved', 'Cygnus II', look('rgb(0, 128, 0)', 'rgb(17, 17, 17)')),
  );
  expect(code).toBe(1);
});

test('enrich --replace rewrites recorded checks as claims, and keeps what a person added', async () => {
  const recorded = [
    text('main', { text: 'Basket Tea Oat milk', exact: true }),
    { action: 'expect_style', selector: 'body', styles: { 'background-color': 'rgb(20, 20, 30)' } },
  ];
  const added = [
    text('footer', { text: 'Since 1999', exact: true }),
    text('main', { text: 'Oat milk', comment: 'Mine' }),
    { action: 'expect_style', selector: 'body', prop: 'background-color', value: 'rgb(20, 20, 30)' },
  ];
  const settings = {
    viewport: { width: 800, height: 600 },
    colorScheme: 'light',
    locale: 'en-US',
    timezone: 'UTC',
    settle: true,
  };
  const cwd = tempFolder({
    'spec.json': specOf([{ action: 'click', selector: 'button' }, ...recorded, ...added], { ...settings, version: 1 }),
    'index.html':
      html(`<style>.dark { background: #14141e; color: #fff }</style><main><h1>Basket</h1>${listOf('items', 'Tea')}</main>
      <button onclick="items.insertAdjacentHTML('beforeend', '<li>Oat milk'); document.body.className = 'dark'">Add</button><footer>Since 1999</footer>`),
  });
  const { code, output } = await runWitness(['enrich', 'spec.json', '--replace'], { cwd });
  expect([code, output.match(/ {2}(Replaced|Kept)/g)?.join('')], output).toEqual([
    0,
    '  Replaced  Replaced  Kept  Kept  Kept',
  ]);
  const steps = stepsIn(cwd);
  expect(steps.filter(({ action, reason }) => /^expect_(text|style)/.test(action) && !reason)).toEqual(added);
  expect(steps).toContainEqual(expect.objectContaining({ action: 'expect_list', items: ['Tea', 'Oat milk'] }));
  expect(JSON.parse(readFileSync(join(cwd, 'spec.json'), 'utf8'))).toMatchObject({
    version: 2,
    settle: true,
    strayDialogs: 'dismiss',
  });
});
