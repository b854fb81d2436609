// Keeps from the server, in an offline run in Chromium, what Playwright's routes miss: downloads and a shared worker's requests.
import type { Page } from 'playwright-core';
import { NoVerdict } from '../../support/errors.ts';
import { NotSaved } from '../failure.ts';
import { interceptRequests } from '../network/cdp-interceptor.ts';
import type { Session } from '../session.ts';
import { onEveryPage } from '../tabs.ts';
import { locationOf } from './har.ts';
import { kindOfRequest } from './request-kinds.ts';
import { shapeOf } from './request-shape.ts';
import type { SavedAnswers } from './saved-answers.ts';
import { responseFrom } from './saved-response.ts';

/** Call it before the first page loads anything. */
export async function guardUnroutedRequests(page: Page, session: Session, answers: SavedAnswers): Promise<void> {
  const { base, context } = session.setup;
  const isData = (method: string, url: string): boolean =>
    kindOfRequest({ method, url, type: 'fetch' }, base) === 'data';
  // Until its response has come, a download can't be told from a page, which must be live.
  onEveryPage(context, (tab) =>
    tab.on('download', (download) => {
      const url = download.url();
      if (session.spec.serve === undefined && isData('GET', url) && !answers.hasDownload(shapeOf('GET', url, '', base)))
        session.end(
          new NotSaved(
            `The download ${new URL(url).pathname} is not in the saved network, so it came from the live server. Save the network again.`,
          ),
        );
    }),
  );
  await interceptRequests(page, {
    onAnswer() {},
    stops({ method, url, isOfSharedWorker }) {
      if (!isOfSharedWorker || !isData(method, url)) return false;
      const request = `${method} ${new URL(url).pathname}`;
      session.end(
        new NoVerdict(`A shared worker asked for ${request}, which a saved network can't answer. Use --reset.`),
      );
      return true;
    },
    answers({ method, url, isTopLevel }) {
      const { answer } = isTopLevel && method === 'GET' ? answers.take(shapeOf(method, url, '', base), 'document') : {};
      if (!answer || locationOf(answer.entry)) return undefined;
      return responseFrom([answer.entry], { url, isNavigation: true }, answers.values);
    },
  });
}
