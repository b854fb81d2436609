import { runSpecs, type SpecResult } from 'witness-verify';
import { type App, ENTRY, MOST_BYTES, MOST_FILES } from '../app.ts';
import type { Grade } from '../records/record.ts';
import { withScratchFolder } from '../scratch.ts';
import type { Task } from '../tasks.ts';
import { withConfinedApp } from './confinement.ts';

const GESTURES_KEPT = 6;

export interface GradeOptions {
  /** Where Witness's report goes. Default: it isn't kept. */
  out?: string;
  signal?: AbortSignal;
}

function whyUnfit(app: App): string | undefined {
  const texts = Object.values(app);
  if (texts.length > MOST_FILES) return `The app has more than ${MOST_FILES} files.`;
  if (Buffer.byteLength(texts.join('')) > MOST_BYTES) return `The app has more than ${MOST_BYTES} bytes.`;
  return app[ENTRY] === undefined ? `The app has no ${ENTRY}.` : undefined;
}

function failuresOf({ failed, steps }: SpecResult): Grade['failures'] {
  return failed.map(({ step = 0, detail }) => ({
    step,
    wording: steps.find(({ number }) => number === step)?.wording ?? '',
    after: steps
      .filter(({ kind, number, status }) => kind === 'gesture' && number < step && status === 'passed')
      .slice(-GESTURES_KEPT)
      .map(({ wording }) => wording),
    detail,
  }));
}

/** Replays a task's spec on an app that nobody vouches for. */
export async function gradeApp(task: Task, app: App, { out, signal }: GradeOptions = {}): Promise<Grade> {
  const detail = whyUnfit(app);
  if (detail) {
    const failures = [{ step: 0, wording: 'There is an app to open', after: [], detail }];
    return { verdict: 'FAIL', passed: 0, total: 0, failures, ms: 0 };
  }
  const run = await withScratchFolder((scratch) =>
    withConfinedApp(app, task.api, (pool) =>
      runSpecs('spec.json', { cwd: task.folder, out: out ?? scratch, pool, signal }),
    ),
  );
  const [result] = run.specs;
  if (!result) return { verdict: 'ERROR', passed: 0, total: 0, failures: [], error: run.error, ms: 0 };
  const { verdict, passed, total, error, ms, receipt } = result;
  const browser = receipt.browserVersion && `${result.browser} ${receipt.browserVersion}`;
  return { verdict, passed, total, failures: failuresOf(result), error, browser, ms };
}
