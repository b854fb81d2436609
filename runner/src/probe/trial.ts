import type { Control, Reach } from '@witness/extension/page';
import type { StepInput } from '@witness/shared-schema';
import type { BrowserContext, Page } from 'playwright-core';
import { answered, replayUnsaved } from '../inspect/visit.ts';
import { EffectObserver, type Effects } from '../observe/effects.ts';
import type { StepView } from '../replay/options.ts';
import { Fence, withoutQuery } from './fence.ts';
import { type Mishap, Mishaps } from './mishaps.ts';
import { CONTEXT_OPTIONS, type Picture, pictureOf, probeIn, shoot, specOn, type Stage } from './stage.ts';

/** The page has settled before each step, so one that can't be done soon can't be done. */
const STEP_TIME_MS = 2000;
const MOST_REVEALED = 12;
const LOST = /^The page (hung|crashed)/;

export interface Plan {
  control: Control;
  /** What is done on the fresh page before the control is used. */
  before: StepInput[];
  /** Also compare the pixels, which is slower. */
  isCareful?: boolean;
}

/** What came of using one control on a fresh page. */
export interface Trial extends Effects, Reach {
  /** All that was done after opening the page. */
  steps: StepInput[];
  /** What it did that no check shows, each to follow "It". */
  deeds: string[];
  mishaps: Mishap[];
  logged: string[];
  /** The requests of its own that were held back. */
  held: string[];
  /** The page hung or crashed. */
  lost?: string;
  revealed: Control[];
  ms: number;
  picture?: Picture;
}

/** Ends a trial whose control can't be used. */
class Unreachable extends Error {}

function listenForDeeds(context: BrowserContext, page: Page, deeds: string[]): void {
  context.on('dialog', () => deeds.push('opens a dialog'));
  context.on('page', () => deeds.push('opens a tab'));
  page.on('download', () => deeds.push('downloads a file'));
  page.on('filechooser', () => deeds.push('asks for a file'));
  page.on('domcontentloaded', () => deeds.push('loads a page'));
}

/** Rests the pointer on the control. Gives a way to ask later whether anything was drawn differently after that. */
async function watchPixels(view: StepView, page: Page, trial: Trial): Promise<() => Promise<boolean>> {
  const probe = await probeIn(page);
  const read = (): Promise<string> => answered(probe.evaluate((own) => own.visibleText(document.body)));
  const resting = await read();
  const target = (await view.target())?.first();
  await target?.hover({ position: trial.position, timeout: STEP_TIME_MS }).catch(() => {});
  await view.settle();
  if ((await read()) !== resting) trial.deeds.push('shows something under the pointer');
  const unfocused = async (): Promise<Buffer> => {
    await answered(page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur()));
    await view.settle();
    return shoot(page);
  };
  const before = await unfocused();
  return async () => !before.equals(await unfocused());
}

/** Opens the page afresh, does the plan, and watches its last gesture. Throws if the browser is lost. */
export async function runTrial(stage: Stage, { control, before, isCareful }: Plan, known: Set<string>): Promise<Trial> {
  const steps = [...before, control.gesture];
  const trial: Trial = {
    steps,
    checks: [],
    warnings: [],
    deeds: [],
    mishaps: [],
    logged: [],
    held: [],
    revealed: [],
    ms: 0,
  };
  let fence: Fence;
  let mishaps: Mishaps;
  let observer: EffectObserver;
  let finish: (() => Promise<void>) | undefined;

  async function begin(view: StepView, page: Page): Promise<void> {
    await view.settle();
    const probe = await probeIn(page);
    const target = await view.target();
    const [element] = target ? await answered(target.elementHandles()) : [];
    const reach = element && (await answered(probe.evaluate((own, each) => own.reachOf(each as Element), element)));
    Object.assign(trial, reach ?? { excuse: 'It is not on a fresh page.' });
    if (trial.cover) trial.picture = await pictureOf(page, control.selector);
    if (trial.cover || trial.excuse) throw new Unreachable();
    if (view.step.action === 'click' && trial.position) {
      steps[steps.length - 1] = { ...control.gesture, position: (view.step.position = trial.position) } as StepInput;
    }
    const hasRedrawn = isCareful ? await watchPixels(view, page, trial).catch(() => undefined) : undefined;
    const list = await answered(probe.evaluateHandle((own) => own.survey()));
    await observer.begin(view.step, target);
    const outlets = await answered(probe.evaluateHandle((own, holds) => own.watchOutlets(holds), !stage.allowWrites));
    const earlier = { held: fence.held.length, calls: mishaps.calls, logged: mishaps.logged.length };
    const old = new Set([...known, ...mishaps.all.map(({ key }) => key)]);
    listenForDeeds(view.context, page, trial.deeds);

    finish = async () => {
      await view.settle();
      Object.assign(trial, await observer.finish());
      // Once the page is left, nothing more can be asked of it.
      const { used, held } = await answered(outlets.jsonValue()).catch(() => ({ used: [], held: [] }));
      const kept = fence.held.slice(earlier.held);
      trial.held = [
        ...kept.map((each) => `${each.method()} ${withoutQuery(each.url())}`),
        ...held.map((url) => `a message to ${withoutQuery(url)}`),
      ];
      trial.deeds.push(...used, ...fence.refused.slice(0, 1).map((url) => `leads to ${withoutQuery(url)}`));
      if (mishaps.calls > earlier.calls || held.length > 0 || kept.some((each) => each.isNavigationRequest()))
        trial.deeds.push('sends a request');
      // What follows a request that was held back is the probe's doing.
      const isSpoilt = held.length > 0 || fence.held.slice(atLoad).some((each) => each.resourceType() !== 'ping');
      trial.mishaps = isSpoilt ? [] : mishaps.all.filter(({ key }) => !old.has(key));
      trial.logged = mishaps.logged.slice(earlier.logged);
      if (await hasRedrawn?.().catch(() => false)) trial.deeds.push('redraws the page');
      if (isCareful || trial.mishaps.length > 0) trial.picture = await pictureOf(page, control.selector);
      else if (!isSpoilt) {
        const listing = answered(list.evaluate((own, most) => own(most, 'new').controls, MOST_REVEALED));
        trial.revealed = await listing.catch(() => []);
      }
    };
  }

  let atLoad = 0;
  const result = await replayUnsaved(specOn(stage, steps), stage, {
    contextOptions: CONTEXT_OPTIONS,
    explain: false,
    timeFor: ({ action }) => (action === 'goto' ? undefined : STEP_TIME_MS),
    async onContext(context, { base }) {
      mishaps = new Mishaps(context, stage.ignore);
      mishaps.hasInput = steps.some(({ action }) => action === 'fill');
      [fence, observer] = await Promise.all([Fence.around(context, stage), EffectObserver.attach(context, base)]);
    },
    async beforeStep(view) {
      const page = view.page();
      if (!page) return;
      if (view.index === 1) {
        await view.settle();
        await fence.close(page);
        atLoad = fence.held.length;
      }
      if (view.index === steps.length) await begin(view, page);
    },
    afterStep: (view, { status }) => view.index === steps.length && status === 'passed' && finish?.(),
  });
  stage.signal?.throwIfAborted();
  trial.ms = result.ms;
  if (trial.cover || trial.excuse) return trial;
  const failure = result.failed.find(({ action, detail }) => action !== 'pageerror' || LOST.test(detail))?.detail;
  const problem = failure ?? result.error;
  if (problem === undefined) return trial;
  if (finish && LOST.test(problem)) return { ...trial, lost: problem };
  if (result.steps[0]?.status !== 'passed') throw new Error(problem);
  return { ...trial, excuse: problem };
}
