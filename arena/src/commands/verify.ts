// The `verify` command: checks that each task's spec passes correct apps, fails broken ones, and is strong.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { measureStrength } from 'witness-verify';
import { withIsolatedApp } from '../grading/network-isolation.ts';
import { gradeApp } from '../grading/grade.ts';
import type { Grade } from '../records/record.ts';
import { withTempFolder } from '../temp-folder.ts';
import { type BrokenApp, brokenAppsOf, loadTasks, referenceOf, type Task } from '../tasks.ts';
import { type CommandContext, wholeNumber } from './command.ts';

const MIN_STRENGTH = 0.9;
/** More than any reference has, so that every break is tried. */
const STRENGTH_BUDGET = 200;
const MAX_WORKERS = 8;

interface CheckResult {
  holds: boolean;
  claim: string;
  /** Shown if it doesn't hold. */
  details: string[];
  /** Shown either way. */
  remarks?: string[];
}

const detailsOf = ({ verdict, error, failures }: Grade): string[] => [
  `The verdict is ${verdict}. ${error ?? ''}`,
  ...failures.map(({ step, detail }) => `Step ${step}: ${detail}`),
];

async function checkPasses(task: Task, name: 'reference' | 'alternative', signal: AbortSignal): Promise<CheckResult> {
  const grade = await gradeApp(task, referenceOf(task, name), { signal });
  const claim = `${name}.html passes (${grade.passed}/${grade.total})`;
  return { holds: grade.verdict === 'PASS', claim, details: detailsOf(grade) };
}

/** Any failure would not do: an edit that only broke the script's syntax would prove nothing. */
async function checkFails(
  task: Task,
  { app, bug, kind, failure }: BrokenApp,
  signal: AbortSignal,
): Promise<CheckResult> {
  const grade = await gradeApp(task, app, { signal });
  return {
    holds: grade.verdict === 'FAIL' && grade.failures[0]?.detail.includes(failure) === true,
    claim: `${kind} bug fails: ${bug}`,
    details: [`The first failure should say: ${failure}`, ...detailsOf(grade)],
  };
}

async function checkStrength(task: Task, signal: AbortSignal): Promise<CheckResult> {
  const options = {
    cwd: task.folder,
    min: MIN_STRENGTH,
    budget: STRENGTH_BUDGET,
    workers: 1,
    allowWrites: true,
    signal,
  };
  const { verdict, caught, total, error, survivors, failed, warnings } = await withTempFolder((out) =>
    withIsolatedApp(referenceOf(task), task.api, (pool) => measureStrength('spec.json', { ...options, out, pool })),
  );
  return {
    holds: verdict === 'PASS',
    claim: `strength is at least ${MIN_STRENGTH} (${caught}/${total})`,
    details: [error ?? '', ...failed.map(({ detail }) => detail)],
    remarks: [...survivors.map(({ detail }) => `Missed: ${detail}`), ...warnings.map(({ message }) => message)],
  };
}

export async function verify(args: string[], { signal, say }: CommandContext): Promise<number> {
  // One more than there are cores, since a failing step mostly waits.
  const defaultWorkers = String(Math.min(availableParallelism() + 1, MAX_WORKERS));
  const { values } = parseArgs({
    args,
    options: { task: { type: 'string' }, workers: { type: 'string', default: defaultWorkers } },
  });
  const workers = wholeNumber('workers', values.workers, MAX_WORKERS);
  const tasks = loadTasks(values.task);
  const jobs: [Task, () => Promise<CheckResult>][] = [];
  for (const task of tasks) jobs.push([task, () => checkStrength(task, signal)]);
  for (const task of tasks) {
    for (const name of ['reference', 'alternative'] as const) jobs.push([task, () => checkPasses(task, name, signal)]);
    for (const broken of brokenAppsOf(task)) jobs.push([task, () => checkFails(task, broken, signal)]);
  }

  let held = 0;
  async function runJob([task, check]: (typeof jobs)[number]): Promise<void> {
    if (signal.aborted) return;
    const { holds, claim, details, remarks = [] } = await check();
    if (signal.aborted) return;
    say(`${holds ? 'ok    ' : 'NOT OK'} ${task.id}: ${claim}`);
    if (holds) held++;
    for (const line of holds ? remarks : [...details, ...remarks]) say(`         ${line}`);
  }
  await pMap(jobs, runJob, { concurrency: workers });
  signal.throwIfAborted();
  say(`${held} of ${jobs.length} checks of the arena's tasks hold.`);
  return held === jobs.length ? 0 : 1;
}
