import { expect, test } from 'vitest';
import { applyEdit } from './edits.ts';
import { toSpec } from './export.ts';
import { importSpec } from './import.ts';

test('a gesture that is marked optional is no longer expected by the step before it', () => {
  const close = { action: 'click', selector: '#close' } as const;
  const heading = { action: 'expect_text', selector: 'h1', text: 'Shop' };
  const steps = [{ action: 'goto', path: '/' }, heading, { action: 'expect_visible', selector: '#close' }, close];
  const recording = importSpec(JSON.stringify({ version: 2, base: 'http://app', steps }), 'a.json', 'id', 0);
  const step = { ...close, optional: true };
  const edited = applyEdit(recording, { type: 'change', at: { entry: recording.entries[1]!.id }, step });
  expect(toSpec(edited).steps).toEqual([steps[0], heading, step]);
});
