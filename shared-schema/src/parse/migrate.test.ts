import { expect, test } from 'vitest';
import { matchesPattern } from '../pattern.ts';
import { substitute } from '../text/substitute.ts';
import { checkSpec } from './check-spec.ts';

const steps = [
  { action: 'fill', selector: '#template', text: 'Due {today:d MMMM}' },
  { action: 'expect_text', selector: '#out', pattern: 'Dear {id}, \\* *' },
];

test('a version 1 spec keeps its meaning: no settling, dialogs dismissed, and braces as text', () => {
  const { spec } = checkSpec({ ignore: ['{number} failed'], steps });
  expect(spec).toMatchObject({ version: 2, settle: false, strayDialogs: 'dismiss' });
  const [fill, check] = substitute(spec.steps, new Date());
  expect(fill.text).toBe('Due {today:d MMMM}');
  expect(matchesPattern('Dear {id}, * hi', check.pattern)).toBe(true);
  expect(matchesPattern('Dear 7, * hi', check.pattern)).toBe(false);
  expect(matchesPattern('3 failed', spec.ignore[0])).toBe(false);
});

test('a version 2 spec settles, fails on a stray dialog, and has placeholders', () => {
  const { spec } = checkSpec({ version: 2, steps });
  expect(spec).toMatchObject({ settle: true, strayDialogs: 'fail' });
  const [fill, check] = substitute(spec.steps, new Date(2026, 2, 14));
  expect(fill.text).toBe('Due 14 March');
  expect(matchesPattern('Dear 7, * hi', check.pattern)).toBe(true);
});
