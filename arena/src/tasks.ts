// Loads the tasks in arena/tasks: their prompts, specs, APIs, reference apps and broken apps.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { type App, ENTRY } from './static-app.ts';
import { sha256 } from './records/record.ts';

const TASKS_FOLDER = fileURLToPath(new URL('../tasks', import.meta.url));

/** One answer of a task's API. The first route whose path and query fit a request answers it. */
const routeSchema = z.strictObject({
  path: z.string(),
  query: z.record(z.string(), z.string()).default({}),
  status: z.int().default(200),
  /** The answer waits for the next request to the API, so that one overtakes it however slow the machine is. */
  held: z.boolean().default(false),
  /** In ms, after any hold. */
  delay: z.number().default(0),
  body: z.json(),
});

/** One edit that breaks the reference, and words that the spec's first failure must then have. */
const breakageSchema = z.strictObject({
  bug: z.string(),
  kind: z.enum(['css', 'script']),
  find: z.string(),
  replace: z.string(),
  failure: z.string(),
});

export type Route = z.infer<typeof routeSchema>;
export type BrokenApp = z.infer<typeof breakageSchema> & { app: App };

export interface Task {
  id: string;
  title: string;
  folder: string;
  /** With the rules that all tasks share. */
  prompt: string;
  api: Route[];
  /** `spec.json`, then each `spec-NAME.json`, for what needs other settings of the browser. */
  specs: string[];
  /** Of the prompt and the API. */
  sha256: string;
  specSha256: string;
}

/** A checkout on Windows must give the same hashes. */
const read = (...path: string[]): string => readFileSync(join(...path), 'utf8').replaceAll('\r\n', '\n');

function loadTask(id: string, root: string): Task {
  const folder = join(root, id);
  const prompt = `${read(folder, 'prompt.md')}\n${read(root, 'rules.md')}`;
  const api = existsSync(join(folder, 'api.json')) ? read(folder, 'api.json') : '[]';
  const further = readdirSync(folder).filter((name) => /^spec-.+\.json$/.test(name));
  const specs = ['spec.json', ...further.toSorted()];
  return {
    id,
    title: /^# (.+)/.exec(prompt)?.[1] ?? id,
    folder,
    prompt,
    api: z.array(routeSchema).parse(JSON.parse(api)),
    specs,
    sha256: sha256(`${prompt}\0${api}`),
    specSha256: sha256(specs.map((name) => read(folder, name)).join('\0')),
  };
}

/** `choice` is `all`, or names by commas. */
export function loadTasks(choice = 'all', root = TASKS_FOLDER): Task[] {
  const known = readdirSync(root)
    .filter((name) => existsSync(join(root, name, 'prompt.md')))
    .toSorted();
  const ids = choice.split(',').flatMap((id) => (id.trim() === 'all' ? known : id.trim()));
  return [...new Set(ids)].map((id) => {
    if (known.includes(id)) return loadTask(id, root);
    throw new Error(`There is no task ${JSON.stringify(id)}. Give --task all, or choose from ${known.join(', ')}.`);
  });
}

export const referenceOf = ({ folder }: Task, name: 'reference' | 'alternative' = 'reference'): App => ({
  [ENTRY]: read(folder, `${name}.html`),
});

export function brokenAppsOf(task: Task): BrokenApp[] {
  const breakages = z.array(breakageSchema).parse(JSON.parse(read(task.folder, 'broken.json')));
  return breakages.map((breakage) => {
    const parts = read(task.folder, 'reference.html').split(breakage.find);
    if (parts.length === 2) return { ...breakage, app: { [ENTRY]: parts.join(breakage.replace) } };
    throw new Error(
      `${task.id}/broken.json: "find" of "${breakage.bug}" must stand once in reference.html, not ${parts.length - 1} times.`,
    );
  });
}
