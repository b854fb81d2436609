// Replays steps on inline HTML, and checks the outcome.
import { join } from 'node:path';
import { checkSpec, type SpecResult } from '@witness/shared-schema';
import { afterAll, expect } from 'vitest';
import { createBrowserPool } from '../../src/browser/pool.ts';
import { type ReplayOptions, replaySpec } from '../../src/replay/replay-spec.ts';
import { type Files, tempFolder } from './folder.ts';
import { html, startSite } from './site.ts';

export const pool = createBrowserPool();
afterAll(() => pool.close());

export interface Scene {
  /** The body of `/index.html`, which is opened first. */
  page: string;
  steps: object[];
  /** More of the site. `/api?ms=300&status=500&body=hi` is always there; OTHER_ORIGIN is the site by another name. */
  routes?: Parameters<typeof startSite>[0];
  /** In the working folder. */
  files?: Files;
  settings?: object;
  secrets?: Record<string, string>;
  options?: Partial<ReplayOptions>;
}

/** Replays steps on a page of inline HTML, in this process and a real browser. */
export async function replayPage(scene: Scene): Promise<SpecResult & { cwd: string; outDir: string }> {
  const routes: NonNullable<Scene['routes']> = {
    '/api': (request, response) => {
      const query = new URL(request.url!, 'http://localhost').searchParams;
      const answer = () =>
        response
          .writeHead(Number(query.get('status') ?? 200), { 'content-type': 'text/html' })
          .end(query.get('body') ?? '');
      setTimeout(answer, Number(query.get('ms'))).unref();
    },
    ...scene.routes,
  };
  const site = await startSite(routes);
  routes['/index.html'] ??= html(scene.page.replaceAll('OTHER_ORIGIN', site.url.replace('127.0.0.1', 'localhost')));
  const cwd = scene.options?.cwd ?? tempFolder(scene.files);
  const steps = [{ action: 'goto' }, ...scene.steps];
  const base = scene.settings && 'serve' in scene.settings ? undefined : site.url;
  const { spec, issues } = checkSpec({ base, ...scene.settings, steps });
  if (!spec) throw new Error(JSON.stringify(issues));
  const places = steps.map((_, index) => ({ file: 'spec.json', line: index + 1 }));
  const loaded = {
    name: 'spec.json',
    file: join(cwd, 'spec.json'),
    sha256: '',
    spec,
    places,
    warnings: [],
    secrets: scene.secrets ?? {},
  };
  const outDir = join(cwd, 'out');
  try {
    return { ...(await replaySpec(loaded, { pool, cwd, outDir, ...scene.options })), cwd, outDir };
  } finally {
    await site.close();
  }
}

/** A scene, and what must come of it: a PASS without warnings, unless it says how it `fails`, `errs` or `warns`. */
export interface Case extends Scene {
  fails?: RegExp | RegExp[];
  errs?: RegExp;
  warns?: RegExp;
}

export async function judge({ fails, errs, warns, ...scene }: Case, options?: Partial<ReplayOptions>): Promise<void> {
  const hooks = { screenshots: false, ...scene.options?.hooks };
  const result = await replayPage({ ...scene, options: { ...scene.options, ...options, hooks } });
  const said = result.error ?? result.failed.map(({ detail }) => detail).join('\n');
  if (process.env.SHOW) console.log(result.ms, said, ...result.warnings.map(({ message }) => message));
  expect(result.verdict, said).toBe(errs ? 'ERROR' : fails ? 'FAIL' : 'PASS');
  for (const pattern of [errs ?? fails ?? []].flat()) expect(said).toMatch(pattern);
  if (!fails) expect(result.warnings.map(({ message }) => message).join('\n')).toMatch(warns ?? /^$/);
}

const step = (action: string) => (selector: string, more?: object) => ({ action, selector, ...more });
export const click = step('click');
export const visible = step('expect_visible');
export const hidden = step('expect_hidden');
export const text = (selector: string, expected: string, more?: object) =>
  step('expect_text')(selector, { text: expected, exact: true, ...more });
export const value = (selector: string, expected: string) => step('expect_value')(selector, { value: expected });
export const style = (selector: string, prop: string, expected: string, more?: object) =>
  step('expect_style')(selector, { prop, value: expected, ...more });
export const noConsoleErrors = { action: 'expect_console_errors', present: false };
export const noNetworkErrors = { action: 'expect_network_errors', present: false };
/** For a step that is going to fail, so that the test doesn't sit out its five seconds. */
export const BRIEFLY = { timeout: 200 };

/** A button, `#go`, that runs the script, and a paragraph, `#out`. */
export const button = (script: string, more = ''): string =>
  `<button id="go">Go</button><p id="out">idle</p>${more}<script>const sleep = (ms) => new Promise((done) => setTimeout(done, ms)); go.onclick = async (event) => { ${script} }</script>`;
