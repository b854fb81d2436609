import { expect, test } from 'vitest';
import { applyEdit } from './edits.ts';
import { toSpec } from './export.ts';
import { emptyRecording } from './model.ts';
import { addEntry } from './reduce.ts';
import { setTrafficChecks, warnOfFailedWrite } from './traffic-checks.ts';

const typing = { action: 'type', selector: '#name', text: 'kimi' } as const;
const write = { action: 'expect_request', method: 'POST', path: '/pay', fields: { name: 'kimi' } } as const;
const recording = setTrafficChecks(addEntry(emptyRecording('a', 0), { id: 1, step: typing }), 1, [write]);

test.each([
  ['/pay', { steps: { 1: { status: 500 } } }],
  ['/other', { known: [{ path: '/other', status: 500 }] }],
])('a failed write to %s is excused only once the person accepts it', (path, accepted) => {
  const request = { kind: 'request', method: 'POST', path, status: 500 } as const;
  const warned = warnOfFailedWrite(recording, 1, request);
  expect(toSpec(warned)).toEqual(toSpec(recording));
  const after = applyEdit(warned, { type: 'accept-failed-write', entry: 1, request });
  expect({ ...toSpec(after), steps: { ...toSpec(after).steps } }).toMatchObject(accepted);
  expect(after.entries[0]!.warnings.map(({ kind }) => kind)).not.toContain('failed-write');
});

test.each([
  [{ ...typing, text: 'lena' }, 'lena'],
  [{ ...typing, text: undefined, env: 'WITNESS_NAME' }, { env: 'WITNESS_NAME' }],
])('the sent value follows an edit of what is typed: %j', (step, name) => {
  const edited = applyEdit(recording, {
    type: 'change',
    at: { entry: 1 },
    step,
    also: [{ entry: 1, check: 'traffic 0' }],
  });
  expect(toSpec(edited).steps[1]).toMatchObject({ fields: { name } });
});
