// Uses one control, and watches what comes of it. A used page can only show that it works; a fault must show on a fresh one.
import type { Reach } from '@witness/extension/page';
import type { AuditName, StepInput } from '@witness/shared-schema';
import { PageLost } from '../replay/failure.ts';
import { whyFailed } from '../replay/inspect/driver.ts';
import { answered } from '../replay/inspect/visit.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import { sourcesOfGesture } from '../replay/sources/failure-sources.ts';
import { saysItDestroys } from '../support/destructive-words.ts';
import { firstLineOf } from '../support/errors.ts';
import { auditView, readLanding } from './audit-view.ts';
import { route, showedSomething } from './faults.ts';
import { inspectControl, rememberLook } from './inspect-control.ts';
import type { OpenPages, ProbePage } from './open-pages.ts';
import type { Plan, Trial } from './plan.ts';
import { pageKey, pictureOf, probeIn, type ProbeSetup, specOn } from './probe-setup.ts';
import { watchGesture } from './watch-gesture.ts';

const LOST = /^The page (hung|crashed)/;
export const REDRAWS = 'redraws the page';

/** What all the trials of one probe share. `known`: the keys of errors at load. */
export interface TrialSetup extends ProbeSetup {
  pages: OpenPages;
  known: string[];
}

function emptyTrial(setup: ProbeSetup, { url, control, before }: Plan): Trial {
  const steps = [...before, { ...control.gesture }];
  const spec = specOn({ ...setup, url: url ?? setup.url }, steps);
  const effects = { checks: [], warnings: [], sideEffects: [], markup: [], pageErrors: [], logged: [], held: [] };
  return { ...effects, revealed: [], findings: [], steps, before: spec.steps.slice(url ? 0 : 1, -1), spec, ms: 0 };
}

async function reach({ driver, page }: ProbePage, gesture: StepInput): Promise<Reach> {
  const [element] = await answered((await driver.view(gesture).target())?.elementHandles() ?? Promise.resolve([]));
  return element ? answered(probeIn(page).reachOf(element)) : { excuse: 'It is not on a fresh page.' };
}

async function lookAround(
  setup: TrialSetup,
  opened: ProbePage,
  trial: Trial,
  isNewPage: boolean,
  wasDark: boolean,
): Promise<void> {
  const { isDark, hasLayer } = await answered(probeIn(opened.page).state());
  if (isNewPage) {
    trial.landing = await readLanding(opened.page);
    await setup.pages.remember({ page: opened.page, url: trial.landing.url }, []);
  } else Object.assign(trial, { switchesTheme: isDark !== wasDark, hasLayer });
  // An error is the right answer to an empty form, and NaN to a word in the place of a number.
  const skip: AuditName[] = isNewPage
    ? []
    : opened.pageErrors.hasInput
      ? ['error-alert', 'raw-value']
      : ['error-alert'];
  if (trial.pageErrors.some(({ kind }) => kind === 'dead-image')) skip.push('dead-image');
  // A phone's menu may push the page aside.
  if (!isNewPage && trial.steps.some(({ action }) => action === 'viewport')) skip.push('cut-off', 'sideways-scroll');
  const found = await auditView(setup, opened, { spec: trial.spec, skip, landing: trial.landing });
  const way = route([...trial.before, trial.steps.at(-1)!]);
  trial.findings = found.map((fault) => ({ ...fault, causes: [...(fault.causes ?? []), ...way] }));
}

/** Fills in the trial as it goes, so that it keeps what was seen if the page is lost. `done`: of the steps before. */
async function perform(setup: TrialSetup, opened: ProbePage, plan: Plan, trial: Trial, done: number): Promise<void> {
  const { control, before, isCareful } = plan;
  const { driver, page, guard, pageErrors } = opened;
  const gesture = trial.steps.at(-1)!;
  const view = driver.view();
  guard.beginAnew();
  pageErrors.hasInput = trial.steps.some(({ action }) => action === 'fill');
  let looksAsBefore: (() => Promise<boolean>) | undefined;
  for (let at = done; at < before.length; at++) {
    if (at === before.length - 1 && control.isMenuAction && !trial.isOnUsedPage)
      looksAsBefore = await rememberLook(view, page);
    const failed = await driver.do(before[at]!);
    if (failed) return void (trial.excuse = whyFailed(failed));
    if (before[at]!.action === 'fill' && at < before.length - 1) continue;
    await view.settle();
    await setup.pages.remember(opened, before.slice(0, at + 1));
  }

  Object.assign(trial, await reach(opened, gesture));
  if (trial.cover && !trial.isOnUsedPage) {
    trial.picture = await pictureOf(page, control.selector);
    trial.sources = await view.sourcesOf(page.mainFrame(), trial.cover.selector);
  }
  if (trial.cover || trial.excuse) return;
  if (gesture.action === 'click') gesture.position = trial.position;
  const look = isCareful ? await inspectControl(driver.view(gesture), page, trial.position) : undefined;
  const read = await watchGesture(driver.view(gesture), opened);
  const [from, { isDark }] = [page.url(), await answered(probeIn(page).state())];
  guard.holdsReads = !setup.allowWrites && saysItDestroys(control.purpose);
  trial.wasUsed = true;
  const failed = await driver.do(gesture);
  if (failed) return void (trial[LOST.test(whyFailed(failed)) ? 'lost' : 'excuse'] = whyFailed(failed));

  Object.assign(trial, await read(), { hasHandler: look?.hasHandler });
  await driver.session.outwaitLoop();
  trial.pageErrors = trial.pageErrors.filter(({ key }) => !setup.known.includes(key));
  if (look?.showsOnHover) trial.sideEffects.push('shows something under the pointer');
  if (await look?.hasRedrawn().catch(() => true)) trial.sideEffects.push(REDRAWS);
  trial.onlyClosesMenu = trial.sideEffects.length === 0 && (await looksAsBefore?.());
  if (trial.isOnUsedPage && trial.pageErrors.length > 0) return;
  if ((isCareful && !plan.isLastChance) || trial.onlyClosesMenu || trial.pageErrors.length > 0) {
    trial.picture = await pictureOf(page, control.selector);
    trial.sources = await sourcesOfGesture(driver.session);
  }
  // What follows a request that was held back, or one that failed, is no state that a person would meet.
  const isFair = trial.held.length === 0 && trial.pageErrors.every(({ kind }) => kind !== 'dead-link');
  if (!isFair || isCareful || (trial.checks.length === 0 && page.url() === from)) return;
  const isNewPage = control.href !== undefined && pageKey(page.url()) !== pageKey(from);
  // What a used page shows is yet to be reported, by the fresh one.
  const scope = trial.isOnUsedPage ? { ...setup, reported: [...setup.reported] } : setup;
  await lookAround(scope, opened, trial, isNewPage, isDark).catch(ignoreIfPageGone);
}

async function tryOn(setup: TrialSetup, opened: ProbePage, plan: Plan, done = 0): Promise<Trial> {
  const startedAt = performance.now();
  const trial: Trial = { ...emptyTrial(setup, plan), isOnUsedPage: opened.isUsed };
  opened.isUsed = true;
  const { session } = opened.driver;
  await session.guard(perform(setup, opened, plan, trial, done), Infinity).catch((error: unknown) => {
    const problem = firstLineOf(error);
    if (trial.wasUsed && LOST.test(problem)) trial.lost = problem;
    else Object.assign(trial, { excuse: problem, error: error instanceof PageLost ? undefined : problem });
  });
  const isSound = !session.ending && !trial.excuse && !trial.isLasting && trial.pageErrors.length === 0;
  const { held, refused } = opened.guard;
  // After a navigation that was stopped, Playwright goes on waiting for it.
  const hasStayed = session.tabs.count === 1 && refused.length === 0 && !held.some(({ isTopLevel }) => isTopLevel);
  if (isSound && hasStayed) await setup.pages.keep(opened);
  else await opened.driver.close();
  setup.signal?.throwIfAborted();
  return { ...trial, ms: Math.round(performance.now() - startedAt) };
}

/** A control that did nothing, or toggled an unstyled class, is tried with care on a fresh page anyway. */
function leavesDoubt({ control }: Plan, trial: Trial): boolean {
  const { cover, excuse, lost, pageErrors, findings, revealed, sideEffects } = trial;
  if (cover || excuse || lost || pageErrors.length + findings.length > 0) return true;
  return control.isMenuAction && revealed.length + sideEffects.length === 0 && showedSomething(control, trial);
}

/** Brings a page to the control, and watches its gesture. */
export async function runTrial(setup: TrialSetup, plan: Plan): Promise<Trial> {
  const url = plan.url ?? setup.url;
  const kept = plan.isCareful ? undefined : await setup.pages.takeUsed(url, plan.before);
  const quick = kept && (await tryOn(setup, kept.used, plan, kept.done));
  if (quick && !(quick.isOnUsedPage && leavesDoubt(plan, quick))) return quick;
  return tryOn(setup, await setup.pages.open(url), plan);
}
