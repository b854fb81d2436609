import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../runner/test/support/folder.ts';
import { promptFor } from '../agents/prompts.ts';
import { loadTasks } from '../tasks.ts';
import { auditRecords } from './audit.ts';
import { type Round, withChecksum } from './record.ts';
import { readRecords, storeRecord } from './store.ts';

const tasks = loadTasks('todo');
const [{ id, sha256, specSha256 }] = tasks;
const round = (verdict, before?: Round): Round => ({
  prompt: promptFor(tasks[0], 'reply', before),
  reply: '```html\n<p>\n```',
  app: { 'index.html': '<p>\n' },
  tokens: null,
  ms: 1,
  grade: { verdict, passed: 0, total: 1, failures: [], ms: 1 },
});
const failed = round('FAIL');
const record = withChecksum({
  version: 1,
  submitter: '../..',
  agent: { model: 'a/b', label: 'a/b', mode: 'single', host: 'localhost' },
  task: { id, sha256, specSha256 },
  verdict: 'FAIL',
  startedAt: new Date(0).toISOString(),
  witness: '0.1.0',
  rounds: [failed],
});
const audit = (...values) =>
  auditRecords(readRecords([tempFolder(Object.fromEntries(values.map((value, at) => [`${at}.json`, value])))]), tasks);

test('a record is stored inside the results, never over another, and a copy counts once', () => {
  const root = tempFolder();
  expect([storeRecord(root, record), storeRecord(root, record)].map((file) => relative(root, file))).toEqual([
    expect.stringMatching(/^unnamed.a-b-single-\w{6}.todo-1\.json$/),
    expect.stringMatching(/todo-2\.json$/),
  ]);
  expect(auditRecords(readRecords([root]), tasks)).toMatchObject([
    { status: 'sound' },
    { status: 'altered', problems: ['It is a copy of another record.'] },
  ]);
});

test('layout and the order of fields are no alteration', () => {
  expect(audit(JSON.stringify(Object.fromEntries(Object.entries(record).toReversed())))).toMatchObject([
    { status: 'sound' },
  ]);
});

test.each([
  [{ verdict: 'PASS' }, 'Its verdict, PASS, does not follow from its rounds.'],
  [{ verdict: 'ERROR' }, 'Its verdict, ERROR, does not follow from its rounds.'],
  [{ verdict: 'PASS', rounds: [failed, round('PASS', failed)] }, 'It has 2 rounds, and single allows 1.'],
  [{ rounds: [{ ...failed, prompt: `${failed.prompt} A hint.` }] }, "Round 1's prompt is not the arena's."],
  [{ rounds: [{ ...failed, app: { 'index.html': 'mended' } }] }, "Round 1's app is not the one in its reply."],
])('a new checksum does not hide change %#', (change, problem) => {
  expect(audit(withChecksum({ ...record, ...change } as never))).toMatchObject([
    { status: 'altered', problems: [problem] },
  ]);
});

test.each([
  ['FAIL', 'No answer.', [failed], 'sound'],
  ['FAIL', 'No browser.', [failed, round('ERROR', failed)], 'sound'],
  ['ERROR', 'Interrupted.', [failed], 'sound'],
  ['ERROR', 'No browser.', [round('ERROR')], 'sound'],
  ['ERROR', 'No answer.', [failed], 'altered'],
  ['ERROR', 'No browser.', [failed, round('ERROR', failed)], 'altered'],
  ['FAIL', 'Interrupted.', [failed], 'altered'],
  ['FAIL', undefined, [failed], 'altered'],
])('a selfcheck that ends early as %s with the error %s (case %#)', (verdict, error, rounds, status) => {
  const agent = { ...record.agent, mode: 'selfcheck' };
  expect(audit(withChecksum({ ...record, agent, verdict, error, rounds } as never))).toMatchObject([{ status }]);
});

test('a record of another spec is outdated, and one of a later format asks for an update', () => {
  expect(
    audit(withChecksum({ ...record, task: { id, sha256, specSha256: 'old' } }), { version: 2 }, { version: 1 }),
  ).toMatchObject([
    { status: 'outdated' },
    { status: 'unreadable', problems: [expect.stringContaining('version 2')] },
    { status: 'unreadable', problems: [expect.stringContaining('submitter')] },
  ]);
});
