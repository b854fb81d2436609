import { expect, test } from 'vitest';
import { editSnapshot } from './edit-snapshot.ts';

test.each([
  ['an empty page', '', ''],
  ['numbers stay exact', '- cell "120.50"\n- text: "42"', '- cell "120.50"\n- text: "42"\n'],
  ['a link loses its address', '- link "Home":\n  - /url: /?token=1f', '- link "Home"\n'],
  ['a row loses its name', '- row "a" [selected]:\n  - cell "a"', '- row [selected]:\n    - cell "a"\n'],
  ['a duration in a text', '- paragraph: 15 rows (0.02 s)', '- paragraph: /^15 rows \\(.+\\)$/\n'],
  ['a time in a name', '- heading "a/b at 12:06:01" [level=1]', '- heading /^a\\/b at .+$/ [level=1]\n'],
])('%s', (_name, snapshot, edited) => {
  expect(editSnapshot(snapshot)).toBe(edited);
});
