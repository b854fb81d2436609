// Targets by meaning, lists, words within a part of the page, the focus ring, tokens and relative dates, as they replay.
import { expect, test } from 'vitest';
import { BRIEFLY, button, type Case, click, judge, replayPage, text } from '../support/replay.ts';

const table = (...rows) =>
  `<table><tr><th>Name<th>Owner<th><button>Budget ▲</button></tr>${rows.map(([name, sum]) => `<tr><td><a><b>${name}</b></a><td>Kim<td><span>${sum}</span>`).join('')}</table>`;
const cards = (...names) =>
  `<div>${names.map((name) => `<div class="x"><h3>${name}</h3><p>Open</p></div>`).join('')}</div>`;
const list = (fields) => ({ action: 'expect_list', selector: 'body', ...fields, ...BRIEFLY });
const look = (selector, more) => ({
  action: 'expect_style',
  selector,
  styles: { color: 'rgb(21, 93, 252)' },
  was: { color: 'rgb(115, 115, 115)' },
  ...more,
  ...BRIEFLY,
});
const TOKEN = { tokens: { color: '--primary' } };
const ring = (selector) => [
  { action: 'press', key: 'Tab' },
  { action: 'expect_focused', selector, ring: true, ...BRIEFLY },
];

const cases: Record<string, Case> = {
  'targets by meaning look past columns, wrappers and siblings': {
    page: `${table(['Apollo 2', '$9'], ['Apollo', '$5'])}<dl><dt><i>Priority:</i><dd>High</dl>
      <div><p>Total</p><small>This month</small><div><b>1,200</b> <i>up</i></div></div><div><b>7</b><p>Users</p></div>`,
    steps: [
      text('row="Apollo" >> cell="Budget"', '$5'),
      text('labelled="Priority"', 'High'),
      text('number="Total"', '1,200'),
      text('number="Users"', '7'),
    ],
  },
  'of two rows with one name, neither is taken': {
    page: table(['Apollo', '$5'], ['Apollo', '$5']),
    steps: [text('row="Apollo" >> cell="Budget"', '$5', BRIEFLY), click('row="Apollo" >> a', BRIEFLY)],
    fails: /matches 2 elements[^]*matches 2 elements/,
  },
  'a list is found by its items': {
    page: `<h2>Tea</h2>${cards('Tea', 'Rice', 'Milk')}${table(['Apollo', '$5'])}`,
    steps: [
      list({ items: ['Tea', 'Rice', 'Milk'], exact: true, ordered: true }),
      list({ items: ['Tea', 'Milk'], count: 3, without: ['Eggs'] }),
      list({ items: ['Apollo'], exact: true }),
    ],
  },
  'what is wrong with a list is named': {
    page: cards('Tea', 'Rice', 'Milk', 'Milk'),
    steps: [
      list({ items: ['Tea', 'Eggs'] }),
      list({ items: ['Tea', 'Milk'] }),
      list({ items: ['Rice'], exact: true }),
      list({ items: ['Rice', 'Tea'], ordered: true }),
      list({ without: ['Tea'] }),
    ],
    fails: [
      /does not list "Eggs"/,
      /"Milk" 2 times/,
      /lists 4 items; expected 1/,
      /"Tea" before "Rice"/,
      /still lists "Tea"/,
    ],
  },
  'words inside must be all that some element reads': {
    page: '<p>Not saved</p><p>Total: NaN</p><h2>Inbox <sup>New</sup></h2>',
    settings: { version: 2 },
    steps: [
      text('body', 'Inbox', { inside: true }),
      text('body', 'saved', { inside: true, ...BRIEFLY }),
      { action: 'expect_text', selector: 'body', pattern: 'Total: {number}', inside: true, ...BRIEFLY },
    ],
    fails: /^(?!.*Inbox).*saved[^]*Total: /,
  },
  'a lost rule, another colour, and a theme that stays light fail': {
    page: `<style>:root{--muted:#777;--paper:#fafafa}a{color:var(--muted)}b{color:red}body{background:var(--paper)}</style><a>One</a><b>Two</b>`,
    steps: [
      look('a', TOKEN),
      look('b'),
      look('body', {
        styles: { 'background-color': 'rgb(17, 17, 17)' },
        was: { 'background-color': 'rgb(255, 255, 255)' },
        tokens: { 'background-color': '--paper' },
      }),
    ],
    fails: [/On a, color/, /On b, color/, /On body, background-color/],
  },
  'the focus may show by a shadow or on a wrapper, but must show': {
    page: `<style>:focus{outline:none}#a:focus{box-shadow:0 0 0 2px blue}p:focus-within{background:gold}</style>
      <button id="a">A</button><p><button id="b">B</button></p><button id="c">C</button>`,
    steps: ['#a', '#b', '#c'].flatMap(ring),
    fails: /^#c has the focus, but nothing shows it/,
  },
  "today is what the page's own Date says": {
    page: `<script>Date = class extends Date { constructor() { super(2031, 0, 31) } }</script><button aria-label="February 1, 2031" onclick="textContent = '28 Feb'">1</button>`,
    settings: { version: 2 },
    steps: [click('[aria-label="{today+1:MMMM d, yyyy}"]'), text('button', '{today+28:d MMM}')],
  },
  'in version 2 a dialog that no step answers fails': {
    page: button(`alert('Oops'); out.textContent = 'Done'`),
    settings: { version: 2 },
    steps: [click('#go'), text('#out', 'Done')],
    fails: /alert "Oops", which no step answers/,
  },
};

test.for(Object.keys(cases))('%s', (name) => judge(cases[name]!));

test("a token's new value, and a tuned shade, pass with a notice", async () => {
  const { verdict, steps } = await replayPage({
    page: `<style>:root{--primary:#7c3aed}a{--ink:var(--primary);color:var(--ink)}b{color:#2563eb}</style><a>One</a><b>Two</b>`,
    steps: [look('a', TOKEN), look('b')],
  });
  expect(verdict).toBe('PASS');
  expect(steps.flatMap(({ notices = [] }) => notices).join()).toMatch(
    /--primary gives rgb\(124, 58, 237\).*a shade off/,
  );
});
