import { expect, test } from 'vitest';
import {
  diffSnapshots,
  listDifferences,
  ownTextOf,
  type Snapshot,
  type SnapshotNode,
  toggledClasses,
} from './index.ts';

type Tree = [id: number, tag: string, content: string | Tree[], more?: Partial<SnapshotNode>];

function snapshotOf(tree: Tree, document = 1): Snapshot {
  const nodes = {};
  const add = ([id, tag, content, more]: Tree, parent?: number) => {
    const parts = typeof content === 'string' ? [content] : content.map((child) => add(child, id));
    const box = { x: 0, y: 0, width: 100, height: 20 };
    nodes[id] = {
      id,
      parent,
      tag,
      parts,
      box,
      attributes: {},
      styles: {},
      layout: {},
      pseudo: {},
      states: {},
      ...more,
    };
    return id;
  };
  return {
    document,
    root: add(tree),
    nodes,
    url: '',
    title: '',
    locale: 'en',
    takenAt: 0,
    isSampled: false,
    unfinished: [],
  };
}

const list = (...items: [number, string][]): Tree => [1, 'ul', items.map(([id, text]) => [id, 'li', text])];
const facts = (before: Snapshot, after: Snapshot) =>
  listDifferences(before, after).map(({ node, fact }) => `${ownTextOf(node)} ${fact}`.trim());

test('within a document, nodes pair by identity', () => {
  const diff = diffSnapshots(snapshotOf(list([2, 'a'], [3, 'b'], [4, 'c'])), snapshotOf(list([3, 'b'], [2, 'A'])));
  expect(diff.retexted.map(ownTextOf)).toEqual(['A']);
  expect(diff.gone.map(({ node }) => ownTextOf(node))).toEqual(['c']);
  expect(diff.rearranged.map(({ tag }) => tag)).toEqual(['ul']);
});

test('a list that is drawn anew differs only by its new item', () => {
  expect(facts(snapshotOf(list([2, 'a'], [3, 'b'])), snapshotOf(list([4, 'a'], [5, 'new'], [6, 'b'])))).toEqual([
    'new extra',
  ]);
});

test('an element that was only hidden is not taken for its new neighbour', () => {
  const diff = diffSnapshots(snapshotOf(list([2, 'a'])), snapshotOf(list([3, 'b'])), { isRemoved: () => false });
  expect([diff.gone.length, diff.appeared.length, diff.retexted.length]).toEqual([1, 1, 0]);
});

test('across documents, nodes pair by structure, whatever their ids', () => {
  const before = snapshotOf(list([2, 'a'], [3, 'b'], [4, 'c']));
  expect(facts(before, snapshotOf(list([4, 'a'], [2, 'b'], [3, 'c']), 2))).toEqual([]);
  expect(facts(before, snapshotOf(list([2, 'a'], [3, 'c']), 2))).toEqual(['b missing']);
  expect(facts(before, snapshotOf(list([2, 'a'], [3, 'x'], [4, 'c']), 2))).toEqual(['b text']);
});

test('a style counts unless it is too slight to see, or a hover or focus rule came or went with it', () => {
  const button = (color: string, interactiveStyles?: Record<string, string[]>) =>
    snapshotOf([1, 'button', 'Go', { styles: { color }, interactiveStyles }]);
  const [black, red] = ['rgb(0, 0, 0)', 'rgb(200, 0, 0)'];
  expect(facts(button(black), button(red))).toEqual(['Go style color']);
  expect(facts(button(black), button('rgb(1, 1, 2)'))).toEqual([]);
  expect(facts(button(black), button(red, { ':focus': ['color'] }))).toEqual([]);
  expect(facts(button(black, { ':hover': ['color'] }), button(red, { ':hover': [] }))).toEqual(['Go style color']);
});

test('toggled classes', () => {
  expect(toggledClasses('a  b', 'b c')).toEqual(['c', 'a']);
  expect(toggledClasses(null, '')).toEqual([]);
});
