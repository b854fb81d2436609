import { parseSpec, type StepInput } from '@witness/shared-schema';
import type { BrowserContext, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchRecorder, type RecorderOptions } from '../../../runner/src/record/launch-recorder.ts';
import { connect } from '../../../runner/src/record/recorder.ts';
import { replaySpec } from '../../../runner/src/replay/replay-spec.ts';
import { tempFolder } from '../../../runner/test/support/folder.ts';
import { pool } from '../../../runner/test/support/replay.ts';
import { html, startSite } from '../../../runner/test/support/site.ts';
import type { RecordingSummary, Remote } from '../../src/recording/remote-api.ts';

const PATIENTLY = { timeout: 30_000, interval: 20 };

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
  /** Replays the untouched spec, on the app with one text replaced if `edit` is given. Gives PASS, or what failed. */
  replay(edit?: [find: string, replace: string], secrets?: Record<string, string>): Promise<string>;
}

async function serve({ page, routes = {}, headers }: Journey, edit?: [string, string]) {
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
    await expect.poll(async () => (await read()).isReady, PATIENTLY).toBe(true);
    const written = (words: string | RegExp) =>
      expect.poll(async () => JSON.stringify(await read()).replace(/\\+"/g, '"'), PATIENTLY).toMatch(words);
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
      async replay(edit, secrets = {}) {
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
        const hooks = {
          screenshots: false,
          explain: false,
          stopAtFirstFailure: true,
          timeFor: ({ action }: StepInput) => (edit && action.startsWith('expect') ? 600 : undefined),
        };
        const result = await replaySpec(loaded, { pool, cwd, outDir: cwd, hooks });
        await moved.close();
        return result.verdict === 'PASS' ? 'PASS' : `${result.verdict} ${result.error ?? result.failed[0]?.detail}`;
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
  /** An edit that must turn the replay red, and one that must not. */
  fault?: [string, string];
  harmless?: [string, string];
}

export async function judge(
  record: ReturnType<typeof recordingBrowser>,
  { wordings, has = [], lacks, warns, fault, harmless, ...scene }: Case,
) {
  const recorded = await record(scene);
  if (wordings) expect(recorded.wordings, recorded.spec).toEqual(wordings);
  for (const step of has) expect(recorded.steps, recorded.spec).toContainEqual(expect.objectContaining(step));
  if (lacks) expect(recorded.spec).not.toMatch(lacks);
  expect(recorded.warnings, recorded.spec).toMatch(warns ?? /^$/);
  expect(await recorded.replay(harmless), recorded.spec).toBe('PASS');
  if (fault) expect(await recorded.replay(fault), recorded.spec).toMatch(/^FAIL/);
}
