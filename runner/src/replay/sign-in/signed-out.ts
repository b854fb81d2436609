// Watches a replay for signs that the sign-in which it began with has ended.
import { saysItSignsOut } from '@witness/shared-schema';
import { withinTime } from '../../support/time-limit.ts';
import { operate } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import type { Session } from '../session.ts';

/** A page that takes longer has hung. */
const READING_TIME_MS = 2000;

/** Gives the function to call after the last step. A 401 may be usual for an app, so it counts only beside a failure. */
export function watchForSignOut(session: Session): (hasFailed: boolean) => Promise<boolean> {
  let [hasSignedOut, wasRefused] = [false, false];
  session.setup.context.on('response', (response) => {
    const isData = /^(document|fetch|xhr)$/.test(response.request().resourceType());
    hasSignedOut ||= isData && saysItSignsOut(new URL(response.url()).pathname);
    wasRefused ||= response.status() === 401;
  });
  return async (hasFailed) => {
    if (hasSignedOut || (hasFailed && wasRefused)) return true;
    const frame = session.ending ? undefined : session.tabs.open[0]?.mainFrame();
    const asking = frame && operate(frame, 'input[type=password]', 'shownCount').catch(ignoreIfPageGone);
    return Boolean(asking && (await withinTime(READING_TIME_MS, asking))?.value);
  };
}
