// The time that pages see: the `clock` setting and action, through Playwright's clock.
import type { Spec } from '@witness/shared-schema';
import type { BrowserContext } from 'playwright-core';
import { settle } from './retry.ts';
import type { Handler } from './step-run.ts';

/** Runs in the page. Playwright's clock only logs what a timer throws, so the exception would no longer fail a spec. */
function reportTimerExceptions(): void {
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback']) {
    const schedule = Reflect.get(window, name) as ((...args: unknown[]) => number) | undefined;
    if (!schedule) continue;
    Reflect.set(window, name, (callback: unknown, ...rest: unknown[]) => {
      const reporting = (...args: unknown[]): void => {
        try {
          Reflect.apply(callback as () => void, window, args);
        } catch (error) {
          reportError(error);
        }
      };
      return schedule(typeof callback === 'function' ? reporting : callback, ...rest);
    });
  }
}

/**
 * Gives a context a clock, by default at the real time. Call it before the agent's init script is added: the clock
 * replaces the timer functions, and the agent must track the replacements.
 */
export async function startClock(context: BrowserContext, { time, fixed }: Partial<Spec['clock']> = {}): Promise<void> {
  await (time && fixed ? context.clock.setFixedTime(time) : context.clock.install({ time }));
  await context.addInitScript(reportTimerExceptions);
}

export const changeClock: Handler<'clock'> = async ({ time, fixed, forward = 0 }, run) => {
  const { setup, settling } = run.session;
  const { clock } = setup.context;
  // The timer that is to fire may be set only once a response has come.
  await settle(run, { always: true });
  if (time === undefined) await run.guard(clock.fastForward(forward));
  else await run.guard(fixed ? clock.setFixedTime(time) : clock.setSystemTime(time));
  settling.noteActivity();
};
