import { expect, test } from 'vitest';
import { type FindingIdentity, isSameFinding } from './audits.ts';

const ROW: FindingIdentity = { audit: 'cut-off', element: 'td.subject a', text: 'Order {number}' };
const ALERT: FindingIdentity = { audit: 'error-alert', element: 'div.toast', text: 'Enter a name' };

test.for<[string, FindingIdentity, Partial<FindingIdentity>, boolean]>([
  ['other data', ROW, { text: 'Gift cards' }, true],
  ['a renamed class', ROW, { element: 'td.title a', text: 'Order 12' }, true],
  ['another element with other words', ROW, { element: 'h2', text: 'Total' }, false],
  ['another audit', ROW, { audit: 'unreadable' }, false],
  ['another error in the same toast', ALERT, { text: 'Saving failed' }, false],
  ['another page', { audit: 'no-scroll', path: '/terms' }, { path: '/terms/old' }, false],
])('%s', ([, known, change, isSame]) => {
  expect(isSameFinding(known, { ...known, ...change })).toBe(isSame);
});
