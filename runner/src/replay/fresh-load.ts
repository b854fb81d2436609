// For a check with `kept`: loads the page anew in a tab of its own, so that the journey's own tab is not disturbed.
import { firstLineOf } from '../support/errors.ts';
import { StepFailure } from './failure.ts';
import { isWrite } from './network/is-write.ts';
import { settle } from './retry.ts';
import type { StepRun } from './step-run.ts';

/** The cause for a check with `kept` that fails. */
export function notKept({ session }: StepRun): string {
  const writes = [...session.traffic.exchanges.keys()].filter((request) =>
    isWrite({ method: request.method(), url: request.url(), body: request.postData() ?? '' }),
  );
  const named = writes.map((request) => `${request.method()} ${new URL(request.url()).pathname}`).at(-1);
  const next = named ? " Look at the server's handler of that request." : '';
  return `The page showed this after ${named ?? 'the write'}, but a fresh load does not: it was probably not stored.${next}`;
}

/** Points the step at the new tab. Gives the function that closes it. */
export async function loadAfresh(run: StepRun): Promise<() => Promise<void>> {
  const { tabs, loops, setup } = run.session;
  // The write must have been answered first.
  await settle(run, { always: true });
  const page = run.page();
  // A reload would keep it, and a new tab starts without.
  const stored = await run.guard(page.evaluate(() => [origin, Object.entries(sessionStorage)] as const));
  loops.expect({ loads: 1, tabs: 1 });
  const fresh = await run.guard(setup.context.newPage(), Infinity);
  await fresh.addInitScript(([owner, entries]) => {
    if (origin === owner && sessionStorage.length === 0)
      for (const [key, value] of entries) sessionStorage.setItem(key, value);
  }, stored);
  await fresh.setViewportSize(page.viewportSize() ?? run.session.spec.viewport);
  const close = async (): Promise<void> => {
    await fresh.close();
    tabs.forget(fresh);
    await tabs.show(page);
  };
  await run.guard(fresh.goto(page.url()), Infinity).catch(async (error: unknown) => {
    if (run.session.ending) throw error;
    await close();
    throw new StepFailure({ detail: `The page could not be loaded afresh: ${firstLineOf(error)}` });
  });
  run.step = { ...run.step, tab: tabs.numberOf(fresh) };
  run.restartClock();
  return close;
}
