import { expect, test } from 'vitest';
import { tempFolder } from '../../runner/test/support/folder.ts';
import { ORIGIN } from '../src/grading/app-server.ts';
import { gradeApp } from '../src/grading/grade.ts';
import { loadTasks } from '../src/tasks.ts';

const spec = (title: string, colorScheme: string, timeout?: number) => ({
  title,
  colorScheme,
  base: ORIGIN,
  steps: [{ action: 'goto' }, { action: 'expect_text', selector: 'p', text: colorScheme, timeout }],
});
const taskWith = (title: string) =>
  loadTasks(
    'one',
    tempFolder({
      'rules.md': '',
      'one/prompt.md': '# One',
      'one/spec.json': spec('Dark', 'dark'),
      'one/spec-light.json': spec(title, 'light', 1),
    }),
  )[0];

test("a task's further spec counts in its grade and in its hash", async () => {
  expect(await gradeApp(taskWith('Light'), { 'index.html': '<p>dark</p>' })).toMatchObject({
    verdict: 'FAIL',
    passed: 3,
    total: 4,
    failures: [{ step: 4, wording: expect.stringMatching(/^Light: /) }],
  });
  expect(taskWith('Light').specSha256).not.toBe(taskWith('Bright').specSha256);
});
