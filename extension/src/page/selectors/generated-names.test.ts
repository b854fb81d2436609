import { expect, test } from 'vitest';
import { isDescriptiveClass, looksGenerated } from './generated-names.ts';

test.for([
  ':r1:',
  '_r_1_',
  'radix-«r3»',
  'mui-12',
  'ember123',
  'css-1x2y3z',
  'sc-bdVaJa',
  'Button_root__a1B2c',
  'el-id-8841-3',
  'V1StGXR8Z5',
  'kXyZab',
])('%s is distrusted', (name) => expect(looksGenerated(name)).toBe(true));

test.for(['new-todo', 'searchInput', 'address_line2', 'el-switch__core', 'btn', 'h1'])('%s is a name', (name) =>
  expect(looksGenerated(name)).toBe(false),
);

test('a state or a utility is no name for an element', () => {
  expect(
    ['card', 'is-open', 'tab--active', 'mt-2', 'flex', 'hover:bg-red', 'todo-list'].filter(isDescriptiveClass),
  ).toEqual(['card', 'todo-list']);
});
