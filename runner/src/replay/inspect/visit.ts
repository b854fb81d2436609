// Opens a page by replaying a spec that exists only in memory.
import { resolve } from 'node:path';
import { checkSpec, formatIssue, isError, type SpecInput, type SpecResult } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import type { BrowserPool } from '../../browser/pool.ts';
import { loadConfig } from '../../spec/config.ts';
import { loadSetUp } from '../../spec/load-spec.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import { variablesOf } from '@witness/shared-schema/secrets';
import { requireSecret } from '../../spec/secrets.ts';
import { retargetSpec } from '../../spec/target.ts';
import type { StepView } from '../options.ts';
import { type ReplayHooks, type ReplayOptions, replaySpec } from '../replay-spec.ts';

/** A page that leaves a question unanswered for this long has hung. */
const ANSWER_MS = 20_000;

export interface VisitOptions {
  pool: BrowserPool;
  cwd?: string;
  reset?: string;
  ignoreHttpsErrors?: boolean;
  signal?: AbortSignal;
  /** The spec's `setup`, if it is loaded already. Visits that share it share its sign-in. */
  setUp?: LoadedSpec;
}

/** Playwright waits for ever on a page that is stuck in a script. */
export function answered<Answer>(asking: Promise<Answer>): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const hung = new Error(`The page hung: it did not answer for ${ANSWER_MS / 1000} s.`);
  const patience = new Promise<never>((_resolve, reject) => (timer = setTimeout(reject, ANSWER_MS, hung)));
  return Promise.race([asking, patience]).finally(() => clearTimeout(timer));
}

/** What a replay needs for a spec that has no file, and writes nothing. */
export function unsaved(written: SpecInput, options: VisitOptions, hooks: ReplayHooks): [LoadedSpec, ReplayOptions] {
  const { spec, issues } = checkSpec(written);
  if (!spec) throw new Error(issues.filter(isError).map(formatIssue).join('\n'));
  const cwd = resolve(options.cwd ?? '.');
  const { pool, signal, reset, ignoreHttpsErrors } = options;
  const setUps = new Map(
    spec.setup ? [[spec.setup, options.setUp ?? loadSetUp(spec.setup, { cwd, url: spec.base })]] : [],
  );
  const entered = spec.steps.flatMap((step) => (step.action === 'goto' ? [] : variablesOf(step)));
  const secrets = Object.fromEntries(entered.map((variable) => [variable, requireSecret(variable, cwd)]));
  const unnamed = { name: 'visit', file: cwd, sha256: '', places: [], warnings: [], secrets };
  return [
    { ...unnamed, spec: retargetSpec(spec), project: loadConfig(cwd), setUps },
    { pool, signal, reset, ignoreHttpsErrors, cwd, outDir: cwd, hooks: { screenshots: false, ...hooks } },
  ];
}

export const replayUnsaved = (written: SpecInput, options: VisitOptions, hooks: ReplayHooks): Promise<SpecResult> =>
  replaySpec(...unsaved(written, options, hooks));

/** Why a visit didn't get to its end. An exception in the page doesn't stop one. */
const whyStopped = ({ error, failed }: SpecResult): string | undefined =>
  error ?? failed.find(({ action }) => action !== 'pageerror')?.detail;

/** Replays the steps, lets the page settle, and hands it to `use`. Throws if the steps can't be done. */
export async function visit<Value>(
  spec: SpecInput,
  options: VisitOptions,
  use: (page: Page, view: StepView) => Promise<Value>,
  hooks: ReplayHooks = {},
): Promise<{ value: Value; result: SpecResult }> {
  let using: Promise<Value> | undefined;
  let hasFailed = false;
  const result = await replayUnsaved(spec, options, {
    ...hooks,
    stopAtFirstFailure: true,
    afterStep: (_view, { status }) => (hasFailed ||= status === 'failed'),
    async onEnd(view) {
      const page = view.page();
      if (page && !hasFailed) await (using = use(page, view)).catch(() => {});
    },
  });
  if (!using || result.error) throw new Error(whyStopped(result) ?? result.failed[0]?.detail ?? 'The page closed.');
  return { value: await using, result };
}
