// Tells the errors of a page that navigated or closed from other errors.
import { messageOf } from '../support/errors.ts';

/** How Playwright and the browsers say that a document was replaced, removed, closed or hung during a call. */
const PAGE_GONE =
  /context was destroyed|cannot find context|detached|has been closed|crashed|^The page hung|navigat|no such (frame|handle|node)|DiscardedBrowsingContext|from a different document|only in the context they were created/i;

/**
 * For `.catch()` on a call into a page, which may navigate or close at any time. Any other error is thrown again: it
 * is likely a bug in Witness, and ignoring it would weaken a result in silence.
 */
export function ignoreIfPageGone(error: unknown): undefined {
  if (!PAGE_GONE.test(messageOf(error).split('\n')[0]!)) throw error;
}
