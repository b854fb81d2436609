import { expect, test } from 'vitest';
import { groupFailures } from './failure-groups.ts';
import type { SpecResult } from './result.ts';

const CLICK = { action: 'click', kind: 'gesture', status: 'passed' };
const missing = (selector: string) => ({ detail: `Nothing matches ${selector}.` });
const reads = (found: string) => ({ action: 'expect_text', expected: 'Dashboard', found, detail: 'Differs.' });
const refused = (port: number) => {
  const url = `http://localhost:${port}/orders`;
  return [
    { kind: 'console', message: 'Failed to load resource', url },
    { kind: 'network', message: `POST ${url} was answered with 500`, url },
  ];
};

function specOf(name: string, ...given: object[]) {
  const steps = given.map((step, index) => ({
    number: index + 1,
    action: 'expect_visible',
    kind: 'check',
    status: 'failed',
    detail: '',
    ...step,
  }));
  const failed = steps
    .filter(({ status }) => status === 'failed')
    .map(({ number, detail }) => ({ step: number, detail }));
  return { name, steps, failed } as SpecResult;
}

test('failures that one change explains are one group, and the widest group comes first', () => {
  const groups = groupFailures([
    specOf(
      'a',
      CLICK,
      reads('Home'),
      CLICK,
      missing('#dialog'),
      { action: 'expect_view' },
      { ...CLICK, ...missing('#ok'), status: 'failed' },
    ),
    specOf('b', { ...CLICK, events: refused(1) }, missing('#toast'), CLICK, reads('Start'), {
      action: 'expect_console_errors',
    }),
    specOf('c', { ...CLICK, events: refused(2) }, { action: 'expect_network_errors' }),
  ]);
  expect(
    groups.map(({ cause, failures }) => [cause, failures.map(({ spec, failure }) => spec.name + failure.step).join()]),
  ).toEqual([
    ['POST /orders was answered with 500', 'b2,b5,c2'],
    ['"Dashboard" is now "Home"', 'a2'],
    ['Nothing matches #dialog.', 'a4,a5,a6'],
    ['"Dashboard" is now "Start"', 'b4'],
  ]);
});
