import { expect, test } from 'vitest';
import { toSpec } from './export.ts';
import { emptyRecording } from './model.ts';
import { followHistory, personSteps } from './navigation.ts';
import { reduce } from './reduce.ts';
import { scrub, maskFor } from './scrub.ts';

const TOP = { source: '0/top', tab: 0, frame: [] };
const FRAME = { source: '1/pay', tab: 1, frame: ['#pay'] };
const click = (id: number) => ({ type: 'gesture', id, step: { action: 'click', selector: `#b${id}` } });
const text = (words: string) => ({ key: words, step: { action: 'expect_text', selector: 'p', text: words } });
const checks = (gesture: number, changedAt: number, ...words: string[]) => ({
  type: 'checks',
  gesture,
  changedAt,
  checks: words.map(text),
  warnings: [],
});
const fold = (...reports) =>
  reports.reduce((recording, [report, origin = TOP]) => reduce(recording, report, origin), emptyRecording('r', 0));
const lines = (recording) =>
  toSpec(recording)
    .steps.slice(0, -3)
    .map((step) => step.text ?? step.selector ?? step.action);

test("a later report replaces its own document's checks, and no other's", () => {
  const recording = fold([click(1)], [checks(1, 1, 'Saving')], [checks(1, 1, 'Paid'), FRAME], [checks(1, 2, 'Saved')]);
  expect(lines(recording)).toEqual(['#b1', 'Paid', 'Saved']);
  expect(toSpec(recording).steps[1]).toMatchObject({ tab: 1, frame: ['#pay'] });
});

test('gestures stand in the order in which they were made, and what changed after the next is not credited to the last', () => {
  expect(lines(fold([click(20)], [click(10), FRAME], [checks(10, 25, 'Late')]))).toEqual(['#b10', '#b20']);
});

test("a gesture's checks follow the answers to its dialogs", () => {
  const answer = { type: 'answer', id: 2, step: { action: 'answer_dialog' } };
  expect(lines(fold([click(1)], [answer], [checks(1, 3, 'Gone')]))).toEqual(['#b1', 'answer_dialog', 'Gone']);
});

test('a check that is switched off stays off when it is written again', () => {
  const recording = fold([click(1)], [checks(1, 1, 'A', 'B')]);
  recording.entries[0].checks[0].off = true;
  expect(lines(reduce(recording, checks(1, 2, 'A', 'B'), TOP))).toEqual(['#b1', 'B']);
});

test('no gesture has more than 12 checks, whatever its frames report', () => {
  const many = (from: string) => checks(1, 1, ...[...'abcdefghij'].map((letter) => from + letter));
  expect(lines(fold([click(1)], [many('top')], [many('pay'), FRAME]))).toHaveLength(13);
});

test('Back, Forward and a place from before the recording are told apart', () => {
  const arrival = (historyKey: string, how = 'traverse') => ({ url: `http://app/${historyKey}`, how, historyKey });
  const history = ['a', 'b', 'c'].reduce((so, key) => followHistory(so, arrival(key, 'push')), { keys: [], at: -1 });
  expect(personSteps(history, arrival('a'), 'http://app')).toEqual([{ action: 'back' }, { action: 'back' }]);
  expect(personSteps(followHistory(history, arrival('a')), arrival('b'), 'http://app')).toEqual([
    { action: 'forward' },
  ]);
  expect(personSteps(history, arrival('z'), 'http://app')).toEqual([{ action: 'goto', path: '/z' }]);
});

test('a secret becomes a wildcard in a text, and takes any other check with it', () => {
  const report = checks(1, 1, 'Hi S3*CRET&', 'Card 4242 4242');
  report.checks.push(
    { key: 'v', step: { action: 'expect_value', selector: 'input', value: 's3*cret&' } },
    { key: 'u', step: { action: 'expect_url', url: '/in?pw=s3\\*cret%26' } },
  );
  const { checks: kept } = scrub(report, maskFor(['s3*cret&', '42424242']));
  expect(kept.map(({ step }) => step.pattern ?? step.url)).toEqual(['Hi *', 'Card *', '/in?pw=*']);
  expect(JSON.stringify(kept)).not.toMatch(/cret|4242/i);
});
