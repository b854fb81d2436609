import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSpec } from 'witness-verify';
import { ORIGIN } from './grading/app-server.ts';
import { brokenAppsOf, loadTasks } from './tasks.ts';

const tasks = loadTasks().flatMap((task) =>
  task.specs.map((name) => ({ ...task, name, specText: readFileSync(join(task.folder, name), 'utf8') })),
);

test.each(tasks)('$id has a valid $name, and four broken apps with a CSS bug among them', (task) => {
  expect(parseSpec(task.specText)).toMatchObject({ spec: { base: ORIGIN }, errors: [], warnings: [] });
  const kinds = brokenAppsOf(task).map(({ kind }) => kind);
  expect(kinds.length).toBeGreaterThanOrEqual(4);
  expect(kinds).toContain('css');
});

test.each(tasks)("$id's $name relies on no test id or colour that its prompt lacks", ({ specText, prompt }) => {
  const ids = [...specText.matchAll(/data-testid=\\"([\w-]+)/g)].map(([, id]) => `\`[${id}]\``);
  const hooks = [...ids, ...(specText.match(/#[\da-f]{6}/g) ?? [])];
  expect(ids.length).toBeGreaterThan(0);
  expect(hooks.filter((hook) => !prompt.includes(hook))).toEqual([]);
});
