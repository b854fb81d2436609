import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSpec } from '@witness/shared-schema';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { editAndMigrate, editSpec, type SpecEdit, stepIndexAt } from './edit-spec.ts';
import { openSpecFile } from './spec-file.ts';

const wait = (ms: number) => ({ action: 'wait' as const, ms });
const WRITTEN = `{
\t"title":"Mine", // why
\t"steps": [
\t\t{"action":"goto"}, // first
\t\t// about the click
\t\t{"action":"click",
\t\t "selector":"a"},
\t\t{"action":"reload"} // last
\t]
}
`;

test('keeps comments, indentation and the steps that it does not touch', () => {
  const edited = editSpec(WRITTEN, [
    { after: 0, insert: [wait(1)] },
    { after: 0, insert: [wait(2)] },
    { at: 1, fields: { selector: 'b', count: 2 } },
    { after: 2, insert: [wait(3)] },
    { settings: { settle: true } },
  ]);
  expect(edited).toBe(`{
\t"title":"Mine", // why
\t"settle": true,
\t"steps": [
\t\t{"action":"goto"}, // first
\t\t{ "action": "wait", "ms": 1 },
\t\t{ "action": "wait", "ms": 2 },
\t\t// about the click
\t\t{"action":"click",
\t\t "selector":"b",
\t\t "count": 2},
\t\t{"action":"reload"}, // last
\t\t{ "action": "wait", "ms": 3 }
\t]
}
`);
});

test('any edits give the steps that they describe, in any layout', () => {
  const layouts = [
    (steps: string[]) => `{"steps":[${steps.join(',')}]}`,
    (steps: string[]) => `{\r\n "steps": [\r\n${steps.map((step) => `  ${step}, // a, b\r\n`).join('')} ],\r\n}`,
    (steps: string[]) => `{ "steps": [\n${steps.map((step) => `  ${step} /* , */`).join('\n  ,\n')}\n] }`,
  ];
  const choices = fc.array(fc.constantFrom('keep', 'remove', 'replace', 'insert', 'set', 'unset'), { minLength: 1 });
  const property = fc.property(choices, fc.constantFrom(...layouts), (chosen, layOut) => {
    const plans = chosen.map((choice, at): [SpecEdit[], unknown[]] => {
      if (choice === 'remove') return [[{ remove: at }], []];
      if (choice === 'replace') return [[{ at, replace: [wait(100), wait(101)] }], [wait(100), wait(101)]];
      if (choice === 'insert') return [[{ after: at, insert: [wait(200)] }], [wait(at), wait(200)]];
      if (choice === 'set') return [[{ at, fields: { tab: 1 } }], [{ ...wait(at), tab: 1 }]];
      return choice === 'unset' ? [[{ at, fields: { ms: undefined } }], [{ action: 'wait' }]] : [[], [wait(at)]];
    });
    const text = layOut(chosen.map((_, at) => JSON.stringify(wait(at))));
    const edited = editSpec(text, [{ after: -1, insert: [wait(300)] }, ...plans.flatMap(([edits]) => edits)]);
    expect(parseSpec(edited, { included: true }).errors).toEqual([]);
    expect(parse(edited).steps).toEqual([wait(300), ...plans.flatMap(([, steps]) => steps)]);
    expect(edited.match(/\/[/*]/g)?.length).toBe(text.match(/\/[/*]/g)?.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('finds the written step at a place', () => {
  expect(stepIndexAt(WRITTEN, parseSpec(WRITTEN).placeOf(['steps', 2]))).toBe(2);
});

test('saves as UTF-8, and never over a change or with a fault', () => {
  const file = join(tempFolder({}), 'spec.json');
  writeFileSync(file, Buffer.from(`\ufeff${WRITTEN}`, 'utf16le'));
  const opened = openSpecFile(file, 'spec.json');
  expect(() => opened.save([{ at: 1, fields: { selector: undefined } }])).toThrow('left as it is');
  opened.save([{ remove: 2 }]);
  expect(readFileSync(file, 'utf8')).toBe(editSpec(WRITTEN, [{ remove: 2 }]));
  expect(() => opened.save([{ remove: 1 }])).toThrow('changed while Witness ran');
});

test('a version 1 spec becomes version 2 only when an edit needs that', () => {
  const text = '{ "steps": [{ "action": "expect_title", "text": "A" }] }';
  const edited = (pattern) => JSON.parse(editAndMigrate(text, [{ at: 0, fields: { text: undefined, pattern } }]));
  expect(edited('A *')).toEqual({ steps: [{ action: 'expect_title', pattern: 'A *' }] });
  expect(edited('A {id}')).toMatchObject({ version: 2, settle: false, steps: [{ pattern: 'A {id}' }] });
});

test('an outline goes into views with its step, and out with it', () => {
  const text = '{\n  "version": 2,\n  "steps": [\n    { "action": "goto" }\n  ]\n}\n';
  const outline = ['screen 1280x800', 'html @0,0 100x100'];
  const added = editSpec(text, [{ after: 0, insert: [{ action: 'expect_view', name: 'Home', outline }] }]);
  expect(JSON.parse(added)).toMatchObject({ steps: [{}, { name: 'Home' }], views: { Home: outline } });
  const renewed = editSpec(added, [{ at: 1, fields: { outline: ['screen 390x844', outline[1]] } }]);
  expect(renewed).toBe(added.replace('1280x800', '390x844'));
  expect(editSpec(renewed, [{ remove: 1 }])).toBe(text);
});
