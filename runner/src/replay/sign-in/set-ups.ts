// Runs a spec's set-ups before it, and again when their sign-in has ended.
import type { BrowserName, SpecResult, Step, StepResult } from '@witness/shared-schema';
import { startsGesture } from '../../spec/gestures.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import type { SignedIn } from '../../spec/signed-in.ts';
import { NoVerdict } from '../../support/errors.ts';
import { SetUpFailed } from '../failure.ts';
import type { ReplayOptions } from '../options.ts';
import type { Session } from '../session.ts';
import { readSignIn } from './browser-state.ts';
import { forgetSetUpsOf, inTurn, isSigningOut, signInOf, UsedSignIns } from './shared-sign-ins.ts';
import { watchForSignOut } from './signed-out.ts';

/** What a replay calls, in this order. */
export interface SignInHooks {
  /** After the reset: the state of each set-up, by its name. */
  signIn(): Promise<Map<string, SignedIn>>;
  onSession(session: Session): void;
  /** With the pages still open. */
  afterSteps(session: Session, results: StepResult[]): Promise<void>;
}

type Replay = (loaded: LoadedSpec, options: ReplayOptions, hooks: SignInHooks) => Promise<SpecResult>;

interface Attempt {
  result: SpecResult;
  /** Of a set-up that signed in. */
  state?: SignedIn;
  /** It did not pass, on a sign-in that has ended and that other replays had too. */
  wasSignedOut: boolean;
  hasWritten: boolean;
}

const browserOf = ({ spec }: LoadedSpec, { browser }: ReplayOptions): BrowserName =>
  browser ?? spec.browser ?? 'chromium';

/**
 * Whether a step is one of the recorder's checks of the totals and lists on the page that signing in leads to. Other
 * specs change those, and they say nothing of the sign-in.
 */
function checksLandingData(steps: Step[], index: number): boolean {
  const step = steps[index];
  if (!step?.reason || index < steps.findLastIndex(startsGesture)) return false;
  return step.action === 'expect_list' || (step.action === 'expect_text' && /^(number|row)=/.test(step.selector));
}

function stateIn({ result, state }: Attempt): SignedIn {
  if (state) return state;
  const failed = result.steps.find(({ status }) => status === 'failed');
  throw failed
    ? new SetUpFailed(result.name, failed)
    : new NoVerdict(`The set-up ${result.name} got no verdict. ${result.error}`);
}

/** Replays a set-up in a context of its own, with none of the hooks of the replay that needs it, and gives its state. */
export async function runSetUp(replay: Replay, setUp: LoadedSpec, options: ReplayOptions): Promise<SignedIn> {
  const { pool, cwd, outDir, browser, timeout, signal, ignoreHttpsErrors, offline, saveNetwork } = options;
  const own = { pool, cwd, outDir, browser, timeout, signal, ignoreHttpsErrors, offline, saveNetwork };
  const hooks = { screenshots: false, stopAtFirstFailure: true };
  const isNeeded = (_each: unknown, index: number): boolean => !checksLandingData(setUp.spec.steps, index);
  const [steps, places] = [setUp.spec.steps.filter(isNeeded), setUp.places.filter(isNeeded)];
  const needed = { ...setUp, spec: { ...setUp.spec, steps }, places, isSetUp: true };
  return stateIn(await attempt(replay, needed, { ...own, hooks }));
}

async function attempt(replay: Replay, loaded: LoadedSpec, options: ReplayOptions): Promise<Attempt> {
  const browser = browserOf(loaded, options);
  const used = new UsedSignIns(browser);
  const outcome: Omit<Attempt, 'result'> = { wasSignedOut: false, hasWritten: false };
  let isSignedOut: ReturnType<typeof watchForSignOut> | undefined;
  function onWrite(write: string): void {
    outcome.hasWritten = true;
    options.onWrite?.(write);
  }
  const result = await replay(loaded, loaded.setUps?.size ? { ...options, onWrite } : options, {
    async signIn() {
      if (options.reset) forgetSetUpsOf(loaded);
      const states = new Map<string, SignedIn>();
      for (const [name, setUp] of loaded.setUps ?? [])
        states.set(name, await used.take(setUp, () => runSetUp(replay, setUp, { ...options, browser })));
      return states;
    },
    onSession(session) {
      if (loaded.setUps?.size) isSignedOut = watchForSignOut(session);
    },
    async afterSteps(session, results) {
      const { steps } = session.spec;
      const failed = results.filter(({ status }) => status === 'failed');
      const isWhole = results.length >= steps.length;
      const hasFailed = !isWhole || failed.length > 0;
      if (loaded.isSetUp && isWhole && failed.every(({ number }) => checksLandingData(steps, number - 1)))
        outcome.state = await readSignIn(session);
      if (!isSignedOut || !(isSigningOut(loaded) || (await isSignedOut(hasFailed)))) return;
      outcome.wasSignedOut = hasFailed && used.wereShared && !isSigningOut(loaded);
      used.discard();
    },
  });
  return { ...outcome, result };
}

const withWarning = (result: SpecResult, message: string): SpecResult => ({
  ...result,
  warnings: [...result.warnings, { message }],
});

/** Replays a spec from the state of its set-ups. A spec that is itself a set-up leaves its state for those that name it. */
export function replayAfterSetUps(replay: Replay, loaded: LoadedSpec, options: ReplayOptions): Promise<SpecResult> {
  return inTurn(loaded, async () => {
    const first = attempt(replay, loaded, options);
    if (loaded.isSetUp) signInOf(loaded, browserOf(loaded, options), () => first.then(stateIn));
    const { result, wasSignedOut, hasWritten } = await first;
    // Hooks keep what they have seen, so they can't be given a second replay.
    if (!wasSignedOut || options.hooks || options.signal?.aborted) return result;
    const ended = 'The sign-in that it shared with other specs had ended';
    if (hasWritten) return withWarning(result, `${ended}. It was not run again, since that would repeat its writes.`);
    const second = await attempt(replay, loaded, options);
    return withWarning(second.result, `${ended}, so it was signed in and run again.`);
  });
}
