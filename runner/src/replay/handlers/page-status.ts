// Fails a goto or a reload whose page itself is answered with an error.
import type { Page, Response } from 'playwright-core';
import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import type { StepRun } from '../step-run.ts';

function judge({ step, session }: StepRun, response: Response): void {
  const [url, status] = [response.url(), response.status()];
  const answered = `${url} was answered with ${status}`;
  const wanted = step.action === 'goto' ? step.status : undefined;
  if (wanted !== undefined) {
    if (status === wanted) return;
    throw new StepFailure({ detail: `${answered}; expected ${wanted}.`, expected: `${wanted}`, found: `${status}` });
  }
  if (status < 400 || session.log.expects({ method: response.request().method(), url, status })) return;
  if (
    status === 401 &&
    session.gestures.length === 1 &&
    /^(basic|digest)\b/i.test(response.headers()['www-authenticate'] ?? '')
  ) {
    throw new NoVerdict(
      `${url} asks for HTTP credentials, and got none that it accepts. Set WITNESS_HTTP_USER and WITNESS_HTTP_PASSWORD, or put them in the address.`,
    );
  }
  const causes = step.action === 'goto' ? [`If that is meant, add "status": ${status} to the step.`] : [];
  throw new StepFailure({ detail: `${answered}.`, found: `${status}`, causes });
}

/** Navigates, and judges the last document that the tab got, after any redirects. */
export async function checkingStatus(run: StepRun, page: Page, navigate: () => Promise<void>): Promise<void> {
  const { step, session } = run;
  let last: Response | undefined;
  function note(response: Response): void {
    if (!response.request().isNavigationRequest() || response.frame() !== page.mainFrame()) return;
    last = response;
    if (step.action === 'goto' && step.status === response.status())
      session.log.expectStatus(response.url(), step.status);
  }
  // Before the log's own listener, which would count the expected status as a network error.
  session.setup.context.prependListener('response', note);
  await navigate().finally(() => session.setup.context.off('response', note));
  if (last) judge(run, last);
}
