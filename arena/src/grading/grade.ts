// Grades an untrusted app by replaying a task's specs on it.
import { resolve } from 'node:path';
import { runSpecs, type SpecResult } from 'witness-verify';
import { type App, ENTRY, MAX_BYTES, MAX_FILES } from '../static-app.ts';
import type { Grade } from '../records/record.ts';
import { withTempFolder } from '../temp-folder.ts';
import type { Task } from '../tasks.ts';
import { withIsolatedApp } from './network-isolation.ts';

const GESTURES_KEPT = 6;

export interface GradeOptions {
  /** Where Witness's report goes, from the working folder. Default: it isn't kept. */
  out?: string;
  signal?: AbortSignal;
}

function whyInvalid(app: App): string | undefined {
  const texts = Object.values(app);
  if (texts.length > MAX_FILES) return `The app has more than ${MAX_FILES} files.`;
  if (Buffer.byteLength(texts.join('')) > MAX_BYTES) return `The app has more than ${MAX_BYTES} bytes.`;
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

function gradeOf(result: SpecResult): Grade {
  const { verdict, passed, total, error, ms, receipt } = result;
  const browser = receipt.browserVersion && `${result.browser} ${receipt.browserVersion}`;
  return { verdict, passed, total, failures: failuresOf(result), error, browser, ms };
}

/** Step numbers continue from the spec before. Its title says how its browser differs, which a repair needs to know. */
function mergeGrades(grade: Grade, result: SpecResult): Grade {
  const further = gradeOf(result);
  const failures = further.failures.map((failure) => ({
    ...failure,
    step: grade.total + failure.step,
    wording: `${result.title}: ${failure.wording}`,
  }));
  // A failure stands, whatever became of another spec.
  const { verdict, error } = grade.verdict === 'PASS' || further.verdict === 'FAIL' ? further : grade;
  return {
    verdict,
    passed: grade.passed + further.passed,
    total: grade.total + further.total,
    failures: [...grade.failures, ...failures],
    error,
    browser: grade.browser ?? further.browser,
    ms: grade.ms + further.ms,
  };
}

export async function gradeApp(task: Task, app: App, { out, signal }: GradeOptions = {}): Promise<Grade> {
  const detail = whyInvalid(app);
  if (detail) {
    const failures = [{ step: 0, wording: 'There is an app to open', after: [], detail }];
    return { verdict: 'FAIL', passed: 0, total: 0, failures, ms: 0 };
  }
  const run = await withTempFolder((scratch) =>
    withIsolatedApp(app, task.api, (pool) =>
      runSpecs(task.specs, { cwd: task.folder, out: resolve(out || scratch), workers: 1, pool, signal }),
    ),
  );
  const [result, ...further] = run.specs;
  if (!result) return { verdict: 'ERROR', passed: 0, total: 0, failures: [], error: run.error, ms: 0 };
  return further.reduce(mergeGrades, gradeOf(result));
}
