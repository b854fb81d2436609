// Notices an app that renders its pages on the server. Its data are in its pages, which a saved network leaves live.
import { READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { Request, Response } from 'playwright-core';

/** The page that a script fills has at most a title and a "Loading…" of its own. */
const MOST_TEXT_IN_EMPTY_PAGE = 100;

export const OTHER_WAYS =
  'Pages are never saved, so an app that renders them on the server needs its back end. Restore its data before each run with --reset COMMAND, or give each run fresh values with `stabilize --allow-writes`.';

const textIn = (html: string): string =>
  html.replace(/<(script|style|noscript|template|title|svg)\b[^]*?<\/\1>|<!--[^]*?-->|<[^>]*>|\s/gi, '');

const firstHopOf = (request: Request): Request => {
  const from = request.redirectedFrom();
  return from ? firstHopOf(from) : request;
};

export class ServerRendering {
  /** Set when an offline run can't work: the server rendered a page in answer to a form. */
  proof: string | undefined;
  /** Set when an offline run may test less than it seems to. */
  sign: string | undefined;
  hasPageWithText = false;
  #hasPosted = false;

  async note(response: Response, isData: boolean): Promise<void> {
    const first = firstHopOf(response.request());
    const isPage = first.isNavigationRequest();
    this.#hasPosted ||= isData && !READING_METHODS.has(first.method());
    if (!(isPage || isData) || !response.headers()['content-type']?.startsWith('text/html')) return;
    // The browser no longer has the body of a page that was left.
    const hasText = textIn(await response.text().catch(() => '')).length > MOST_TEXT_IN_EMPTY_PAGE;
    const request = `${first.method()} ${new URL(first.url()).pathname}`;
    if (isPage && !READING_METHODS.has(first.method()) && (hasText || first === response.request()))
      this.proof ??= `the server answers the form ${request} with a page that it renders`;
    else if (isPage && hasText && this.#hasPosted)
      this.sign ??= `The page of ${request} comes with its text after a write or a sign-in, so the server may render it.`;
    else if (isPage) this.hasPageWithText ||= hasText;
    else if (hasText && response.ok())
      this.sign ??= `The response to ${request} is HTML, so an offline run does not test the code that renders it.`;
  }
}
