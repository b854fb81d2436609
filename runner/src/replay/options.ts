// The options of a replay, and the hooks by which other commands extend it.
import type { ArgumentOf, OperationName, ValueOf } from './page-agent.ts';
import type { Variables } from './variables.ts';
import type { Phrase, RuleSource } from '@witness/extension/page';
import type { BrowserName, Source, Spec, Step, StepResult } from '@witness/shared-schema';
import type { BrowserContext, BrowserContextOptions, Frame, Locator, Page } from 'playwright-core';
import type { BrowserPool } from '../browser/pool.ts';
import type { AuditFinding, AuditScope } from './audits/finding.ts';

/** What a hook may do at one step. */
export interface StepView {
  step: Step;
  /** Counted from 0. */
  index: number;
  context: BrowserContext;
  /** The app's URL, also when it is served from a folder. */
  base: string | undefined;
  /** After a transient check of text has failed: the words that came and went in place of the expected ones. */
  transientText(): string | undefined;
  variables: Variables;
  /** Reads the step's element once; undefined if there is none. */
  read<Name extends OperationName>(operation: Name, argument?: ArgumentOf<Name>): Promise<ValueOf<Name> | undefined>;
  /** Another step, on the page as it is now. `step` stands in for the spec's. */
  of(index: number, step?: Step): StepView;
  /** The step's tab, if it is open. */
  page(): Page | undefined;
  /** The first match of the step's selector in its frame, if it names one and the frame is there. */
  target(): Promise<Locator | undefined>;
  /** Waits for the page to settle, long timers that are nearly due included. Resolves with what is still busy. */
  settle(): Promise<string[]>;
  /** The same without long timers, as a spec with `settle` waits before a gesture. */
  settleWithoutTimers(): Promise<void>;
  /** What the audits find on the step's page, if it lasts for `timeout` ms. */
  audit(scope: AuditScope, timeout: number): Promise<AuditFinding[]>;
  /** Whether the check at this index holds at this moment. It leaves no trace in the replay. */
  holdsNow(index: number): Promise<boolean>;
  /** Whether a step so far has failed for an audit's finding, or for another role's control. */
  hasFindings(): boolean;
  /** What shows a secret on a page, for a picture's `mask`. */
  secretMasks(page: Page): Promise<Locator[]>;
  /** The lines of the app's source for a selector's first match and its handler, or for a finding's `phrases`. */
  sourcesOf(frame: Frame, subject: string | Phrase[]): Promise<Source[]>;
  /** Where a rule stands, such as `style.css:12`. */
  placeOfRule(rule: RuleSource): Promise<string>;
  /** A URL as the file that a person would open. */
  fileOf(url: string): string;
}

/** For what is built on replay. A hook that throws makes the verdict ERROR. */
export interface ReplayHooks {
  /** Before the first page opens: the place for routes and init scripts. */
  onContext?(context: BrowserContext, app: { base: string | undefined }): unknown;
  beforeStep?(view: StepView): unknown;
  /** Not called for skipped steps. */
  afterStep?(view: StepView, result: StepResult): unknown;
  /** After the last step that ran and the closing settle, with the pages still open. */
  onEnd?(view: StepView): unknown;
  /** The step is only being tried out, so its failure does not shorten the waits of later steps. */
  isTrial?(index: number): boolean;
  /** Device pixels for each CSS pixel. */
  pixelRatio?: number;
  /** Skip the rest after a failed check too. */
  stopAtFirstFailure?: boolean;
  /** False: write no picture, of a failure or for a step, and no baseline. Existing baselines are still compared. */
  screenshots?: boolean;
  /**
   * For `update`: a selector for the element that the step's own no longer finds, as its words have changed. With this
   * hook, any step may also follow a renamed control by its id.
   */
  findRenamed?(index: number, frame: Frame, selector: string): Promise<string | undefined>;
  /** False: don't look for a failure's causes. */
  explain?: boolean;
  /** The step's time in ms, in place of the default. Unlike a `timeout`, it still stretches for a slow request. */
  timeFor?(step: Step, index: number): number | undefined;
}

export interface ReplayOptions {
  pool: Pick<BrowserPool, 'get' | 'newContext' | 'closesLater'>;
  /** Opens the context in place of the pool's browser. The caller closes it. */
  openContext?(options: BrowserContextOptions): Promise<BrowserContext>;
  /** This spec's own output folder. It is made when something is written. */
  outDir: string;
  /** What `serve`, `storageState` and uploads are resolved from. */
  cwd: string;
  /** In place of the spec's. */
  browser?: BrowserName;
  /** In place of the spec's. */
  viewport?: Spec['viewport'];
  /** In place of the spec's, in ms. A step's own still counts. */
  timeout?: number;
  /** A shell command that resets the app's data. It runs first; replays with the same command run one at a time. */
  reset?: string;
  /** How long the app may take to answer after `reset`, in ms. */
  startTimeout?: number;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  /** Answer data requests from the HAR file beside the spec, and send none to a server. */
  offline?: boolean;
  /** Store the data requests of a passing run in a HAR file beside the spec. */
  saveNetwork?: boolean;
  updateBaselines?: boolean;
  /** Keep baselines as `<baselineDir>/<name>.png`, not beside the spec. */
  baselineDir?: string;
  /** Warnings and drift fail the spec. */
  strict?: boolean;
  /** Write a Playwright trace to `<outDir>/trace.zip`. */
  trace?: boolean;
  /** Take a picture after each gesture. */
  film?: boolean;
  signal?: AbortSignal;
  /** The journey has sent a write, such as `POST /orders`. */
  onWrite?(write: string): void;
  onStep?(result: StepResult): void;
  hooks?: ReplayHooks;
}
