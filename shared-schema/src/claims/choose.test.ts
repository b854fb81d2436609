// The checks that are chosen from saved evidence. `npm run evidence` gathers it, from runner/scripts/evidence/pages.ts.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chooseChecks } from './choose.ts';

function whole({ nodes, ...snapshot }) {
  const root = nodes.find(({ id }) => id === snapshot.root);
  const filled = (node) => ({
    ...node,
    styles: { ...root.styles, ...node.styles },
    layout: { ...root.layout, ...node.layout },
  });
  return { ...snapshot, nodes: Object.fromEntries(nodes.map((node) => [node.id, filled(node)])) };
}

function evidenceOf(name) {
  const saved = JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8'));
  return { ...saved, before: saved.before && whole(saved.before), after: whole(saved.after) };
}

const checksOf = (evidence) => JSON.parse(JSON.stringify(chooseChecks(evidence).checks.map(({ step }) => step)));
const list = (fields) => ({ action: 'expect_list', selector: 'role=main', ...fields });
const total = (text) => ({ selector: 'number="Total budget"', text, exact: true });

const EXPECTED = {
  create: [
    list({
      items: ['Apollo', 'Cygnus', 'Borealis', 'Website redesign'],
      reason: 'the new item is listed once, and the others stay',
    }),
    { selector: 'row="Website redesign" >> cell="Budget"', text: '$2,500', exact: true },
    total('$7,500'),
    { selector: 'role=status', text: 'Project created', inside: true, transient: true },
    { action: 'expect_value', value: '' },
    { action: 'expect_value', value: '' },
  ],
  delete: [list({ items: ['Apollo', 'Borealis'], without: ['Cygnus'] }), total('$2,000')],
  'delete-after-create': [
    list({ without: ['Cygnus'] }),
    { selector: 'row="Website redesign" >> cell="Budget"', text: '$2,500', reason: 'what was entered is still there' },
    total('$4,500'),
  ],
  filter: [list({ items: ['Apollo', 'Borealis'], exact: true, ordered: true })],
  sort: [list({ items: ['Apollo', 'Borealis', 'Cygnus'], ordered: true })],
  'open-record': [
    { action: 'expect_url', url: '/next.html' },
    { selector: 'h1', text: 'Cart forgets coupons' },
    { selector: 'labelled="Priority"', text: 'High' },
    { selector: 'labelled="Reference"', pattern: '{id}' },
    { text: 'Add a coupon of 20 euros, then reload.', inside: true },
  ],
  'record-with-parts': [{ action: 'expect_url' }, { selector: 'h1' }, { items: ['Oak table', 'Desk lamp'] }],
  'save-by-query': [
    { action: 'expect_url' },
    { items: ['Oak table', 'Desk lamp', 'Pine stool', 'Brass hook'] },
    { selector: 'row="Brass hook" >> cell="Price"', text: '7.5' },
  ],
  'sort-by-query': [{ action: 'expect_url' }, { items: ['Pine stool', 'Desk lamp', 'Oak table'], ordered: true }],
  'filter-by-query': [
    { action: 'expect_url' },
    { items: ['Desk lamp', 'Pine stool'], exact: true },
    { text: '2 products' },
  ],
  'show-fields': [{ action: 'expect_visible', reason: 'the field appears' }],
  'flashed-item': [{ items: ['Tent', 'Stove'] }],
  'form-in-a-table': [{ action: 'expect_hidden', selector: '#server' }],
  theme: [
    {
      selector: 'body',
      styles: { 'background-color': 'rgb(17, 17, 17)' },
      was: { 'background-color': 'rgb(255, 255, 255)' },
      tokens: { 'background-color': '--paper' },
    },
  ],
  tab: [{ action: 'expect_focused', selector: 'role=button[name="Send"]', ring: true }],
  'due-date': [{ selector: '#out', pattern: 'Return by {today+28:yyyy-MM-dd}' }],
  dead: [],
};

test.for(Object.keys(EXPECTED))('%s', (name) => {
  const checks = checksOf(evidenceOf(name));
  expect(checks).toMatchObject(EXPECTED[name]);
  for (const { reason } of checks) expect(reason).toMatch(/\w+ \w+/);
});

test('a form that opens has the focus, whichever of its fields comes first', () => {
  expect(checksOf(evidenceOf('open-form')).filter(({ action }) => action === 'expect_focused')).toMatchObject([
    { selector: expect.stringMatching(/ >> :focus$/) },
  ]);
});

test('what is new on a page that a button loaded again is claimed', () => {
  expect(checksOf(evidenceOf('same-page'))).toContainEqual(expect.objectContaining({ text: 'Closed' }));
});

test('a value that changes by itself is not claimed', () => {
  const evidence = evidenceOf('delete');
  const { id } = Object.values(evidence.after.nodes).find(({ parts }) => parts[0] === '$2,000');
  expect(checksOf({ ...evidence, selfUpdating: [id] })).toMatchObject([{ action: 'expect_list' }]);
});

test('a notice lasts unless the gesture left a timer running', () => {
  expect(checksOf({ ...evidenceOf('create'), hasLongTimer: false }).filter(({ transient }) => transient)).toEqual([]);
});

test('a table is a list, though it is called a list of messages', () => {
  const evidence = evidenceOf('delete');
  for (const { nodes } of [evidence.before, evidence.after])
    Object.values(nodes).find(({ tag }) => tag === 'table').attributes.class = 'messagelist';
  expect(checksOf(evidence)).toMatchObject(EXPECTED.delete);
});
