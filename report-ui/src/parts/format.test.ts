import { expect, it } from 'vitest';
import { duration, hrefOf, percent, runCommand } from './format.ts';

it('rounds a duration before it picks the unit', () => {
  expect([0.2, 999.6, 1840, 59_960, 73_000].map(duration)).toEqual([
    '0 ms',
    '1.0 s',
    '1.8 s',
    '1 min 0 s',
    '1 min 13 s',
  ]);
});

it('keeps 100% for a perfect score', () => {
  expect([0, 0.29, 0.999, 1].map(percent)).toEqual(['0%', '29%', '99%', '100%']);
});

it('quotes a file name for the shell only where it must', () => {
  expect(runCommand('specs/a-b.json')).toBe('npx --no -- witness run --spec specs/a-b.json');
  expect(runCommand("kim's $HOME.json")).toBe(String.raw`npx --no -- witness run --spec 'kim'\''s $HOME.json'`);
});

it('keeps a path a path', () => {
  expect(['../a b/#1?.png', 'https://a/b', '//a/b'].map(hrefOf)).toEqual([
    '../a%20b/%231%3F.png',
    'https%3A//a/b',
    '/a/b',
  ]);
});
