import { expect, test } from 'vitest';
import { differencesBetween } from './differences.ts';
import { chooseMutants } from './mutants.ts';

let documents = 0;

/** One run's page: elements under a body, by their paths. */
function page(elements: Record<string, object>) {
  const paths = ['body', ...Object.keys(elements).map((name) => `body/${name}`)];
  const parentOf = (path: string) => paths.indexOf(path.replace(/\/?[^/]*$/, ''));
  const nodes = paths.map((path, id) => ({
    id,
    parent: id === 0 ? undefined : parentOf(path),
    tag: /(\w+)(:\d+)?$/.exec(path)![1],
    parts: paths.flatMap((other, child) => (parentOf(other) === id ? child : [])),
    box: { x: 0, y: 0, width: 100, height: 20 },
    attributes: {},
    styles: {},
    layout: {},
    pseudo: {},
    states: {},
    ...Object.values(elements)[id - 1],
  }));
  const snapshot = { document: ++documents, root: 0, nodes, url: 'http://app/', locale: 'en', takenAt: 0 };
  return { 0: { snapshot, paths } } as never;
}
const text = (words: string) => ({ parts: [words] });
const found = (clean: Parameters<typeof page>[0][], broken: Parameters<typeof page>[0]) =>
  differencesBetween(clean.map(page), page(broken)).map(({ path, fact }) => `${path} ${fact}`);

test('what varies between clean runs is never a difference', () => {
  const run = (luck: string, status: string) => ({ b: text(luck), p: text(status) });
  expect(found([run('3', 'Saved'), run('5', 'Saved')], run('6', 'Idle'))).toEqual(['body/p text']);
});

test('a list that grows from run to run says nothing by its length', () => {
  const list = (length: number) =>
    Object.fromEntries(Array.from({ length }, (_, at) => [at ? `li:${at}` : 'li', text('x')]));
  expect(found([list(1), list(2)], list(5))).toEqual([]);
  expect(found([list(2), list(2)], list(3))).toEqual(['body/li:2 extra']);
});

test('only the outermost of what is missing is named, and nothing that was not read', () => {
  const shown = { div: {}, 'div/p': text('Hi'), ul: {}, 'ul/li': text('One') };
  expect(found([shown], { ul: { isUnread: true } })).toEqual(['body/div missing']);
});

test('hover looks and changes too slight to see are left out', () => {
  const look = (color: string, size: string, more = {}) => ({
    a: { ...text('Home'), styles: { color, 'font-size': size }, ...more },
  });
  const clean = [look('rgb(10, 10, 10)', '13px')];
  expect(found(clean, look('rgb(12, 10, 10)', '13.333px'))).toEqual([]);
  expect(found(clean, look('rgba(10, 10, 10, 0.5)', '16px'))).toEqual(['body/a style color', 'body/a style font-size']);
  expect(found(clean, look('rgb(200, 0, 0)', '13px', { interactiveStyles: { 'a:hover': ['color'] } }))).toEqual([]);
});

test('the budget is shared among the kinds, by the seed alone, within the limit on replays', () => {
  const some = (kind: 'rule' | 'listener' | 'text', count: number) =>
    Array.from({ length: count }, (_, from) => ({ kind, id: `${kind} ${from}`, from }));
  const all = [...some('rule', 50), ...some('listener', 20), ...some('text', 1)];
  const ids = (choices: typeof all, seed: number) =>
    chooseMutants(choices, 8, seed, 2)
      .map(({ id }) => id)
      .sort();
  expect(ids(all, 1).map((id) => id.replace(/ \d+$/, ''))).toEqual([
    'listener',
    'listener',
    ...Array(5).fill('rule'),
    'text',
  ]);
  expect(ids(all.toReversed(), 1)).toEqual(ids(all, 1));
  expect(ids(all, 2)).not.toEqual(ids(all, 1));
});
