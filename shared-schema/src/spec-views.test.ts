import { expect, it } from 'vitest';
import { formatOutline, maskOutline, newPartsOf, parseOutline } from './evidence/views/index.ts';
import { formatSpec } from './format-spec.ts';
import { parseSpec } from './parse/parse-spec.ts';

const OUTLINE = [
  'screen 1280x800',
  'html @0,0 100x100',
  ' nav role=navigation @0,0 100x6.5 | .bar > [data-x="a; b"] { background: #112233; display: flex }',
  "  a#home.brand role=link 'Kim's {page}' optional @-1,1.5 10x4 | ? { border: #cccccc }",
  ' div.pane hidden | .pane { display: none }',
];

it('an outline reads and writes as the same text', () => {
  expect(formatOutline(parseOutline(OUTLINE))).toEqual(OUTLINE);
});

it('a later view keeps only what is new, with its neighbours', () => {
  const later = [...OUTLINE, " h1 'Team' @0,8 100x5"];
  expect(newPartsOf(OUTLINE, [later])).toBeUndefined();
  const { name, outline } = newPartsOf(later, [OUTLINE])!;
  expect([name, outline.length, outline[2]]).toEqual(['Team', 5, expect.stringContaining('navigation abridged')]);
});

it('masking takes a secret out of words, names and rules, and leaves the boxes', () => {
  const masked = maskOutline(OUTLINE, (text) => text.replace(/Kim|home|pane|100/, '*'));
  expect(masked.join()).not.toMatch(/Kim|home|pane/);
  expect(masked[1]).toBe(OUTLINE[1]);
});

it('a spec keeps outlines below its steps under names of their own, and drops those that no step names', () => {
  const other = OUTLINE.slice(0, 2);
  const steps = [
    { action: 'expect_view', name: 'Home' },
    { action: 'expect_view', name: 'Home', outline: other },
  ] as const;
  const text = formatSpec({ version: 2, views: { Home: OUTLINE, Old: other }, steps: [...steps] });
  expect(JSON.parse(text).views).toEqual({ Home: OUTLINE, 'Home 2': other });
  expect(text).toMatch(/\n {2}\],\n {2}"views": \{\n {4}"Home": \[\n {6}"screen 1280x800",\n/);
  expect(parseSpec(text).spec?.steps).toMatchObject([{ outline: OUTLINE }, { name: 'Home 2', outline: other }]);
});

it.each([
  ['"name": "Home"', '"name": "Hom"', 4, /no outline "Hom"\. Did you mean "Home"/],
  ['"name": "Home"', '"name": "constructor"', 4, /no outline/],
  ['screen 1280x800', 'screen', 8, /size of the screen/],
  ['div.pane hidden', 'div.pane gone', 12, /is not an element/],
  ['display: flex', 'colour: red', 10, /a look that Witness does not know/],
])('%s as %s is an error on its line', (find, replace, line, message) => {
  const text = formatSpec({ version: 2, steps: [{ action: 'expect_view', name: 'Home', outline: OUTLINE }] });
  expect(parseSpec(text.replace(find, replace)).errors).toMatchObject([
    { place: { line }, message: expect.stringMatching(message) },
  ]);
});
