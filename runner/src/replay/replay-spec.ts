// The entry point of a replay: one spec in, one result out.
import { maskAll } from '@witness/shared-schema/secrets';
import { maskForSpec } from '../spec/known-secrets.ts';
import type { Failure, Notice, SpecResult, Step, StepResult } from '@witness/shared-schema';
import { withProjectSettings } from '../spec/config.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import type { SignedIn } from '../spec/signed-in.ts';
import { firstLineOf, NoVerdict } from '../support/errors.ts';
import { witnessVersion } from '../support/version.ts';
import { SetUpFailed } from './failure.ts';
import { openSession, type Progress, resetFirst } from './open-session.ts';
import type { ReplayOptions } from './options.ts';
import type { Session } from './session.ts';
import { replayAfterSetUps, runSetUp, type SignInHooks } from './sign-in/set-ups.ts';
import { asLines } from './sources/failure-sources.ts';
import { runSteps, skippedResult } from './step-loop.ts';

export type { ReplayHooks, ReplayOptions } from './options.ts';

function failureOf({ action, selector, detail, causes = [], sources, number, place }: StepResult): Failure {
  return {
    action,
    selector: selector ?? null,
    detail: [detail, ...causes].join(' '),
    step: number,
    ...(sources && { sources: asLines(sources) }),
    ...(place && { place }),
  };
}

/** It counts as the failure of the first step. */
function failedSetUp(first: Step, { message, step }: SetUpFailed): StepResult {
  return {
    ...skippedResult(first, 0, step.place, message),
    status: 'failed',
    causes: step.causes,
    sources: step.sources,
  };
}

function driftWarning({ drift, selector, number, place }: StepResult): Notice[] {
  if (drift === undefined) return [];
  const message = `Drift at step ${number}: nothing matches ${selector}, so the fallback ${drift} was used.`;
  return [{ message, ...(place && { place }) }];
}

const strictFailure = ({ message, place }: Notice): Failure => ({
  action: 'strict',
  selector: null,
  detail: `${message} With --strict, that fails the spec.`,
  ...(place && { place }),
});

/** Replays one spec in a fresh context. It never throws, and nothing that it gives out holds a secret's value. */
export const replaySpec = (loaded: LoadedSpec, options: ReplayOptions): Promise<SpecResult> =>
  replayAfterSetUps(replayInContext, loaded, options);

/** Replays a spec that signs in, and gives the state that it leaves. Throws if it doesn't pass. */
export const signInWith = (setUp: LoadedSpec, options: ReplayOptions): Promise<SignedIn> =>
  runSetUp(replayInContext, setUp, options);

async function replayInContext(given: LoadedSpec, options: ReplayOptions, hooks: SignInHooks): Promise<SpecResult> {
  const loaded = { ...given, spec: withProjectSettings(given.spec, given.project) };
  const { name, spec, sha256, places } = loaded;
  const startedAt = performance.now();
  let mask = maskForSpec(loaded, options.cwd);
  const progress: Progress = {
    browser: options.browser ?? spec.browser ?? 'chromium',
    warnings: [...loaded.warnings],
    receipt: { witness: '', startedAt: new Date().toISOString(), platform: process.platform, specSha256: sha256 },
    cleanUps: [],
  };
  const steps: StepResult[] = [];
  let error: string | undefined;
  let session: Session | undefined;
  try {
    progress.receipt.witness = witnessVersion();
    options.signal?.throwIfAborted();
    if (!spec.steps.some(({ action }) => action === 'goto')) {
      throw new NoVerdict('This spec never opens a page, so it would judge a blank one. Begin it with a goto step.');
    }
    await resetFirst(spec, options, progress);
    loaded.signIns = await hooks.signIn();
    if (loaded.signIns.size > 0) mask = maskForSpec(loaded, options.cwd);
    const opened = (session = await openSession(loaded, options, progress));
    hooks.onSession(opened);
    await runSteps(opened, steps, (result) => options.onStep?.(maskAll(result, mask))).finally(() =>
      hooks.afterSteps(opened, steps),
    );
    const isStrictFailure = options.strict && progress.warnings.length + steps.flatMap(driftWarning).length > 0;
    if (!isStrictFailure && steps.every(({ status }) => status !== 'failed'))
      await session.setup.network?.afterPass?.();
  } catch (thrown) {
    if (options.signal?.aborted) error = 'Interrupted.';
    else if (thrown instanceof SetUpFailed) steps.push(failedSetUp(spec.steps[0]!, thrown));
    else error = thrown instanceof NoVerdict ? thrown.message : firstLineOf(thrown);
    const stoppedAt = session && !options.signal?.aborted ? steps.length : undefined;
    for (let at = steps.length; at < spec.steps.length; at++) {
      const step = skippedResult(spec.steps[at]!, at, places[at], 'Not run.');
      steps.push(error && at === stoppedAt ? { ...step, hasError: true, detail: error } : step);
    }
  }
  const finalUrl = session?.tabs.open[0]?.url();
  for (const cleanUp of progress.cleanUps.toReversed()) await cleanUp().catch(() => {});

  const warnings = [...progress.warnings, ...steps.flatMap(driftWarning)];
  const failed = steps.filter(({ status }) => status === 'failed').map(failureOf);
  if (options.strict) failed.push(...warnings.map(strictFailure));
  const { receipt, browser } = progress;
  const network = { ...session?.setup.network?.summary(), ...(session?.mocks[0] && { mocked: true }) };
  const result: SpecResult = {
    name,
    ...(spec.title !== undefined && { title: spec.title }),
    browser,
    verdict: error === undefined ? (failed.length > 0 ? 'FAIL' : 'PASS') : 'ERROR',
    passed: steps.filter(({ status }) => status === 'passed').length,
    total: steps.length,
    report: null,
    ...(finalUrl?.match(/^(https?|file):/) && { finalUrl }),
    failed,
    ...(error !== undefined && { error }),
    steps,
    warnings,
    ...(Object.keys(network).length > 0 && { network }),
    ms: Math.round(performance.now() - startedAt),
    receipt,
  };
  return maskAll(result, mask);
}
