import { expect, test } from 'vitest';
import { PendingChecks } from './pending-checks.ts';

const look = (color) => ({ step: { action: 'expect_style', selector: 'p', styles: { color } } });
const words = { step: { action: 'expect_text', selector: 'p', text: 'A name is needed' } };

test('a reading of a page that still moves keeps a look that was read before, and adds none', () => {
  const pending = new PendingChecks(() => {});
  pending.write(1, [look('red')], [], { at: 0, byTimer: false, elapsed: 0, after: undefined });
  expect(pending.steadyAmong(1, [words, look('red'), look('pink')])).toEqual([words, look('red')]);
  expect(pending.steadyAmong(2, [words, look('red')])).toEqual([words]);
});
