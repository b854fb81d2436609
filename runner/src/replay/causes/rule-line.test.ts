import { expect, test } from 'vitest';
import { lineInFile } from './rule-line.ts';

const CSS = `/* .a { } */ .b .a { }
.a { }
a[href=x]:before,
ul>li{ }
@media print { .a{} }
.card { color: red;
  .title { } }`;

test.for([
  ['.a', 0, 2],
  ['.a', 1, 5],
  ['a[href="x"]::before, ul > li', 0, 3],
  ['& .title', 0, 7],
  ['.gone', 0, undefined],
] as const)('%s, after %i twins, is on line %s', ([selectorText, twinsBefore, line]) =>
  expect(lineInFile(CSS, { selectorText, twinsBefore })).toBe(line),
);
