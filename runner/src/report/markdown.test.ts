import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runResult, specResult } from '../../test/support/results.ts';
import { formatMarkdown } from './markdown.ts';

const format = (run: ReturnType<typeof runResult>, link?: string) => formatMarkdown(run, { link, mostBytes: 65_000 });

/** What is left to interpret once fenced blocks and code spans are taken out, by CommonMark's rules. */
const outsideCode = (markdown: string): string =>
  markdown
    .replace(/\r\n?/g, '\n')
    .replace(/^(`{3,})[^`\n]*\n[^]*?^ {0,3}\1`* *$/gm, 'BLOCK')
    .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, 'SPAN');

it('gives the verdict and the link, then failures before warnings', () => {
  const run = runResult([
    specResult('quiet.json'),
    specResult('drift.json', { warnings: [{ message: 'Drift at step 2.' }] }),
    specResult('cart.json', { detail: 'Expected "3".', browser: 'firefox' }),
  ]);
  expect(format(run, 'http://localhost/a (1)/report.html').split('\n\n')).toEqual([
    '### ❌ Witness: FAIL',
    '2 of 3 specs passed in 2.0 s · commit `a1b2c3d` · [Open the report](http://localhost/a%20%281%29/report.html)',
    '❌ **FAIL** `cart.json` in firefox (1/2)',
    '```text\ncart.json:4  expect_text h1\n  Expected "3".\n```',
    '✅ **PASS** `drift.json` in chromium (2/2)',
    '```text\nwarning Drift at step 2.\n```\n',
  ]);
});

it('keeps whatever a page or a file name says inside code', () => {
  const pieces = [
    '`',
    '```',
    '`'.repeat(90),
    '\n',
    '\r',
    '\n\n',
    ' ',
    '\\',
    '@team',
    '#1',
    '<img>',
    '-->',
    '[a](b)',
    '~~~',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 }).map((parts) => parts.join(''));
  const withText = (name: string, detail: string) =>
    outsideCode(format(runResult([specResult(name, { detail, warnings: [{ message: detail }] })], { error: detail })));
  const plain = withText('a.json', 'Plain.');
  fc.assert(
    fc.property(text, text, (name, detail) => void expect(withText(name, detail)).toBe(plain)),
    { seed: 8, numRuns: 500 },
  );
});
