// Replays a check with `reload`: reloads its page until it holds.
import { LATE_RESULT_POLL_MS, lateResultTime } from '../../spec/timeouts.ts';
import { StepFailure } from '../failure.ts';
import { settle } from '../retry.ts';
import { StepRun } from '../step-run.ts';
import { navigation } from './navigation.ts';
import { handlerOf } from './table.ts';

const counted = (reloads: number): string => `${reloads} ${reloads === 1 ? 'reload' : 'reloads'}`;

async function reloadPage(run: StepRun): Promise<void> {
  const { session, index } = run;
  const page = run.page();
  if (session.traffic.sources.get(page.url().replace(/#.*/s, ''))?.request().method() === 'POST') {
    throw new StepFailure({
      detail: 'The check does not hold, and a reload would send again the form that this page answers.',
      causes: ['Open the page with a goto step first.'],
    });
  }
  const step = { action: 'reload' as const, tab: run.step.tab };
  await session.guard(session.tabs.show(page));
  session.loops.expect({ loads: 1, tabs: 0 });
  await navigation.reload(step, new StepRun(session, index, step));
  session.settling.noteActivity();
}

/** Resolves with what was seen, and how many reloads that took. */
export async function reloadUntilItHolds(run: StepRun): Promise<string> {
  const { session, step, index } = run;
  const time = lateResultTime(step.timeout, session.setup.options.timeout ?? session.spec.timeout);
  const startedAt = performance.now();
  try {
    for (let reloads = 0; ; reloads++) {
      // A page that fetches its content may need more than the short time of one try, and a tab may be yet to open.
      const waiting = new StepRun(session, index, { action: 'wait', ms: 0 });
      if (!step.transient) await settle(waiting, { thorough: true });
      const isLast = performance.now() - startedAt >= time;
      // Until the last try, a missing element is one that has not come yet, not one for a fallback to replace.
      run.step = { ...step, timeout: Math.min(time, LATE_RESULT_POLL_MS), ...(!isLast && { fallbacks: undefined }) };
      run.restartClock();
      try {
        const seen = (await handlerOf(step)(run.step, run)) ?? '';
        return reloads > 0 ? `${seen} (after ${counted(reloads)})`.trim() : seen;
      } catch (error) {
        if (!(error instanceof StepFailure) || error.details.final) throw error;
        const seconds = Math.round((performance.now() - startedAt) / 1000);
        const detail = `${error.details.detail} That is after ${counted(reloads)} in ${seconds} s.`;
        if (isLast) throw new StepFailure({ ...error.details, detail });
      }
      if (session.tabs.at(step.tab ?? 0)) await reloadPage(run);
    }
  } finally {
    run.step = step;
  }
}
