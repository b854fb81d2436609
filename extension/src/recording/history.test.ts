import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Edit } from './edits.ts';
import { toSpec } from './export.ts';
import { type Edited, nextRedo, nextUndo, redone, undone, withEdit } from './history.ts';
import { importSpec } from './import.ts';
import { specStepsOf } from './numbering.ts';
import { reduce } from './reduce.ts';

const click = (selector: string) => ({ action: 'click', selector }) as const;
const reads = (text: string) => ({ action: 'expect_text', selector: '#out', text }) as const;
const steps = [{ action: 'goto', path: '/' }, click('#a'), reads('a'), click('#b'), reads('b'), click('#c')];
const start: Edited = {
  recording: importSpec(JSON.stringify({ title: 'Old', base: 'http://localhost', steps }), 'a.json', 'id', 1),
  history: [],
};
const origin = { source: '0/a', tab: 0, frame: [] };
/** As the worker has it after a round through storage. */
const stored = (edited: Edited): Edited => JSON.parse(JSON.stringify(edited));
const reported = (edited: Edited, ...reports: object[]): Edited => ({
  ...edited,
  recording: reports.reduce((recording, report) => reduce(recording, report, origin), edited.recording),
});
const selectors = ({ recording }: Edited) => recording.entries.slice(1).map(({ step }) => step.selector);

it('takes back the name alone, and keeps the gesture, check and error that came since', () => {
  const known = { kind: 'console', message: 'Boom' };
  const later = reported(
    withEdit(start, { type: 'rename', name: 'New' }, 100),
    { type: 'checks', gesture: 6, changedAt: 0, checks: [{ key: 'late', step: reads('c') }], warnings: [] },
    { type: 'gesture', id: 200, step: click('#d') },
    { type: 'known-error', known },
  );
  expect(nextUndo(later, false)?.what).toBe('renaming the spec');
  expect(toSpec(undone(stored(later), false).recording)).toEqual({
    ...toSpec(later.recording),
    title: 'Old',
    known: [known],
  });
});

it('takes back gestures and edits in turn while recording, and brings them back', () => {
  const edited = reported(withEdit(start, { type: 'remove', at: { entry: 6 } }, 100), {
    type: 'gesture',
    id: 200,
    step: click('#d'),
  });
  expect(selectors(undone(edited, false))).toEqual(['#a', '#b', '#c', '#d']);
  const once = undone(edited, true);
  expect([selectors(once), nextUndo(once, true)?.what]).toEqual([['#a', '#b'], 'deleting step 6']);
  const twice = undone(once, true);
  expect(selectors(twice)).toEqual(['#a', '#b', '#c']);
  expect(selectors(redone(redone(twice)))).toEqual(['#a', '#b', '#d']);
  expect(nextRedo(withEdit(twice, { type: 'rename', name: 'New' }, 300))).toBeUndefined();
});

it('undoes and redoes any run of edits, and numbers the steps as the spec has them', () => {
  const entry = fc.constantFrom(2, 4, 6);
  const at = fc.constantFrom({ entry: 2, check: 'imported 2' }, { entry: 4, check: 'imported 4' });
  const edit = fc.oneof(
    entry.map((id) => ({ type: 'remove', at: { entry: id } })),
    at.map((where) => ({ type: 'remove', at: where })),
    fc.tuple(entry, fc.constantFrom(-1, 1)).map(([id, by]) => ({ type: 'move', entry: id, by })),
    fc.tuple(at, fc.boolean()).map(([where, on]) => ({ type: 'switch', at: where, on })),
    fc.boolean().map((on) => ({ type: 'switch-closing', action: 'audit', on })),
    fc.tuple(at, fc.constantFrom('x', 'y')).map(([where, text]) => ({ type: 'change', at: where, step: reads(text) })),
  );
  const property = fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
    const end = stored((edits as Edit[]).reduce(withEdit, start));
    expect(specStepsOf(end.recording).map(({ step }) => step)).toEqual(toSpec(end.recording).steps);
    const back = edits.reduce((edited) => undone(edited, false), end);
    expect(toSpec(back.recording)).toEqual(toSpec(start.recording));
    expect(toSpec(edits.reduce(redone, back).recording)).toEqual(toSpec(end.recording));
  });
  fc.assert(property, { seed: 1 });
});
