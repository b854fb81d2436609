// Replays `mock`.
import type { Step } from '@witness/shared-schema';
import { callsOf } from '@witness/shared-schema/claims/traffic';
import type { Request, Route } from 'playwright-core';
import { pathMatches } from '../../spec/address.ts';
import { mockedResponse } from '../../spec/mocked-response.ts';
import { settle } from '../retry.ts';
import type { Session } from '../session.ts';
import type { Handler } from '../step-run.ts';

const mocked = new WeakSet<Request>();

/** Whether a mock answered in the server's place. */
export const isMocked = (request: Request): boolean => mocked.has(request);

async function answer(step: Step<'mock'>, route: Route, session: Session): Promise<void> {
  const response = mockedResponse(step);
  if (response || step.fail) {
    mocked.add(route.request());
    session.log.expectStatus(route.request().url(), response?.status);
  }
  if (step.delay) await session.sleep(step.delay);
  await (step.fail ? route.abort('failed') : response ? route.fulfill(response) : route.fallback());
}

export const mock: Handler<'mock'> = async (step, run) => {
  const { session } = run;
  const { context, base } = session.setup;
  // What the last gesture is still to send is not meant.
  if (session.gestures.length > 0) await settle(run, { always: true });
  let uses = 0;
  const isMeant = (request: Request): boolean =>
    (step.method?.toUpperCase() ?? request.method()) === request.method() &&
    (!step.operation || callsOf('', request.postData() ?? '').some(({ operation }) => operation === step.operation)) &&
    uses++ < (step.times ?? Infinity);
  await context.route(
    (url) => pathMatches(url.href, step.path, base),
    // It fails only when the page has closed or the replay has ended.
    (route, request) => (isMeant(request) ? answer(step, route, session) : route.fallback()).catch(() => {}),
  );
  session.mocks.push({ index: run.index, wasUsed: () => uses > 0 });
};

/** A mock with a mistyped path leaves the spec testing the live server. */
export function warnOfUnusedMocks(session: Session): void {
  for (const { index } of session.hasFailed ? [] : session.mocks.filter((one) => !one.wasUsed()))
    session.warn(`No request matched the mock of step ${index + 1}.`, session.setup.loaded.places[index]);
}
