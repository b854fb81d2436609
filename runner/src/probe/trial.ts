// Uses one control on a freshly loaded page.
import type { Control, Reach } from '@witness/extension/page';
import type { SpecResult, StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import { answered, replayUnsaved } from '../replay/inspect/visit.ts';
import { RequestGuard, sameAppAs } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import { inspectControl } from './inspect-control.ts';
import { PageErrors } from './page-errors.ts';
import { type Picture, pictureOf, probeIn, type ProbeSetup, specOn, STEP_TIME_MS } from './probe-setup.ts';
import { type GestureEffects, type Watchers, watchGesture } from './watch-gesture.ts';

const LOST = /^The page (hung|crashed)/;
export const REDRAWS = 'redraws the page';

export interface Plan {
  control: Control;
  /** What is done on the fresh page before the control is used. */
  before: StepInput[];
  /** Also inspect the control's listeners, hover and pixels, and take a picture. */
  isCareful?: boolean;
}

/** What came of using one control on a fresh page. */
export interface Trial extends GestureEffects, Reach {
  /** All that was done after opening the page. */
  steps: StepInput[];
  /** Known only of a careful trial. */
  hasHandler?: boolean;
  /** The page hung or crashed. */
  lost?: string;
  /** The replay had no verdict, so nothing is known of the control. */
  error?: string;
  picture?: Picture;
  ms: number;
}

async function reach(view: StepView, page: Page): Promise<Reach> {
  await view.settle();
  const target = await view.target();
  const [element] = target ? await answered(target.elementHandles()) : [];
  if (!element) return { excuse: 'It is not on a fresh page.' };
  return answered(probeIn(page).reachOf(element));
}

/** What the replay's own result adds: that the page was lost, or that the control couldn't be used. */
function endingOf({ failed, error, steps }: SpecResult, wasUsed: boolean): Pick<Trial, 'lost' | 'excuse' | 'error'> {
  const problem = failed.find(({ action, detail }) => action !== 'pageerror' || LOST.test(detail))?.detail ?? error;
  if (problem === undefined) return {};
  if (steps[0]?.status !== 'passed') throw new Error(problem);
  return wasUsed && LOST.test(problem) ? { lost: problem } : { excuse: problem, error };
}

/** Opens the page afresh, does the plan, and watches its last gesture. `known`: keys of errors at load. */
export async function runTrial(
  setup: ProbeSetup,
  { control, before, isCareful }: Plan,
  known: string[],
): Promise<Trial> {
  const gesture = { ...control.gesture };
  const steps = [...before, gesture];
  const nothing = {
    checks: [],
    warnings: [],
    sideEffects: [],
    markup: [],
    pageErrors: [],
    logged: [],
    held: [],
    revealed: [],
  };
  const trial: Trial = { ...nothing, steps, ms: 0 };
  let watchers: Watchers;
  let finish: (() => Promise<void>) | undefined;

  async function begin(view: StepView, page: Page): Promise<void> {
    Object.assign(trial, await reach(view, page));
    if (trial.cover) trial.picture = await pictureOf(page, control.selector);
    if (trial.cover || trial.excuse) throw new Error('The control is out of reach, so the replay ends here.');
    if (view.step.action === 'click' && gesture.action === 'click')
      view.step.position = gesture.position = trial.position;
    const look = isCareful ? await inspectControl(view, page, trial.position) : undefined;
    const read = await watchGesture(view, page, watchers);
    finish = async () => {
      Object.assign(trial, await read(), { hasHandler: look?.hasHandler });
      trial.pageErrors = trial.pageErrors.filter(({ key }) => !known.includes(key));
      if (look?.showsOnHover) trial.sideEffects.push('shows something under the pointer');
      if (await look?.hasRedrawn().catch(() => true)) trial.sideEffects.push(REDRAWS);
      if (isCareful || trial.pageErrors.length > 0) trial.picture = await pictureOf(page, control.selector);
    };
  }

  const result = await replayUnsaved(specOn(setup, steps), setup, {
    explain: false,
    timeFor: ({ action }) => (action === 'goto' ? undefined : STEP_TIME_MS),
    async onContext(context, { base }) {
      const pageErrors = new PageErrors(context, setup.ignore);
      pageErrors.hasInput = steps.some(({ action }) => action === 'fill');
      const observer = await EffectObserver.attach(context, base);
      const guard = await RequestGuard.attach(context, {
        allowWrites: setup.allowWrites,
        onAnswer: (request, status) => pageErrors.addAnswer(request, status),
      });
      watchers = { pageErrors, guard, observer };
    },
    async beforeStep(view) {
      const page = view.page();
      if (page && view.index === 1) await view.settle().then(() => watchers.guard.restrictTo(sameAppAs(page.url())));
      if (page && view.index === steps.length) await begin(view, page);
    },
    afterStep: (view, { status }) => view.index === steps.length && status === 'passed' && finish?.(),
  });
  setup.signal?.throwIfAborted();
  const ending = trial.cover || trial.excuse ? {} : endingOf(result, finish !== undefined);
  return { ...trial, ...ending, ms: result.ms };
}
