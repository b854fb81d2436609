// Replays steps that navigate, or act on a tab or window.
import type { Page } from 'playwright-core';
import { addressOf } from '../../spec/address.ts';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import { describeBusy } from '../settling.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { checkingStatus } from './page-status.ts';

const NOT_A_FAILURE = /Download is starting|interrupted by another navigation|NS_BINDING_ABORTED|net::ERR_ABORTED/;
/** A refusal without a body is shown as the browser's own error page. Its status is judged like any other. */
const SHOWN_AS_ERROR =
  /ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH_CREDENTIALS|NS_ERROR_NET_(EMPTY|ERROR)_RESPONSE/;

const openTab = (run: StepRun): Promise<Page> => retry(run, async () => run.page(), { atOnce: true });

/** Playwright reads 0 as no limit. */
const timeOf = ({ clock }: StepRun): { timeout: number } => ({ timeout: Math.max(1, clock.remaining) });

async function navigate(run: StepRun, page: Page, what: string, going: Promise<unknown>): Promise<void> {
  const { session, clock } = run;
  try {
    await run.guard(going, Infinity);
  } catch (error) {
    if (session.ending) throw error;
    const firstLine = firstLineOf(error);
    if (NOT_A_FAILURE.test(firstLine) || SHOWN_AS_ERROR.test(firstLine)) {
      return run.guard(
        page.waitForLoadState('load', timeOf(run)).catch(() => {}),
        Infinity,
      );
    }
    const isTimeout = /^Timeout \d+/.test(firstLine);
    const exchanges = [...session.traffic.exchanges.values()];
    const reason = isTimeout ? `no answer in ${Math.round(clock.elapsed / 1000)} s` : firstLine.replace(/ at \S+$/, '');
    const wasAnswered = exchanges.some(({ status }) => status !== undefined);
    if (session.gestures.length === 1 && !wasAnswered) {
      if (/CERT|certificate|SSL_ERROR|SEC_ERROR|PKIX/i.test(reason))
        throw new NoVerdict(
          `The certificate of ${what} was refused (${reason}). To accept it, pass --ignore-https-errors.`,
        );
      throw new NoVerdict(`${what} can't be reached (${reason}). Is the app running? --start can start it.`);
    }
    if (!isTimeout || !wasAnswered) throw new StepFailure({ detail: `${what} could not be opened: ${reason}.` });
    // A script that never returns keeps its own document from finishing, though the server has sent it all.
    const answered = exchanges.flatMap(({ method, url, status }) => (status === undefined ? [] : `${method} ${url}`));
    const busy = session.traffic.busy().filter(({ label }) => !answered.includes(label));
    const cause =
      busy.length > 0
        ? `Still unanswered: ${describeBusy(busy)}.`
        : 'A script may have hung the page, or an answer never ends.';
    throw new StepFailure({
      detail: `${what} did not finish loading in ${Math.round(clock.elapsed / 1000)} s.`,
      causes: [cause],
    });
  }
}

async function travel(run: StepRun, direction: 'goBack' | 'goForward'): Promise<string> {
  const page = await openTab(run);
  let hasMoved = false;
  const noteMove = (): void => void (hasMoved = true);
  const what = `The ${direction === 'goBack' ? 'previous' : 'next'} page`;
  page.on('framenavigated', noteMove);
  await navigate(run, page, what, page[direction](timeOf(run))).finally(() => page.off('framenavigated', noteMove));
  if (!hasMoved) throw new StepFailure({ detail: `${what} does not exist: the tab's history ends here.` });
  return page.url();
}

type Names = 'goto' | 'back' | 'forward' | 'reload' | 'close_tab' | 'viewport' | 'wait' | 'include';

export const navigation: Handlers<Names> = {
  async goto(step, run) {
    const { tabs, setup } = run.session;
    const url = await addressOf(step, setup.base, setup.options.cwd);
    const page = step.tab === tabs.count ? await run.guard(setup.context.newPage(), Infinity) : await openTab(run);
    await checkingStatus(run, page, () => navigate(run, page, url, page.goto(url, timeOf(run))));
    return page.url();
  },
  back: (_step, run) => travel(run, 'goBack'),
  forward: (_step, run) => travel(run, 'goForward'),
  async reload(_step, run) {
    const page = await openTab(run);
    await checkingStatus(run, page, () => navigate(run, page, page.url(), page.reload(timeOf(run))));
  },
  async close_tab({ tab = 0 }, run) {
    const { tabs } = run.session;
    if (tab < tabs.count && !tabs.at(tab)) return 'It had closed by itself.';
    await run.guard((await openTab(run)).close());
    return undefined;
  },
  async viewport({ width, height }, run) {
    await run.guard((await openTab(run)).setViewportSize({ width, height }));
    // Resize events and media queries follow with the next frame.
    await retry(run, () => run.ask('frame'), { atOnce: true });
  },
  wait: ({ ms }, run) => run.session.sleep(ms),
  async include({ spec }) {
    throw new NoVerdict(`The steps of ${spec} were not loaded. Load the spec from its file.`);
  },
};
