// Uses one control on a freshly loaded page.
import type { Reach } from '@witness/extension/page';
import type { AuditName, SpecResult } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import { answered, replayUnsaved } from '../replay/inspect/visit.ts';
import { RequestGuard, sameAppAs } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import { saysItDestroys } from '../support/destructive-words.ts';
import { auditView } from './audit-view.ts';
import { route } from './faults.ts';
import { inspectControl, rememberLook } from './inspect-control.ts';
import { PageErrors } from './page-errors.ts';
import type { Plan, Trial } from './plan.ts';
import { pageKey, pictureOf, probeIn, type ProbeSetup, specOn, STEP_TIME_MS } from './probe-setup.ts';
import { type Watchers, watchGesture } from './watch-gesture.ts';

const LOST = /^The page (hung|crashed)/;
const MOST_ON_LANDING = 60;
export const REDRAWS = 'redraws the page';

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
  { url, control, before, isCareful }: Plan,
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
  const spec = specOn({ ...setup, url: url ?? setup.url }, steps);
  const trial: Trial = { ...nothing, steps, before: spec.steps.slice(url ? 0 : 1, -1), spec, findings: [], ms: 0 };
  let looksAsBefore: (() => Promise<boolean>) | undefined;
  let watchers: Watchers;
  let finish: (() => Promise<void>) | undefined;

  async function lookAround(view: StepView, page: Page, from: { url: string; isDark: boolean }): Promise<void> {
    const probe = probeIn(page);
    const isNewPage = control.href !== undefined && pageKey(page.url()) !== pageKey(from.url);
    if (isNewPage) {
      const [{ controls }, fills] = await answered(
        Promise.all([probe.listControls(MOST_ON_LANDING), probe.fillsOfPage()]),
      );
      trial.landing = { url: page.url(), controls, fills };
    } else trial.switchesTheme = (await answered(probe.pageTraits())).isDark !== from.isDark;
    // An error is the right answer to an empty form, and NaN to a word in the place of a number.
    const skip: AuditName[] = isNewPage
      ? []
      : watchers.pageErrors.hasInput
        ? ['error-alert', 'raw-value']
        : ['error-alert'];
    if (trial.pageErrors.some(({ kind }) => kind === 'dead-image')) skip.push('dead-image');
    const found = await auditView(setup, view, page, { spec, skip, isNewPage });
    trial.findings = found.map((fault) => ({
      ...fault,
      causes: [...(fault.causes ?? []), ...route([...trial.before, gesture])],
    }));
  }

  async function begin(view: StepView, page: Page): Promise<void> {
    Object.assign(trial, await reach(view, page));
    if (trial.cover) trial.picture = await pictureOf(page, control.selector);
    if (trial.cover || trial.excuse) throw new Error('The control is out of reach, so the replay ends here.');
    if (view.step.action === 'click' && gesture.action === 'click')
      view.step.position = gesture.position = trial.position;
    const look = isCareful ? await inspectControl(view, page, trial.position) : undefined;
    const read = await watchGesture(view, page, watchers);
    const from = { url: page.url(), isDark: (await answered(probeIn(page).pageTraits())).isDark };
    watchers.guard.holdsReads = !setup.allowWrites && saysItDestroys(control.purpose);
    finish = async () => {
      Object.assign(trial, await read(), { hasHandler: look?.hasHandler });
      trial.pageErrors = trial.pageErrors.filter(({ key }) => !known.includes(key));
      if (look?.showsOnHover) trial.sideEffects.push('shows something under the pointer');
      if (await look?.hasRedrawn().catch(() => true)) trial.sideEffects.push(REDRAWS);
      if (isCareful || trial.pageErrors.length > 0) trial.picture = await pictureOf(page, control.selector);
      if (trial.sideEffects.length === 0 && (await looksAsBefore?.())) {
        Object.assign(trial, { onlyClosesMenu: true, picture: await pictureOf(page) });
      }
      // What follows a request that was held back, or one that failed, is no state that a person would meet.
      const isFair = trial.held.length === 0 && trial.pageErrors.every(({ kind }) => kind !== 'dead-link');
      const hasShown = trial.checks.length > 0 || page.url() !== from.url;
      if (isFair && hasShown && !isCareful) await lookAround(view, page, from).catch(ignoreIfPageGone);
    };
  }

  const result = await replayUnsaved(spec, setup, {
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
      if (page && view.index === steps.length - 1 && view.index > 0 && control.isMenuAction)
        looksAsBefore = await rememberLook(view, page);
      if (page && view.index === steps.length) await begin(view, page);
    },
    afterStep: (view, { status }) => view.index === steps.length && status === 'passed' && finish?.(),
  });
  setup.signal?.throwIfAborted();
  const ending = trial.cover || trial.excuse ? {} : endingOf(result, finish !== undefined);
  return { ...trial, ...ending, ms: result.ms };
}
