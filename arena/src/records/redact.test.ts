import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { createRedactor } from './redact.ts';

const redact = createRedactor({ LLM_API_KEY: 'abcd1234', DB_PASSWORD: 'password', EDITOR: 'editor-2000' }, [
  '/app',
  '/srv/scratch',
]);

test('an app loses keys and local folders, and nothing that it needs', () => {
  expect(redact.code(`abcd1234 sk-${'a1'.repeat(12)} /srv/scratch/a.js`)).toBe('[key] [key] [path]/a.js');
  const app =
    '<input type="password" class="editor-2000 task-list-item-with-a-long-name"><script src="/app.js">/lib/a.js';
  expect(redact.code(app)).toBe(app);
});

test("output loses any path of this machine, but not an app's URLs", () => {
  expect(redact.words(`\u001b[31mat (${tmpdir()}/x/y.js:3) file://${tmpdir()}/z C:\\Users\\kim\\a.js`)).toBe(
    'at ([path]:3) file://[path] [path]',
  );
  expect(redact.words('GET http://app.localhost/tmp/a.js and /api/books')).toBe(
    'GET http://app.localhost/tmp/a.js and /api/books',
  );
});

test('a command line loses the keys in its arguments', () => {
  expect(redact.command('MY_TOKEN=abc agent --api-key "d e" --max-tokens 900 --model m')).toBe(
    'MY_TOKEN=[key] agent --api-key [key] --max-tokens 900 --model m',
  );
});
