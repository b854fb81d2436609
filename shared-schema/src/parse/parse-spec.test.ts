import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ACTION_NAMES, definitionOf } from '../actions/table.ts';
import { formatSpec } from '../format-spec.ts';
import type { SpecInput, StepInput } from '../index.ts';
import { variablesIn } from '../text/substitute.ts';
import { LIMITS } from './limits.ts';
import { formatNotice, parseSpec } from './parse-spec.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const CLEAN = `{
  "base": "http://localhost:3000",
  "steps": [
    { "action": "goto", "path": "/" },
    { "action": "expect_text", "selector": "h1", "text": "Grüße\u00a0// 世界" }
  ]
}`;
const errorsOf = (text: string) => parseSpec(text, { file: 's.json' }).errors.map(formatNotice);

describe('a spec as people save it', () => {
  it('gets its defaults', () => {
    expect(parseSpec(CLEAN).spec).toMatchObject({
      version: 2,
      viewport: { width: 1280, height: 800 },
      steps: [{ path: '/' }, { text: 'Grüße\u00a0// 世界', exact: false }],
    });
  });

  it.each([
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR alone', CLEAN.replaceAll('\n', '\r')],
    ['comments', CLEAN.replace('{', '{ // it\'s a "test').replace('"steps"', '/* all */ "steps"')],
    ['trailing commas', CLEAN.replace('" }\n  ]', '", },\n  ],')],
    ['indents copied from a web page', CLEAN.replaceAll('  ', '\u00a0\u00a0')],
  ])('reads the same with %s', (_name, text) => {
    const parsed = parseSpec(text);
    expect(parsed.errors).toEqual([]);
    expect(parsed.spec).toEqual(parseSpec(CLEAN).spec);
    expect(parsed.placeOf(['steps', 1])).toEqual({ file: 'spec', line: 5, column: 5 });
  });
});

describe('broken JSON', () => {
  it.each([
    ['', 's.json:1:1  The file is empty.'],
    ['// only this', 's.json:1:13  The file ends in the middle'],
    ['{ "steps": [', 's.json:1:13  The file ends in the middle'],
    ["{ 'steps': [] }", 's.json:1:3  JSON takes double quotes'],
    ['{ “steps”: [] }', 's.json:1:3  These are curly quotes'],
    ['{ steps: [] }', 's.json:1:3  "steps" is not JSON'],
    ['{ "settle": True }', 's.json:1:13  Write true in lower case'],
    ['{ "serve": "app\\dist" }', 's.json:1:12  A backslash in this text must be written twice'],
    ['{ "title": "open\n}', 's.json:1:12  This text has no closing quote'],
    ['```json\n{}\n```', 's.json:1:1  This is a Markdown fence'],
    ['{\n<<<<<<< HEAD\n}', 's.json:2:1  This is a merge conflict marker'],
    ['{}\n{}', 's.json:2:1  The spec has ended'],
    ['{ "base": "a",\n  "base": "b" }', 's.json:2:3  "base" is given twice'],
    ['[]', 's.json:1:1  A spec must be an object'],
  ])('%j gets one message', (text, message) => {
    expect(errorsOf(text)).toEqual([expect.stringContaining(message)]);
  });

  it('lists every missing comma', () => {
    expect(errorsOf('{ "title": "a"\n"steps": [{}\n{}] }')).toEqual([
      's.json:2:1  A comma is missing before this.',
      's.json:3:1  A comma is missing before this.',
    ]);
  });
});

it('lists all problems at once, in the order of the file, each at its field', () => {
  const text = `{
  "steps": [
    { "action": "expect_txt" },
    { "action": "click", "selecter": "a", "count": "2" },
    { "action": "expect_style_changed", "selector": "a", "prop": "color", "var": "bg" }
  ],
  "browser": "firefx"
}`;
  expect(errorsOf(text)).toEqual([
    's.json:3:7  Step 1: There is no action "expect_txt". Did you mean "expect_text"?',
    's.json:4:26  Step 2: click has no field "selecter". Did you mean "selector"?',
    's.json:4:43  Step 2: "count" must be a number, not the text "2".',
    's.json:5:75  Step 3: No earlier step captures "bg". Add a capture_style step before this one.',
    's.json:7:3  "browser" must be "chromium" or "firefox" or "webkit", not the text "firefx". Did you mean "firefox"?',
  ]);
});

describe('limits', () => {
  const withSteps = (count: number, step = '{"action":"reload"}') => `{"steps":[${Array(count).fill(step).join()}]}`;

  it('takes as many steps as the limit, and no more', () => {
    expect(parseSpec(withSteps(LIMITS.steps)).spec?.steps).toHaveLength(LIMITS.steps);
    expect(errorsOf(withSteps(LIMITS.steps + 1))).toEqual([expect.stringContaining('the limit is 10000')]);
  });

  it('refuses nesting that would overflow the stack', () => {
    expect(errorsOf('['.repeat(1_000_000))).toEqual(['s.json:1:33  This is nested more than 32 levels deep.']);
  });

  it('refuses a huge file and a flood of values', () => {
    expect(errorsOf(' '.repeat(LIMITS.bytes + 1))).toEqual([expect.stringContaining('larger than 32 MiB')]);
    expect(errorsOf(withSteps(LIMITS.values, '0'))).toEqual([expect.stringContaining('more than 1000000 values')]);
  });

  it('counts the problems that it does not list', () => {
    const errors = errorsOf(withSteps(150, '{"action":"clik"}'));
    expect(errors).toHaveLength(LIMITS.listedProblems + 1);
    expect(errors.at(-1)).toBe('There are 50 more like these.');
  });
});

describe('for any input', () => {
  const anyText = fc.string({ unit: 'binary', minLength: 1 });
  const examples = ACTION_NAMES.filter(
    (action) => !['expect_style_changed', 'expect_view', 'switch_role'].includes(action),
  )
    .map((action) => ({ action, ...definitionOf(action).example }) as StepInput)
    .filter((step) => variablesIn(step).length === 0);
  const steps = fc.oneof(
    fc.constantFrom(...examples),
    fc.record({ action: fc.constant('fill' as const), selector: anyText, text: anyText, comment: anyText }),
  );
  const specs: fc.Arbitrary<SpecInput> = fc.record({
    version: fc.constant(2),
    title: anyText,
    steps: fc.array(steps, { minLength: 1 }),
  });

  it('what is formatted parses back, a step a line', () => {
    const roundTrip = fc.property(specs, (spec) => {
      const parsed = parseSpec(formatSpec(spec));
      expect(parsed.spec).toMatchObject(spec);
      expect(spec.steps.map((_step, index) => parsed.placeOf(['steps', index]).line)).toEqual(
        spec.steps.map((_step, index) => index + 5),
      );
    });
    fc.assert(roundTrip, SEEDED);
  });

  it('a damaged spec gives a spec or placed errors, and never throws', () => {
    const damaged = fc.property(specs, fc.nat(), fc.nat(5), fc.string({ maxLength: 3 }), (spec, at, cut, added) => {
      const text = formatSpec(spec);
      const index = at % text.length;
      const parsed = parseSpec(text.slice(0, index) + added + text.slice(index + cut));
      expect(parsed.errors.length === 0).toBe(parsed.spec !== undefined);
      for (const { place } of parsed.errors) expect(place?.line).toBeLessThanOrEqual(text.split('\n').length);
    });
    fc.assert(damaged, SEEDED);
  });

  it('any value in any field gives a spec or a whole sentence', () => {
    const fields = ACTION_NAMES.flatMap((action) =>
      Object.keys(definitionOf(action).fields).map((field) => ({ action, field })),
    );
    const wrongValue = fc.property(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 3 }), (where, value) => {
      const step = { action: where.action, ...definitionOf(where.action).example, [where.field]: value };
      const { spec, errors } = parseSpec(JSON.stringify({ steps: [step] }));
      expect(errors.length === 0).toBe(spec !== undefined);
      for (const { message } of errors) expect(message).toMatch(/^Step 1: (?!.*(Invalid|undefined)).*[.?]$/s);
    });
    fc.assert(wrongValue, { ...SEEDED, numRuns: 1000 });
  });
});
