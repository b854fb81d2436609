import { expect, test } from 'vitest';
import { faultInWords } from './is-fault.ts';

test.each([
  ['Total: 12', 'Total: NaN', /broken/],
  ['Hello Kim', 'Hello [object Object]', /broken/],
  ['Hello Kim', 'Hello {{name}}', /broken/],
  ['Saved', 'Something went wrong', /error/],
  ['/thanks', '/error', /error/],
  ['Total: $12', 'Total: $', /gone/],
  ['Total: 12', 'Sum: 15', /^$/],
  ['Invalid email', 'Invalid address', /^$/],
])('"%s" to "%s"', (old, found, fault) => expect(faultInWords(old, found) ?? '').toMatch(fault));
