// Records a journey with the built extension, replays the spec untouched, and checks both against a test case.
import { once } from 'node:events';
import { kindOf, parseSpec, type SpecResult, type StepInput } from '@witness/shared-schema';
import type { BrowserContext, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchRecorder, type RecorderOptions } from '../../../runner/src/record/launch-recorder.ts';
import { connect } from '../../../runner/src/record/recorder.ts';
import type { ReplayHooks } from '../../../runner/src/replay/options.ts';
import { replaySpec } from '../../../runner/src/replay/replay-spec.ts';
import { tempFolder } from '../../../runner/test/support/folder.ts';
import { pool } from '../../../runner/test/support/replay.ts';
import { html, startSite } from '../../../runner/test/support/site.ts';
import type { RecordingSummary, Remote } from '../../src/recording/remote-api.ts';

/** Only ends the wait of a test that is failing. */
const WAIT_LIMIT_MS = 30_000;

type Edit = [find: string, replace: string];

/** An edit of the app that must turn the replay red, with where and why. */
interface Fault {
  edit: Edit;
  /** The first failure is this gesture, or one of its checks. The opening `goto` is 0. */
  gesture: number;
  /** Matches that failure's selector and detail: the element or the wrong value, whichever action checks it. */
  names: RegExp;
}

interface ReplayOptions {
  edit?: Edit;
  secrets?: Record<string, string>;
  /** The gesture whose checks are expected to fail. */
  failingGesture?: number;
}

/** The number of the gesture that the step at this index is, or follows. */
const gestureAt = (steps: StepInput[], index: number) =>
  steps.slice(1, index + 1).filter((step) => kindOf(step) !== 'check').length;

interface Tools {
  context: BrowserContext;
  url: string;
  /** Waits until the spec so far has these words, as a person waits to see what happened. */
  written(words: string | RegExp): Promise<void>;
}

export interface Journey {
  /** The body of `/index.html`. OTHER_ORIGIN is the same site by another name. */
  page: string;
  /** More pages, by path. `/api?ms=300&status=500&body=hi` is always there. */
  routes?: Record<string, string>;
  headers?: Record<string, string>;
  journey(page: Page, tools: Tools): Promise<unknown>;
}

export interface Recorded extends RecordingSummary {
  steps: StepInput[];
  /** The gestures after the opening `goto`, in words. */
  wordings: string[];
  warnings: string;
  /** Replays the untouched spec up to its first failure, on the app with one text replaced if `edit` is given. */
  replay(options?: ReplayOptions): Promise<SpecResult>;
}

async function serve({ page, routes = {}, headers }: Journey, edit?: Edit) {
  const table: Parameters<typeof startSite>[0] = {
    '/api': (request, response) => {
      const query = new URL(request.url!, 'http://localhost').searchParams;
      const answer = () =>
        response
          .writeHead(Number(query.get('status') ?? 200), query.has('to') ? { location: query.get('to')! } : {})
          .end(query.get('body') ?? '');
      setTimeout(answer, Number(query.get('ms'))).unref();
    },
  };
  const site = await startSite(table);
  const pages = Object.entries({ '/index.html': page, ...routes });
  if (edit) expect(pages.join()).toContain(edit[0]);
  for (const [path, body] of pages) {
    const text = (edit ? body.replaceAll(...edit) : body).replaceAll(
      'OTHER_ORIGIN',
      site.url.replace('127.0.0.1', 'localhost'),
    );
    const isPage = path.endsWith('.html');
    table[path] = (_, response) =>
      response
        .writeHead(200, {
          'content-type': isPage ? 'text/html' : path.endsWith('.css') ? 'text/css' : 'text/javascript',
          ...headers,
        })
        .end(isPage ? html(text) : text);
  }
  return site;
}

/** Runs in the extension's worker. Counts the changes of its storage, and resolves once the count is not `seen`. */
const NEXT_CHANGE = `(seen) => new Promise((resolve) => {
  if (!globalThis.changes) {
    globalThis.changes = { count: Date.now() };
    chrome.storage.onChanged.addListener(() => changes.wake(++changes.count));
  }
  changes.wake = resolve;
  if (changes.count !== seen) resolve(changes.count);
})`;

/** Reads again at each change of the extension's storage, until the text has these words. */
async function waitForWords(context: BrowserContext, read: () => Promise<string>, words: string | RegExp) {
  const limit = once(AbortSignal.timeout(WAIT_LIMIT_MS), 'abort').then(() => 'timeout');
  let [text, seen]: [string, unknown] = ['', null];
  while (seen !== 'timeout' && !(typeof words === 'string' ? text.includes(words) : words.test(text))) {
    seen = await Promise.race([limit, context.serviceWorkers()[0]!.evaluate(`(${NEXT_CHANGE})(${seen})`)]);
    text = await read();
  }
  expect(text).toMatch(words);
}

/** One browser with the built extension for a whole test file. The function that it gives makes one recording. */
export function recordingBrowser(options: RecorderOptions = {}) {
  let context: BrowserContext;
  let remote: Remote;
  beforeAll(async () => {
    const launched = await launchRecorder({ headless: true, ...options });
    context = launched.context;
    remote = await connect(context, launched.extensionId);
  });
  afterAll(() => context.close());

  return async (scene: Journey): Promise<Recorded> => {
    const page = await context.newPage();
    for (const other of context.pages()) if (other !== page) await other.close();
    const site = await serve(scene);
    const id = await remote.start(`${site.url}/index.html`, true);
    const read = async () => (await remote.read(id))!;
    const readText = async () => JSON.stringify(await read()).replace(/\\+"/g, '"');
    const written = (words: string | RegExp) => waitForWords(context, readText, words);
    await written('"isReady":true');
    try {
      await scene.journey(page, { context, url: site.url, written });
    } finally {
      await remote.stop();
      await site.close();
    }

    const summary = await read();
    if (process.env.SHOW) console.log(summary.spec);
    const { spec, errors, warnings } = parseSpec(summary.spec);
    expect([...errors, ...warnings]).toEqual([]);
    return {
      ...summary,
      steps: JSON.parse(summary.spec).steps,
      wordings: summary.gestures.slice(1).map(({ wording }) => wording),
      warnings: summary.gestures.flatMap((gesture) => gesture.warnings).join('\n'),
      async replay({ edit, secrets = {}, failingGesture } = {}) {
        // On another port, as on another machine.
        const moved = await serve(scene, edit);
        const cwd = tempFolder({});
        const places = spec!.steps.map((_, line) => ({ file: 'spec.json', line }));
        const loaded = {
          name: 'spec.json',
          file: `${cwd}/spec.json`,
          sha256: '',
          spec: { ...spec!, base: moved.url },
          places,
          warnings: [],
          secrets,
        };
        const mayFail = (step: StepInput, index: number) =>
          kindOf(step) === 'check' && gestureAt(spec!.steps, index) === failingGesture;
        const hooks: ReplayHooks = {
          screenshots: false,
          explain: false,
          stopAtFirstFailure: true,
          // Once the page has settled, one attempt is final: a check need not use up its timeout to fail.
          beforeStep: ({ step, index, settle }) =>
            mayFail(step, index) && kindOf(spec!.steps[index - 1]!) !== 'check' && settle(),
          timeFor: (step, index) => (mayFail(step, index) ? 1 : undefined),
        };
        const result = await replaySpec(loaded, { pool, cwd, outDir: cwd, hooks });
        await moved.close();
        return result;
      },
    };
  };
}

/** A journey, and what its recording must be. */
export interface Case extends Journey {
  wordings?: string[];
  /** Each must be among the steps. */
  has?: object[];
  lacks?: RegExp;
  warns?: RegExp;
  fault?: Fault;
  /** An edit that must leave the replay green. */
  harmless?: Edit;
}

export async function expectPass(recorded: Recorded, options?: ReplayOptions) {
  const { verdict, error, failed } = await recorded.replay(options);
  expect({ verdict, error, failed }, recorded.spec).toEqual({ verdict: 'PASS', failed: [] });
}

async function expectCaught(recorded: Recorded, { edit, gesture, names }: Fault) {
  const { verdict, error, steps } = await recorded.replay({ edit, failingGesture: gesture });
  expect({ verdict, error }, recorded.spec).toEqual({ verdict: 'FAIL' });
  const { number, action, selector = '', detail } = steps.find(({ status }) => status === 'failed')!;
  // An uncaught exception fails an extra step at the end, so it counts for the last gesture.
  expect(
    { gesture: gestureAt(recorded.steps, number - 1), failure: `${selector}: ${detail}` },
    `step ${number}, ${action}, of ${recorded.spec}`,
  ).toEqual({ gesture, failure: expect.stringMatching(names) });
}

export async function testCase(
  record: ReturnType<typeof recordingBrowser>,
  { wordings, has = [], lacks, warns, fault, harmless, ...scene }: Case,
) {
  const recorded = await record(scene);
  if (wordings) expect(recorded.wordings, recorded.spec).toEqual(wordings);
  for (const step of has) expect(recorded.steps, recorded.spec).toContainEqual(expect.objectContaining(step));
  // A view names all that the page shows.
  if (lacks) expect(recorded.spec.replace(/.*"expect_view".*|"views": \{[^]*/g, '')).not.toMatch(lacks);
  expect(recorded.warnings, recorded.spec).toMatch(warns ?? /^$/);
  await expectPass(recorded, { edit: harmless });
  if (fault) await expectCaught(recorded, fault);
}
