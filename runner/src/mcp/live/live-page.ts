// A page that an agent uses one action at a time, while the real recorder records it.
import type { RecordingSummary } from '@witness/extension/remote';
import { type StepInput, wordingOf } from '@witness/shared-schema';
import type { Snapshot } from '@witness/shared-schema/evidence';
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import type { Frame, Page } from 'playwright-core';
import { record, type Recorder, type RecordOptions } from '../../record/recorder.ts';
import { Driver, whyFailed } from '../../replay/inspect/driver.ts';
import { matchesOf } from '../../replay/inspect/matches.ts';
import { answered, unsaved, type VisitOptions } from '../../replay/inspect/visit.ts';
import { isWrite } from '../../replay/network/is-write.ts';
import { pageModule, selectorsToFrame } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { sourcesOfExceptions, sourcesOfGesture } from '../../replay/sources/failure-sources.ts';
import { withoutCredentials } from '../../spec/address.ts';
import { maskOutsideReplay } from '../../spec/known-secrets.ts';
import { requireSecret } from '../../spec/secrets.ts';
import { messageOf } from '../../support/errors.ts';
import { type Action, stepsFor } from './actions.ts';
import { fitAnswer } from './answer.ts';
import { describeChanges, readingOf } from './changes.ts';
import { describeOffers, findOffer, whyNotOffered } from './offers.ts';
import {
  isSilent,
  readOffers,
  readRefusals,
  readSnapshots,
  takeErrors,
  takeFindings,
  takeRequests,
  withSources,
} from './page-reader.ts';

/** The page has settled before each action, so one that can't be done soon can't be done. */
const ACTION_TIME_MS = 3000;
const NOTHING = 'Nothing happened: the page is as it was, and no request was made.';
const ONLY_CLOSED = 'Nothing happened, except that the menu closed.';

const ALL_KEPT = 'The page reads as it did before the reload.';
const NOT_ALL_KEPT =
  'The reload changed what follows. Messages and unsent entries always go; anything else was not stored.';

type Answer = Record<string, unknown>;
type Snapshots = Map<Frame, Snapshot>;

/** What came of an action, beside what can be read from the page afterwards. */
interface Outcome {
  did?: string;
  error?: string;
  changed?: string[];
  findings?: string[];
}

const changesBetween = (before: Snapshots, after: Snapshots, isContentOnly = false): string[] =>
  [...after].flatMap(([frame, snapshot]) =>
    before.has(frame) ? describeChanges(before.get(frame)!, snapshot, isContentOnly) : [],
  );

export class LivePage {
  readonly url: string;
  /** The values of the secrets that were entered, by variable. */
  readonly secrets: Record<string, string>;
  /** What the actions have sent that changes data, such as `POST /orders`. */
  readonly writes = new Set<string>();
  readonly #recorder: Recorder;
  readonly #driver: Driver;
  #stopping: Promise<RecordingSummary> | undefined;
  /** The page before the last action, and the address and controls of the last answer. */
  #last: { before?: Snapshots; url?: string; controls: string[] } = { controls: [] };

  private constructor(url: string, recorder: Recorder, driver: Driver, secrets: Record<string, string>) {
    [this.url, this.#recorder, this.#driver, this.secrets] = [url, recorder, driver, secrets];
    driver.session.setup.context.on('request', (request) => {
      const sent = { method: request.method(), url: request.url(), body: request.postData() ?? '' };
      if (driver.session.gestures[0] && isWrite(sent)) this.writes.add(`${sent.method} ${new URL(sent.url).pathname}`);
    });
  }

  static async open(url: string, options: RecordOptions & VisitOptions): Promise<LivePage> {
    const secrets: Record<string, string> = {};
    const [loaded, replay] = unsaved(
      { version: 2, base: new URL(url).origin, strayDialogs: 'dismiss', steps: [{ action: 'goto' }] },
      options,
      {
        timeFor: ({ action }) => (/^(goto|back|reload|wait)$/.test(action) ? undefined : ACTION_TIME_MS),
      },
    );
    let driver!: Driver;
    const recorder = await record(url, {
      ...options,
      onPage: async (page) => void (driver = await Driver.attach(page.context(), { ...loaded, secrets }, replay)),
      onSecrets: (values) => Object.assign(secrets, values),
    });
    return new LivePage(withoutCredentials(url), recorder, driver, secrets);
  }

  get isOpen(): boolean {
    return !this.#stopping && !this.#driver.session.ending;
  }

  get #mask(): Mask {
    return maskOutsideReplay(
      { cwd: this.#driver.session.setup.options.cwd, url: this.url },
      Object.entries(this.secrets),
    );
  }

  /** The tab that was opened last. */
  get page(): Page {
    const page = this.#driver.session.tabs.open.at(-1);
    if (!page) throw new Error('The page has closed. Call save_spec to keep the journey, or open_page for a new one.');
    return page;
  }

  /** Closes the browser, and gives the recording. It can be called again. */
  stop(): Promise<RecordingSummary> {
    return (this.#stopping ??= this.#recorder.stop());
  }

  /** A target that is no control, such as a row to hover, is found by its role or its words. */
  async #place(action: Action): Promise<Parameters<typeof stepsFor>[1]> {
    const { page } = this;
    const tab = this.#driver.session.tabs.numberOf(page) || undefined;
    const { role, name, selector } = action;
    if (selector || !(role ?? name)) return { selector, tab };
    const offers = await readOffers(page, this.#mask);
    const offer = findOffer(action, offers);
    if (offer) {
      const frame = await selectorsToFrame(offer.frame);
      const own = await pageModule(offer.frame, 'inspect').selectorOfOffer(offer.index);
      const isCustomList = offer.role === 'combobox' && !offer.options;
      return { selector: own, tab, isCustomList, ...(frame.length > 0 && { frame }) };
    }
    const words = JSON.stringify(name ?? '');
    const other = `${role ? `role=${role}[name=${words}]` : `text=${words}`} >> visible=true`;
    if ((await matchesOf(page.mainFrame(), other)).length === 1) return { selector: other, tab };
    throw new Error(whyNotOffered(action, offers));
  }

  async #giveSecret(variable: string): Promise<void> {
    const { cwd } = this.#driver.session.setup.options;
    if (!variable.startsWith('WITNESS_')) throw new Error('"env" takes the name of a WITNESS_* variable.');
    const value = requireSecret(variable, cwd);
    this.secrets[variable] = value;
    await this.#recorder.noteSecret(variable, value);
  }

  async #perform(action: Action, steps: StepInput[]): Promise<Outcome> {
    const [driver, { page }, since] = [this.#driver, this, Date.now()];
    const { traffic } = driver.session;
    const probe = pageModule(page.mainFrame(), 'probe');
    const read = async (): Promise<Snapshots> => readSnapshots(page, this.#mask, since, action.action === 'hover');
    const [earlier, before, from] = [this.#last.before, await read(), page.url()];
    this.#last.before = before;
    await probe.beginGesture(false);
    const [did, { selector }] = [
      wordingOf(steps.findLast((step) => step.action !== 'answer_dialog')!),
      steps[0] as { selector?: string },
    ];
    const failed = await driver.do(...steps);
    if (failed?.kind === 'gesture' && failed.action !== 'answer_dialog')
      return { error: withSources(whyFailed(failed), failed.sources ?? []) };

    const changesAfter = async (waiting?: () => Promise<unknown>): Promise<[string[], Snapshots]> => {
      await driver.view().settleWithoutTimers();
      await waiting?.().catch(ignoreIfPageGone);
      await driver.view().settleWithoutTimers();
      const after = page.isClosed() ? before : await read();
      return [changesBetween(before, after), after];
    };
    let [changed, after] = await changesAfter(probe.waitForRoute);
    const isQuiet = (): boolean => isSilent(driver) && page.url() === from;
    if (changed.length === 0 && isQuiet()) [changed, after] = await changesAfter(probe.waitForTimers);
    const isSameDocument = before.get(page.mainFrame())?.document === after.get(page.mainFrame())?.document;
    if (action.action === 'reload' && page.url() === from) {
      const lost = changesBetween(before, after, true);
      return { did, changed: lost.length > 0 ? [NOT_ALL_KEPT, ...lost] : [ALL_KEPT] };
    }
    if (this.page !== page || !isSameDocument || new URL(from).pathname !== new URL(page.url()).pathname)
      return { did };

    const { used = [], markup = [] } = (await probe.finishGesture(0).catch(ignoreIfPageGone)) ?? {};
    const files = traffic.downloads.map((download) => `Downloaded: ${download.suggestedFilename()}`);
    const findings = markup.flatMap(({ pageClass, sentence }) => (pageClass ? `unstyled-class: ${sentence}` : []));
    // Reaching a field scrolls too, and most timers are a framework's own.
    const isWorthTelling = (effect: string): boolean =>
      !/scrolls|timer/.test(effect) || (changed.length === 0 && action.action !== 'fill' && action.action !== 'select');
    const effects = [...changed, ...files, ...used.filter(isWorthTelling).map((effect) => `It ${effect}`)];
    const isMenuItem = action.role === 'menuitem' || (selector?.includes('role=menuitem[') ?? false);
    const hasOnlyClosed = isMenuItem && earlier && changesBetween(earlier, after).length === 0;
    if (!isQuiet() || action.accept !== undefined || (effects.length > 0 && !hasOnlyClosed))
      return { did, changed: effects, findings };
    const clues = markup.flatMap(({ pageClass, sentence }) => (pageClass ? [] : sentence));
    const nothing = withSources(hasOnlyClosed ? ONLY_CLOSED : NOTHING, await sourcesOfGesture(driver.session));
    return { did, changed: [nothing, ...(hasOnlyClosed ? [] : clues)], findings };
  }

  /** An outcome without `changed` gets the page's text. */
  async #answer({ did, error, changed, findings = [] }: Outcome, picture?: string): Promise<Answer> {
    const [driver, { page }] = [this.#driver, this];
    const { session } = driver;
    const mask = this.#mask;
    await driver.view().settleWithoutTimers();
    const [main] = changed || error ? [] : (await readSnapshots(page, mask, 0)).values();
    const controls = describeOffers(await readOffers(page, mask));
    const thrown = await sourcesOfExceptions(session);
    const errors = takeErrors(driver).map((words, at) => (at === 0 ? withSources(words, thrown) : words));
    const lists = {
      findings: [...findings, ...(await takeFindings(driver, page))],
      errors: [...errors, ...(await readRefusals(driver))],
      changed: changed ?? [],
      requests: takeRequests(driver),
      // What has just come is what the agent most likely wants next.
      controls: controls.toSorted((one, other) => Number(this.#isOld(one)) - Number(this.#isOld(other))),
    };
    const url = page.url() === this.#last.url ? undefined : page.url();
    Object.assign(this.#last, { url: page.url(), controls });
    const fields = { ok: !error, error, did, url, text: main && readingOf(main), picture };
    return fitAnswer(maskAll(fields, mask), maskAll(lists, mask));
  }

  #isOld(control: string): boolean {
    const withoutFacts = (line: string): string => line.replace(/ \([^]*\)$/, '');
    return this.#last.controls.some((old) => withoutFacts(old) === withoutFacts(control));
  }

  /** `picture` is where the caller will put one. */
  act(action: Action, picture?: string): Promise<Answer> {
    const acting = async (): Promise<Answer> => {
      if (action.action === 'look') return this.#answer({}, picture);
      await this.#driver.view().settleWithoutTimers();
      const place = await answered(this.#place(action)).catch(messageOf);
      if (typeof place === 'string') return this.#answer({ error: place }, picture);
      const steps = stepsFor(action, place);
      if (action.env) await this.#giveSecret(action.env);
      return this.#answer(await this.#perform(action, steps), picture);
    };
    return this.#driver.session.guard(acting(), Infinity);
  }
}
