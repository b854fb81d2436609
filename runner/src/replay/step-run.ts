// What a step's handler works with.
import { isTotpVariable } from '@witness/shared-schema/secrets';
import { startsGesture } from '../spec/gestures.ts';
import { isByMeaning } from '@witness/shared-schema/evidence';
import { hasSubstitution } from '@witness/shared-schema';
import type { ActionName, Place, ResultImage, StepResult, Step } from '@witness/shared-schema';
import type { Frame, Locator, Page } from 'playwright-core';
import { NAVIGATION_TIME_MS, STEP_TIME_MS } from '../spec/timeouts.ts';
import { firstLineOf, NoVerdict } from '../support/errors.ts';
import { Clock, type TimeLimit } from './clock.ts';
import { StepFailure } from './failure.ts';
import { type ArgumentOf, operate, type OperationName, type ValueOf } from './page-agent.ts';
import type { Session } from './session.ts';

export const NAVIGATIONS = new Set<ActionName>(['goto', 'back', 'forward', 'reload', 'switch_role']);
const BAD_SELECTOR =
  /while parsing (css )?selector|Unknown engine|not a valid (selector|XPath)|Malformed selector|Unknown attribute|selector cannot be first|Role must not be empty|Invalid regular expression|is only supported for roles|attribute must be|Only one of the selectors|engine expects|not a legal expression/i;

/** Does one action. Resolves with what was seen, and throws a StepFailure if the app fails the step. */
export type Handler<Name extends ActionName> = (step: Step<Name>, run: StepRun) => Promise<string | void>;
export type Handlers<Names extends ActionName> = { [Name in Names]: Handler<Name> };

/** One step while it runs: its time, and its way to its tab, frame and element. */
export class StepRun {
  readonly session: Session;
  step: Step;
  readonly index: number;
  readonly images: ResultImage[] = [];
  /** Goes into the step's result, whether it passes or fails. */
  readonly evidence: Pick<StepResult, 'notices' | 'wireframes'> = {};
  /** The step's own, until a fallback takes its place. */
  selector: string | undefined;
  /** What was last looked for, which for a drag may be its other end. */
  sought: string | undefined;
  /** For a transient check of text: the last words that its element showed, and no longer does. */
  transientText: string | undefined;
  /** The element to ring in the picture of a failure, for a step that names none. */
  culprit: string | undefined;
  /** Closes what was opened for this step alone. */
  cleanUp: (() => Promise<void>) | undefined;
  clock: Clock;
  #frame: Frame | undefined;

  constructor(session: Session, index: number, step = session.spec.steps[index]!) {
    this.session = session;
    this.index = index;
    this.step = step;
    this.selector = 'selector' in step ? step.selector : undefined;
    this.clock = new Clock(this.#limit());
  }

  get place(): Place | undefined {
    return this.session.setup.loaded.places[this.index];
  }

  /** How messages call the element. */
  get subject(): string {
    return this.selector ?? 'The page';
  }

  /** The step's text, or its secret. */
  textOf({ text, env }: { text?: string | number; env?: string }): string {
    const value =
      env === undefined ? String(text) : (this.session.codes.get(env) ?? this.session.setup.loaded.secrets[env]);
    if (value === undefined) throw new NoVerdict(`The secret ${env} is not set.`);
    return value;
  }

  /** Fills in variables and relative dates. Today is what the page's own `Date` says. */
  async fill<Value extends Partial<Step>>(fields: Value): Promise<Value> {
    if (!hasSubstitution(fields)) return fields;
    const page = this.session.tabs.at(this.step.tab ?? 0);
    const read = (): Promise<string> | undefined => page?.evaluate(() => new Date().toDateString());
    const today = await this.guard(Promise.resolve(read()?.catch(read)));
    return this.session.variables.fill(fields, today ? new Date(today) : new Date());
  }

  async fillInStep(): Promise<void> {
    this.step = await this.fill(this.step);
    this.selector = 'selector' in this.step ? this.step.selector : undefined;
    const { step, session } = this;
    if (!('env' in step && step.env && isTotpVariable(step.env) && startsGesture(step))) return;
    const code = await (await import('./sign-in/one-time-codes.ts')).takeCode(session, step.env);
    if (code) session.codes.set(step.env, code);
  }

  restartClock(): void {
    this.clock = new Clock(this.#limit());
  }

  /** Waits for a call to the page, unless the page hangs or the replay ends. */
  guard<Result>(work: Promise<Result>, patience = this.clock.remaining): Promise<Result> {
    return this.session.guard(work, patience);
  }

  page(): Page {
    const { tabs } = this.session;
    const tab = this.step.tab ?? 0;
    const page = tabs.at(tab);
    if (page) return page;
    const isClosed = tab < tabs.count;
    throw new StepFailure({ detail: `Tab ${tab} ${isClosed ? 'is closed' : 'did not open'}.`, final: isClosed });
  }

  /** The frame that the step names. `isHidden` says that a person could not see that frame. */
  async frame(): Promise<{ frame: Frame; isHidden: boolean }> {
    let frame = this.page().mainFrame();
    let isHidden = false;
    for (const selector of ('frame' in this.step && this.step.frame) || []) {
      this.#frame = frame;
      isHidden ||= !(await this.#operate(frame, selector, 'shown')).value;
      const holder = await this.#asking(selector, frame.$(selector));
      const inner = holder && (await this.#asking(selector, holder.contentFrame()));
      holder?.dispose().catch(() => {});
      if (!inner?.url()) {
        throw new StepFailure({ detail: `No frame matches ${selector}.`, topic: { about: 'missing' } });
      }
      frame = inner;
    }
    return { frame: (this.#frame = frame), isHidden };
  }

  /** The frame in which something was last looked for. */
  get lastFrame(): Frame | undefined {
    return this.#frame?.isDetached() ? undefined : this.#frame;
  }

  /** The first match, in the frame that was last resolved. */
  locator(selector = this.selector ?? 'html'): Locator {
    return (this.#frame ?? this.page().mainFrame()).locator(selector).first();
  }

  /** Reads once the matches of a selector, of which there may be none. */
  async query<Name extends OperationName>(
    operation: Name,
    argument?: ArgumentOf<Name>,
    selector = this.selector ?? 'html',
  ): Promise<{ count: number; value?: ValueOf<Name>; inHiddenFrame: boolean }> {
    const { frame, isHidden } = await this.frame();
    return { ...(await this.#operate(frame, selector, operation, argument)), inHiddenFrame: isHidden };
  }

  /** Reads once the first match, which must exist. */
  async ask<Name extends OperationName>(
    operation: Name,
    argument?: ArgumentOf<Name>,
    selector = this.selector ?? 'html',
  ): Promise<ValueOf<Name>> {
    const { count, value, inHiddenFrame } = await this.query(operation, argument, selector);
    if (count === 0) throw new StepFailure({ detail: `Nothing matches ${selector}.`, topic: { about: 'missing' } });
    if (count > 1 && isByMeaning(selector)) {
      const causes = ['A row, a cell or a labelled value must be the only one of its name.'];
      throw new StepFailure({
        detail: `${selector} matches ${count} elements, so it names none.`,
        causes,
        doubled: selector,
      });
    }
    if (inHiddenFrame && !('includeHidden' in this.step && this.step.includeHidden)) {
      throw new StepFailure({ detail: `The frame that holds ${selector} is not visible.` });
    }
    return value as ValueOf<Name>;
  }

  #operate<Name extends OperationName>(
    frame: Frame,
    selector: string,
    operation: Name,
    argument?: ArgumentOf<Name>,
  ): ReturnType<typeof operate<Name>> {
    this.sought = selector;
    return this.#asking(selector, operate(frame, selector, operation, argument));
  }

  /** A page that is being replaced makes calls fail in many ways, and all of them are worth another try. */
  async #asking<Result>(selector: string, call: Promise<Result>): Promise<Result> {
    try {
      return await this.guard(call);
    } catch (error) {
      if (this.session.ending) throw error;
      const firstLine = firstLineOf(error);
      if (BAD_SELECTOR.test(firstLine)) throw new NoVerdict(`The selector ${selector} can't be parsed: ${firstLine}`);
      throw new StepFailure({ detail: `The page could not be read: ${firstLine}` });
    }
  }

  #limit(): TimeLimit {
    const { step, session } = this;
    const { timeout = session.spec.timeout, hooks } = session.setup.options;
    const isNavigation = NAVIGATIONS.has(step.action);
    const usual = hooks?.timeFor?.(step, this.index) ?? (isNavigation ? NAVIGATION_TIME_MS : STEP_TIME_MS);
    // A short time for the whole spec is meant for its checks: a busy machine can take longer to open any page.
    const shared = timeout !== undefined && isNavigation ? Math.max(timeout, STEP_TIME_MS) : timeout;
    const given = step.timeout ?? shared;
    const hadItsTime = session.hasFailed || session.drifted.has(this.selector ?? '');
    // The recorder gives a claim more time for a timer of the page's, which must not leave it less for a slow server.
    const stretches = given === undefined || (step.reason !== undefined && (step.timeout ?? 0) > usual);
    return { ms: given ?? usual, stretches, hurried: hadItsTime && step.timeout === undefined };
  }
}
