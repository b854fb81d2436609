// A replay that can inject a mutant, and that reads the page after each gesture.
import type { Listener, MutationPlan, MutatorEvent } from '@witness/extension/page';
import type { SpecResult, Step } from '@witness/shared-schema';
import type { BrowserContext, Page, Request } from 'playwright-core';
import type { ReplayHooks, StepView } from '../../replay/options.ts';
import { startsGesture } from '../../spec/gestures.ts';
import { type ReplayContext, replayOnce, type Variation } from '../replay-once.ts';
import { beginGesture, BROWSER, type Checkpoint, MUTATOR_PREFIX, mutatorScript, takeCheckpoint } from './checkpoint.ts';
import type { Mutant } from './mutants.ts';

/** What all the runs of one measurement share. */
export type Measurement = ReplayContext;

/** The settled page after a gesture and its checks. */
export interface Pause {
  gesture: number;
  view: StepView;
  tabs: Page[];
  /** A check of this gesture has failed, and the run ends here. */
  hasFailed: boolean;
  observe(): Promise<Checkpoint>;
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
}

const MOST_TYPED = 200;

export const typedIn = (steps: Step[]): string[] =>
  steps
    .flatMap((step) => (startsGesture(step) && 'text' in step && step.text !== undefined ? String(step.text) : []))
    .slice(0, MOST_TYPED);

/** The same for a request in every run: no port of a served folder, no query, no id. */
function nameOfRequest(request: Request, base: string | undefined): string | undefined {
  if (!/^(fetch|xhr)$/.test(request.resourceType()) || !/^https?:/.test(request.url())) return undefined;
  const { origin, pathname } = new URL(request.url());
  const path = pathname.replace(/(?<=\/)(\d+|(?=[^/]*\d)[\w-]{12,})(?=\/|$)/g, '*');
  return `${request.method()} ${base && origin === new URL(base).origin ? '' : origin}${path}`;
}

/** Replays the spec with the breaker in every frame, and stops to look after each gesture. */
export async function watchRun(measurement: Measurement, options: WatchOptions = {}): Promise<WatchedRun> {
  const { loaded } = measurement;
  const { surveys, mutant, waits, atPause = (pause) => pause.observe() } = options;
  const planned = options.steps ?? loaded.spec.steps.map((step, index) => ({ step, index }));
  const plan: MutationPlan = mutant?.plan ?? { surveys };
  const run: Omit<WatchedRun, 'result'> = {
    checkpoints: new Map(),
    isApplied: false,
    listeners: [],
    requests: new Map(),
  };
  const tabs: Page[] = [];
  let latest: { gesture: number; view: StepView; shown: Record<string, string> } | undefined;
  let failed: Step | undefined;

  async function onContext(context: BrowserContext, { base }: { base: string | undefined }): Promise<void> {
    context.on('page', (page) => {
      tabs.push(page);
      page.on('download', () => latest && (latest.shown.download = 'true'));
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
      const name = surveys && nameOfRequest(request, base);
      if (name && !run.requests.has(name)) run.requests.set(name, latest?.gesture ?? 0);
    });
    await context.addInitScript(mutatorScript(plan));
    if (!mutant?.request) return;
    await context.route('**', (route) => {
      const shouldFail = nameOfRequest(route.request(), base) === mutant.request;
      run.isApplied ||= shouldFail;
      (shouldFail ? route.abort('failed') : route.fallback()).catch(() => {});
    });
  }

  async function pauseAndObserve(view: StepView): Promise<void> {
    if (!latest) return;
    const { gesture, shown } = latest;
    const step = loaded.spec.steps[gesture]!;
    await view.settleWithoutTimers();
    const observe = async (): Promise<Checkpoint> => {
      const [first] = run.checkpoints.values();
      const checkpoint = await takeCheckpoint(tabs, plan, {
        typed: typedIn(loaded.spec.steps),
        countsHover: step.action === 'hover' || (step.action === 'press' && step.key.endsWith('Tab')),
        samples: mutant?.samples?.get(gesture) ?? [],
        knownRules: first && Object.values(first).flatMap(({ survey }) => survey?.rules.map(({ key }) => key) ?? []),
      });
      checkpoint[BROWSER] = { outside: shown };
      run.checkpoints.set(gesture, checkpoint);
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
  return { ...run, result };
}
