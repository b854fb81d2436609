// A replay that can inject a mutant, and that reads the page after each gesture.
import type { Listener, MutationPlan, MutatorEvent } from '@witness/extension/page';
import type { SpecResult, Step } from '@witness/shared-schema';
import type { BrowserContext, Download, Page } from 'playwright-core';
import type { ReplayHooks, StepView } from '../../replay/options.ts';
import { maskOf } from '../../replay/page-secrets.ts';
import { startsGesture } from '../../spec/gestures.ts';
import { type ReplayContext, replayOnce, type Variation } from '../replay-once.ts';
import { beginGesture, BROWSER, type Checkpoint, MUTATOR_PREFIX, mutatorScript, takeCheckpoint } from './checkpoint.ts';
import type { Mutant } from './mutants.ts';
import { emptyDownload, fileFact, nameOfRequest, type SentField, sentFact } from './traffic-mutants.ts';
import { typedFieldsOf, withoutValue } from './traffic-mutants.ts';

/** What all the runs of one measurement share. */
export type Measurement = ReplayContext;

/** The settled page after a gesture and its checks. */
export interface Pause {
  gesture: number;
  view: StepView;
  tabs: Page[];
  /** A check of this gesture has failed, and the run ends here. */
  hasFailed: boolean;
  /** With `brokenNow`, the page is read for that mutant, and the reading is not kept as the run's. */
  observe(brokenNow?: Mutant): Promise<Checkpoint>;
}

export interface WatchOptions {
  surveys?: boolean;
  mutant?: Mutant;
  steps?: Variation['steps'];
  /** Each step's time in ms, by its index. Default: the spec's own. */
  waits?: number[];
  /** With `waits`: the time of an added check. */
  addedWait?: number;
  goesOnAfterFailure?: boolean;
  /** Default: observe. */
  atPause?(pause: Pause): Promise<unknown>;
}

export interface WatchedRun {
  result: SpecResult;
  /** By the index of the gesture that each follows. */
  checkpoints: Map<number, Checkpoint>;
  isApplied: boolean;
  listeners: { listener: Listener; hasActed: boolean; gesture: number; file: string }[];
  /** Each request that the page's script made, with the first gesture that led to it. */
  requests: Map<string, number>;
  fields: (SentField & { gesture: number })[];
}

const MOST_TYPED = 200;

const isCostlyCheck = ({ action, kept }: Step): boolean => kept === true || /^(audit|expect_view)$/.test(action);

export const typedIn = (steps: Step[]): string[] =>
  steps
    .flatMap((step) => (startsGesture(step) && 'text' in step && step.text !== undefined ? String(step.text) : []))
    .slice(0, MOST_TYPED);

/** Replays the spec with the mutator in every frame, and stops to look after each gesture. */
export async function watchRun(measurement: Measurement, options: WatchOptions = {}): Promise<WatchedRun> {
  const { loaded } = measurement;
  const { surveys, mutant, waits, atPause = (pause) => pause.observe() } = options;
  // These take the most time, and can't fail before the mutant has come into play.
  const planned = (options.steps ?? loaded.spec.steps.map((step, index) => ({ step, index }))).filter(
    ({ step, index = Infinity }) => options.steps || index > (mutant?.from ?? -1) || !isCostlyCheck(step),
  );
  const typed = typedIn(loaded.spec.steps);
  const plan: MutationPlan = mutant?.plan ?? { surveys };
  const run: Omit<WatchedRun, 'result'> = {
    checkpoints: new Map(),
    isApplied: false,
    listeners: [],
    requests: new Map(),
    fields: [],
  };
  const tabs: Page[] = [];
  let latest: { gesture: number; view: StepView; shown: Record<string, string>; download?: Download } | undefined;
  let failed: Step | undefined;

  async function onContext(context: BrowserContext, { base }: { base: string | undefined }): Promise<void> {
    context.on('page', (page) => {
      tabs.push(page);
      page.on('download', (download) => {
        if (mutant?.kind === 'download' && latest?.gesture === mutant.from) {
          emptyDownload(download);
          run.isApplied = true;
        }
        if (latest) Object.assign(latest, { download }).shown.download = 'true';
      });
    });
    context.on('dialog', (dialog) => latest && (latest.shown.dialog = dialog.message()));
    context.on('console', (message) => {
      if (message.type() !== 'debug' || !message.text().startsWith(MUTATOR_PREFIX)) return;
      const event = JSON.parse(message.text().slice(MUTATOR_PREFIX.length)) as MutatorEvent;
      if ('applied' in event) run.isApplied = true;
      else if (latest)
        run.listeners.push({ ...event, gesture: latest.gesture, file: latest.view.fileOf(event.listener.url) });
    });
    context.on('request', (request) => {
      const [name, gesture] = [nameOfRequest(request, base), latest?.gesture ?? 0];
      if (!name) return;
      if (!run.requests.has(name) && !request.isNavigationRequest()) run.requests.set(name, gesture);
      for (const field of typedFieldsOf(request, name, typed)) {
        run.fields.push({ ...field, gesture });
        if (latest && mutant?.field?.value !== field.value) Object.assign(latest.shown, sentFact(field));
      }
    });
    await context.addInitScript(mutatorScript(plan));
    if (!mutant?.request) return;
    await context.route('**', (route, request) => {
      const isHit = nameOfRequest(request, base) === mutant.request;
      const postData = isHit && mutant.field ? withoutValue(request.postData() ?? '', mutant.field.value) : undefined;
      run.isApplied ||= isHit;
      (isHit && !mutant.field ? route.abort('failed') : route.fallback({ postData })).catch(() => {});
    });
  }

  async function pauseAndObserve(view: StepView): Promise<void> {
    if (!latest) return;
    const { gesture, shown } = latest;
    if (mutant && gesture < mutant.from && !failed) return;
    const step = loaded.spec.steps[gesture]!;
    await view.settleWithoutTimers();
    if (latest.download) Object.assign(shown, await fileFact(latest.download, maskOf(view.context)));
    const observe = async (brokenNow?: Mutant): Promise<Checkpoint> => {
      const [first] = run.checkpoints.values();
      const checkpoint = await takeCheckpoint(tabs, plan, {
        typed,
        countsHover: step.action === 'hover' || (step.action === 'press' && step.key.endsWith('Tab')),
        samples: (brokenNow ?? mutant)?.samples?.get(gesture) ?? [],
        knownRules: first && Object.values(first).flatMap(({ survey }) => survey?.rules.map(({ key }) => key) ?? []),
      });
      checkpoint[BROWSER] = { outside: shown };
      if (!brokenNow) run.checkpoints.set(gesture, checkpoint);
      return checkpoint;
    };
    await atPause({ gesture, view, tabs, hasFailed: failed !== undefined, observe });
  }

  async function beforeStep(view: StepView): Promise<void> {
    if (!startsGesture(view.step)) return;
    // What a transient gesture aims at would be gone by the time the page had been read.
    if (!view.step.transient) await pauseAndObserve(view);
    const gesture = planned[view.index]!.index!;
    if (latest) await beginGesture(tabs, plan, surveys ?? mutant?.armed?.includes(gesture) ?? false);
    latest = { gesture, view, shown: {} };
  }

  const steps = planned.map(({ step, index }) => ({ step: waits ? { ...step, timeout: undefined } : step, index }));
  const hooks: ReplayHooks = {
    onContext,
    beforeStep,
    afterStep: ({ step }, { status }) => status === 'failed' && (failed = step),
    onEnd: (view) => (failed && startsGesture(failed) ? undefined : pauseAndObserve(view)),
    timeFor: (step, at) =>
      step.action === 'wait' ? undefined : (waits?.[planned[at]?.index ?? -1] ?? options.addedWait),
    stopAtFirstFailure: !options.goesOnAfterFailure,
    screenshots: surveys === true,
    explain: !mutant,
  };
  const result = await replayOnce(measurement, hooks, {
    steps,
    settings: waits && { timeout: undefined },
    isMutated: mutant !== undefined,
  });
  const failures = result.failed.map((failure) => {
    const index = options.steps ? undefined : planned[(failure.step ?? 0) - 1]?.index;
    return index === undefined ? failure : { ...failure, step: index + 1 };
  });
  return { ...run, result: { ...result, failed: failures } };
}
