import { expect, test } from 'vitest';
import { lineInComponent, positionInFile } from './rule-line.ts';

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
  expect(positionInFile(CSS, { selectorText, twinsBefore })?.line).toBe(line),
);

const COMPONENT = '<p class="a"></p>\n<style scoped>\n.a { }\n.b { }\n</style>';

test.for([
  ['.a[data-v-7a7a37b1]', '.a[data-v-7a7a37b1] { }', 3],
  ['.b.svelte-1n46o8q', '.b.svelte-1n46o8q { }', 4],
  ['.flex', '.flex { }', undefined],
  ['.a', '.a { } .a { }', undefined],
] as const)('%s, of the sheet %s, is on line %s of its component', ([selectorText, inline, line]) =>
  expect(lineInComponent(COMPONENT, { selectorText, twinsBefore: 0, inline })).toBe(line),
);
