// The state of one replay.
import type { NetworkMode } from './saved-network/network-mode.ts';
import { Variables } from './variables.ts';
import { setTimeout as delay } from 'node:timers/promises';
import { PageLoops } from './page-loops.ts';
import type { Mask } from '@witness/shared-schema/secrets';
import { maskForSpec } from '../spec/known-secrets.ts';
import { useMask } from './page-secrets.ts';
import type { BrowserName, FindingIdentity, Notice, Place, Spec } from '@witness/shared-schema';
import type { BrowserContext, Frame } from 'playwright-core';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { LeftoverData } from './causes/leftover-data.ts';
import { LONGEST_STRETCH_MS } from './clock.ts';
import { Dialogs } from './dialogs.ts';
import { PageLost } from './failure.ts';
import { Traffic } from './network/traffic.ts';
import type { ReplayOptions } from './options.ts';
import type { ValueOf } from './page-agent.ts';
import { followHiddenBodies } from './network/hidden-bodies.ts';
import { KnownErrors } from './known-errors.ts';
import { PageLog } from './page-log.ts';
import { Settling } from './settling.ts';
import type { SourceFinder } from './sources/source-finder.ts';
import { Tabs } from './tabs.ts';

/** A page that answers nothing for this long, and for the whole of its step's time, has hung. */
export const HUNG_AFTER_MS = 6000;
/** A loop has reached its limit well before this. */
const LOOP_WATCH_MS = 20_000;
const LOOP_POLL_MS = 50;
const WATCHDOG_TICK_MS = 500;

export interface SessionSetup {
  loaded: LoadedSpec;
  options: ReplayOptions;
  context: BrowserContext;
  browser: BrowserName;
  /** A Firefox without Playwright's patches, which can't do everything. */
  isStockFirefox: boolean;
  base: string | undefined;
  warnings: Notice[];
  network?: NetworkMode;
}

/** Everything that the steps of one replay share. */
export class Session {
  readonly setup: SessionSetup;
  readonly spec: Spec;
  readonly redact: Mask;
  readonly log: PageLog;
  readonly tabs: Tabs;
  readonly traffic: Traffic;
  readonly dialogs: Dialogs;
  readonly loops: PageLoops;
  readonly leftovers: LeftoverData;
  readonly variables: Variables;
  readonly settling = new Settling(this);
  /** By `capture_style`'s `var`; undefined where the capture failed. */
  readonly captured = new Map<string, string | undefined>();
  /** The element as it was before the gesture, by the index of each `expect_effect`; null if it wasn't there. */
  readonly snapshotsBefore = new Map<number, ValueOf<'readBeforeGesture'> | null>();
  /** The faults that views have failed for, each with the number of the step that reported it. */
  readonly viewFaults = new Map<string, number>();
  /** Selectors that have already timed out once without a match, each with the fallback that took its place. */
  readonly drifted = new Map<string, string>();
  /** The baselines that were not there to compare with, each with the picture that may become it. */
  readonly missingBaselines: { path: string; shown: string; picture: Buffer }[] = [];
  /** Whether the check at this index holds at this moment. The step loop provides it. */
  holdsNow!: (index: number) => Promise<boolean>;
  /** What the audits have reported so far. */
  readonly findings: FindingIdentity[] = [];
  /** The gestures so far: each one's step number, when it began, how long the log was then, and its frame. */
  readonly gestures: { number: number; at: number; logged: number; isInput: boolean; frame?: Frame }[] = [];
  /** The mocks that are in force, each with the index of its step. */
  readonly mocks: { index: number; wasUsed(): boolean }[] = [];
  /** What views have said so far of controls that belong to another role. */
  readonly foreignControls = new Set<string>();
  /** The one-time code that was last typed from each TOTP variable. */
  readonly codes = new Map<string, string>();
  hasFailed = false;
  /** Why nothing more can be done. */
  ending: Error | undefined;
  #sourceFinder: SourceFinder | undefined;
  readonly #waiting = new Set<(reason: Error) => void>();

  constructor(setup: SessionSetup) {
    const { loaded, context } = (this.setup = setup);
    this.spec = loaded.spec;
    this.variables = new Variables(this.spec, setup.network?.saved?.seed);
    this.redact = maskForSpec(loaded, setup.options.cwd);
    useMask(context, this.redact);
    this.log = new PageLog(this.spec.ignore, this.redact, new KnownErrors(this.spec.known, setup.base));
    this.tabs = new Tabs(context, () => this.end(new PageLost('The page crashed, as when it runs out of memory.')));
    this.loops = new PageLoops(context, (description) => this.end(new PageLost(description)));
    this.traffic = new Traffic(context, this.log);
    if (this.spec.steps.some((step) => step.action === 'expect_request' && (step.fields ?? step.operation)))
      followHiddenBodies(context);
    this.leftovers = new LeftoverData(this);
    this.dialogs = new Dialogs(loaded.secrets, this.spec);
    context.on('console', (message) => this.log.addConsole(message));
    context.on('weberror', (error) => this.log.addException(error.error()));
    context.on('dialog', (dialog) => {
      const message = this.dialogs.answer(dialog);
      if (message) this.log.add({ kind: 'dialog', message });
    });
  }

  /** Loaded at the first failure, with the reader of source maps. */
  async sourceFinder(): Promise<SourceFinder> {
    const { SourceFinder } = await import('./sources/source-finder.ts');
    const { options, base, context } = this.setup;
    const around = { cwd: options.cwd, base, serve: this.spec.serve, context, responses: this.traffic.sources };
    return (this.#sourceFinder ??= new SourceFinder(around));
  }

  warn(message: string, place?: Place): void {
    const { warnings } = this.setup;
    if (!warnings.some((warning) => warning.message === message)) warnings.push({ message, ...(place && { place }) });
  }

  /** Makes everything that waits, and everything that is asked from now on, throw the reason. */
  end(reason: Error): void {
    this.ending ??= reason;
    for (const stop of this.#waiting) stop(this.ending);
  }

  /** Playwright waits for ever on a page that is stuck in a script, so every call to the page goes through here. */
  guard<Result>(work: Promise<Result>, patience = 0): Promise<Result> {
    const startedAt = performance.now();
    let quietFrom = startedAt;
    return new Promise((resolve, reject) => {
      const watchdog = setInterval(() => {
        const now = performance.now();
        const navigation = this.traffic.navigations[0]?.url;
        if (navigation && now - startedAt < LONGEST_STRETCH_MS) quietFrom = now;
        if (now - quietFrom < HUNG_AFTER_MS || now - startedAt < patience) return;
        const silence = `for ${Math.round((now - startedAt) / 1000)} s`;
        const hung = `The page hung: it did not answer ${silence}. A script may be in an endless loop.`;
        this.end(new PageLost(navigation ? `${navigation} did not answer ${silence}.` : hung));
      }, WATCHDOG_TICK_MS);
      const finish = (): void => {
        clearInterval(watchdog);
        this.#waiting.delete(stop);
      };
      const stop = (reason: unknown): void => {
        finish();
        reject(this.ending ?? reason);
      };
      this.#waiting.add(stop);
      work.then((result) => {
        finish();
        resolve(result);
      }, stop);
      if (this.ending) stop(this.ending);
    });
  }

  /** If the page may be in a loop, waits until it has come to rest, or the loop has ended the session. */
  async outwaitLoop(): Promise<void> {
    const until = performance.now() + LOOP_WATCH_MS;
    while (!this.ending && this.loops.isSuspected && performance.now() < until) await delay(LOOP_POLL_MS);
  }

  sleep(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const sleeping = new Promise<void>((resolve) => (timer = setTimeout(resolve, ms)));
    return this.guard(sleeping, Infinity).finally(() => clearTimeout(timer));
  }
}
