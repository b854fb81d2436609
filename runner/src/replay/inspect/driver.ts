// A replay whose steps are given one at a time, for the probe and for an agent's live page.
import { checkSteps, formatIssue, isError, type Step, type StepInput, type StepResult } from '@witness/shared-schema';
import type { BrowserContext } from 'playwright-core';
import { withProjectSettings } from '../../spec/config.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import type { SignedIn } from '../../spec/signed-in.ts';
import { openSession, type Progress, resetFirst } from '../open-session.ts';
import type { ReplayOptions, StepView } from '../options.ts';
import { agentScript } from '../page-agent.ts';
import { signInWith } from '../replay-spec.ts';
import { Session } from '../session.ts';
import { forgetSetUpsOf, signInOf } from '../sign-in/shared-sign-ins.ts';
import { runStep, viewOf } from '../step-loop.ts';
import { StepRun } from '../step-run.ts';

function checked(written: StepInput[]): Step[] {
  const { steps, issues } = checkSteps(written, { included: true });
  if (!steps) throw new Error(issues.filter(isError).map(formatIssue).join('\n'));
  return steps;
}

export const whyFailed = ({ detail, causes = [] }: StepResult): string => [detail, ...causes].join(' ');

export class Driver {
  readonly session: Session;
  readonly close: () => Promise<void>;

  private constructor(session: Session, close: () => Promise<void>) {
    this.session = session;
    this.close = close;
  }

  /** Does the spec's steps in a fresh context, and leaves it open. Throws if one of them fails. */
  static async open(loaded: LoadedSpec, options: ReplayOptions): Promise<Driver> {
    const receipt = { witness: '', startedAt: new Date().toISOString(), platform: process.platform };
    const progress: Progress = { browser: 'chromium', warnings: [], receipt, cleanUps: [] };
    const close = async (): Promise<void> => {
      for (const cleanUp of progress.cleanUps.splice(0).toReversed()) await cleanUp().catch(() => {});
    };
    try {
      await resetFirst(loaded.spec, options, progress);
      if (options.reset) forgetSetUpsOf(loaded);
      const signIns = new Map<string, SignedIn>();
      for (const [name, setUp] of loaded.setUps ?? [])
        signIns.set(name, await signInOf(setUp, 'chromium', () => signInWith(setUp, options)).state);
      const spec = withProjectSettings(loaded.spec, loaded.project);
      const driver = new Driver(await openSession({ ...loaded, spec, signIns }, options, progress), close);
      const failed = await driver.#runFrom(0);
      if (failed) throw new Error(whyFailed(failed));
      return driver;
    } catch (error) {
      await close();
      throw error;
    }
  }

  /** Drives a context of the caller's, which has yet to load its page. The spec gives only its settings. */
  static async attach(context: BrowserContext, loaded: LoadedSpec, options: ReplayOptions): Promise<Driver> {
    const spec = { ...withProjectSettings(loaded.spec, loaded.project), steps: [] };
    const setup = {
      loaded: { ...loaded, spec },
      options,
      context,
      base: loaded.spec.base,
      isStockFirefox: false,
      warnings: [],
    };
    const session = new Session({ ...setup, browser: 'chromium' });
    context.on('close', () => session.end(new Error('The browser has closed.')));
    await context.addInitScript(agentScript());
    return new Driver(session, async () => {});
  }

  async #runFrom(first: number): Promise<StepResult | undefined> {
    for (let index = first; index < this.session.spec.steps.length; index++) {
      const result = await runStep(new StepRun(this.session, index));
      // In a spec, a failure shortens the waits of the later steps.
      this.session.hasFailed = false;
      if (result.status === 'failed') return result;
    }
    return undefined;
  }

  /** Gives the step that failed, if one did. Those after it are left undone. */
  do(...steps: StepInput[]): Promise<StepResult | undefined> {
    const first = this.session.spec.steps.length;
    if (steps.length > 0) this.session.spec.steps.push(...checked(steps));
    return this.#runFrom(first);
  }

  /** The page, as a step that is yet to be done would find it. */
  view(step: StepInput = { action: 'wait' }): StepView {
    return viewOf(new StepRun(this.session, this.session.spec.steps.length, checked([step])[0]));
  }
}
