import { formatSpec } from '@witness/shared-schema';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editAndMigrate } from '../spec/edit-spec.ts';
import { editsBetween, writtenSpec } from './spec-edits.ts';

it('turns any spec into any other, and keeps its comments', () => {
  const step = fc.oneof(
    fc.constantFrom('#a', '#b', '#c').map((selector) => ({ action: 'click', selector })),
    fc
      .constantFrom({ text: 'x' }, { pattern: 'x*' })
      .map((words) => ({ action: 'expect_text', selector: 'p', ...words })),
  );
  const view = fc.option(
    fc.constantFrom(['one'], ['two']).map((outline) => ({ action: 'expect_view', name: 'Home', outline })),
  );
  const spec = fc
    .tuple(fc.constantFrom(undefined, 'A', 'B'), fc.array(step, { maxLength: 5 }), view)
    .map(([title, steps, last]) =>
      formatSpec({ version: 2, title, steps: [{ action: 'goto' }, ...steps, ...(last ? [last] : [])] }),
    );
  const property = fc.property(spec, spec, (from, to) => {
    const commented = from.replace('"steps": [', '"steps": [ // Ours.');
    const edited = editAndMigrate(commented, editsBetween(commented, to));
    expect(writtenSpec(edited)).toEqual(writtenSpec(to));
    expect(edited).toContain('// Ours.');
  });
  fc.assert(property, { seed: 1 });
});
