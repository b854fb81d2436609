import type { Listener, News, Plan } from '@witness/extension/page';
import type { SpecResult, Step } from '@witness/shared-schema';
import type { BrowserContext, Page, Request } from 'playwright-core';
import { type ReplayOptions, replaySpec, type StepView } from '../../replay/replay-spec.ts';
import { isStimulus } from '../../spec/gestures.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import { beginGesture, BREAKER_KEY, breakerScript, BROWSER, type Checkpoint, takeCheckpoint } from './checkpoint.ts';
import type { Break } from './mutants.ts';

/** What all the runs of one measurement share. */
export interface Bench {
  loaded: LoadedSpec;
  replay: Pick<ReplayOptions, 'pool' | 'cwd' | 'outDir' | 'browser' | 'signal'>;
}

/** The settled page after a gesture and its checks. */
export interface Stop {
  gesture: number;
  view: StepView;
  tabs: Page[];
  /** A check of this gesture has failed, and the run ends here. */
  hasFailed: boolean;
  observe(): Promise<Checkpoint>;
}

export interface Watching {
  surveys?: boolean;
  broken?: Break;
  /** In place of the spec's, with the index that each has in the spec; an added check has none. */
  steps?: { step: Step; index?: number }[];
  /** Each step's time in ms, by its index. Default: the spec's own. */
  waits?: number[];
  /** With `waits`: the time of an added check. */
  addedWait?: number;
  /** Make no stops, so that the steps come as fast as in any other run. */
  isPlain?: boolean;
  goesOnAfterFailure?: boolean;
  /** Default: observe. */
  atStop?(stop: Stop): Promise<unknown>;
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
    .flatMap((step) => (isStimulus(step) && 'text' in step && step.text !== undefined ? String(step.text) : []))
    .slice(0, MOST_TYPED);

/** The same for a request in every run: no port of a served folder, no query, no id. */
function nameOfRequest(request: Request, base: string | undefined): string | undefined {
  if (!/^(fetch|xhr)$/.test(request.resourceType()) || !/^https?:/.test(request.url())) return undefined;
  const { origin, pathname } = new URL(request.url());
  const path = pathname.replace(/(?<=\/)(\d+|(?=[^/]*\d)[\w-]{12,})(?=\/|$)/g, '*');
  return `${request.method()} ${base && origin === new URL(base).origin ? '' : origin}${path}`;
}

/** Replays the spec with the breaker in every frame, and stops to look after each gesture. */
export async function watchRun({ loaded, replay }: Bench, watching: Watching = {}): Promise<WatchedRun> {
  const { surveys, broken, waits, atStop = (stop) => stop.observe() } = watching;
  const planned = watching.steps ?? loaded.spec.steps.map((step, index) => ({ step, index }));
  const plan: Plan = broken?.plan ?? { surveys };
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
      if (message.type() !== 'debug' || !message.text().startsWith(BREAKER_KEY)) return;
      const news = JSON.parse(message.text().slice(BREAKER_KEY.length)) as News;
      if ('applied' in news) run.isApplied = true;
      else if (latest)
        run.listeners.push({ ...news, gesture: latest.gesture, file: latest.view.fileOf(news.listener.url) });
    });
    context.on('request', (request) => {
      const name = surveys && nameOfRequest(request, base);
      if (name && !run.requests.has(name)) run.requests.set(name, latest?.gesture ?? 0);
    });
    await context.addInitScript(breakerScript(plan));
    if (!broken?.request) return;
    await context.route('**', (route) => {
      const isDoomed = nameOfRequest(route.request(), base) === broken.request;
      run.isApplied ||= isDoomed;
      (isDoomed ? route.abort('failed') : route.fallback()).catch(() => {});
    });
  }

  async function stopAndLook(view: StepView): Promise<void> {
    if (!latest || watching.isPlain) return;
    const { gesture, shown } = latest;
    const step = loaded.spec.steps[gesture]!;
    await view.settleBriskly();
    const observe = async (): Promise<Checkpoint> => {
      const [first] = run.checkpoints.values();
      const checkpoint = await takeCheckpoint(tabs, plan, {
        typed: typedIn(loaded.spec.steps),
        countsEngagement: step.action === 'hover' || (step.action === 'press' && step.key.endsWith('Tab')),
        samples: broken?.samples?.get(gesture) ?? [],
        knownRules: first && Object.values(first).flatMap(({ survey }) => survey?.rules.map(({ key }) => key) ?? []),
      });
      checkpoint[BROWSER] = { sight: { html: { facts: shown } }, samples: [] };
      run.checkpoints.set(gesture, checkpoint);
      return checkpoint;
    };
    await atStop({ gesture, view, tabs, hasFailed: failed !== undefined, observe });
  }

  async function beforeStep(view: StepView): Promise<void> {
    if (!isStimulus(view.step)) return;
    // What a transient gesture aims at would be gone by the time the page had been read.
    if (!view.step.transient) await stopAndLook(view);
    const gesture = planned[view.index]!.index!;
    if (latest) await beginGesture(tabs, plan, surveys ?? broken?.armed?.includes(gesture) ?? false);
    latest = { gesture, view, shown: {} };
  }

  const steps = planned.map(({ step }) => (waits ? { ...step, timeout: undefined } : step));
  const spec = { ...loaded.spec, steps, timeout: waits ? undefined : loaded.spec.timeout };
  const places = planned.map(({ index }) => loaded.places[index ?? 0]!);
  const result = await replaySpec(
    { ...loaded, spec, places },
    {
      ...replay,
      hooks: {
        onContext,
        beforeStep,
        afterStep: ({ step }, { status }) => status === 'failed' && (failed = step),
        onEnd: (view) => (failed && isStimulus(failed) ? undefined : stopAndLook(view)),
        timeFor: (step, at) =>
          step.action === 'wait' ? undefined : (waits?.[planned[at]?.index ?? -1] ?? watching.addedWait),
        stopAtFirstFailure: !watching.goesOnAfterFailure,
        screenshots: surveys === true,
        explain: !broken,
      },
    },
  );
  return { ...run, result };
}
