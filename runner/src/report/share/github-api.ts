// A client for GitHub's REST API.
import { setTimeout as delay } from 'node:timers/promises';
import { clipped } from '../../support/printable.ts';
import { witnessVersion } from '../../support/version.ts';
import { whyUnreachable } from './network-error.ts';

const REQUEST_TIMEOUT_MS = 30_000;
const MOST_TRIES = 4;
/** What GitHub asks for after a secondary limit that names no time. It doubles with each try. */
const SECONDARY_LIMIT_MS = 60_000;
/** A comment isn't worth holding a build for longer. */
const LONGEST_WAIT_MS = 150_000;
const OUTAGE_WAIT_MS = 1000;

interface Answer<Body> {
  body: Body;
  /** The URL of a list's next page. */
  next?: string;
}

export type GitHubApi = <Body>(method: 'GET' | 'POST' | 'PATCH', path: string, body?: object) => Promise<Answer<Body>>;

/** GitHub understood the request and said no, for a reason that waiting won't mend. */
export class GitHubRefusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(`GitHub answered ${status}: ${message}`);
    this.status = status;
  }
}

/** How long a rate limit says to wait; undefined if the answer is no rate limit. */
function rateLimitWait({ status, headers }: Response, message: string, tries: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number(headers.get('retry-after') ?? NaN);
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers.get('x-ratelimit-reset') ?? NaN);
  if (headers.get('x-ratelimit-remaining') === '0' && reset >= 0) {
    // By the server's clock, since this machine's may be wrong.
    return Math.max(0, reset * 1000 - (Date.parse(headers.get('date') ?? '') || Date.now()));
  }
  return status === 429 || /rate limit/i.test(message) ? SECONDARY_LIMIT_MS * 2 ** (tries - 1) : undefined;
}

/** The REST API at `base`, with its rate limits waited out. */
export function githubApi(base: string, token: string, onWait?: (ms: number) => void): GitHubApi {
  const { origin } = new URL(base);
  const headers = {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    'user-agent': `witness/${witnessVersion()}`,
    'x-github-api-version': '2022-11-28',
  };
  const safe = (text: string): string => clipped(text.replaceAll(token, '***')).replace(/\.?$/, '.');

  return async function request<Body>(method: string, path: string, sent?: object): Promise<Answer<Body>> {
    const url = path.startsWith('/') ? base + path : path;
    if (new URL(url).origin !== origin) throw new Error(`${origin} pointed to another host, which gets no token.`);
    for (let tries = 1; ; tries++) {
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const response = await fetch(url, { method, headers, body: JSON.stringify(sent), signal }).catch((error) => {
        throw new Error(`${origin} can't be reached: ${safe(whyUnreachable(error))}`);
      });
      const body = await response.json().catch(() => undefined);
      if (response.ok && !body) throw new Error(`${origin} did not answer with JSON. Check the API's URL.`);
      if (response.ok) return { body, next: /<([^>]+)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1] };

      const message = safe(String(body?.message ?? response.statusText));
      const limit = rateLimitWait(response, message, tries);
      if (limit !== undefined && (limit > LONGEST_WAIT_MS || tries === MOST_TRIES)) {
        throw new Error(`GitHub's rate limit is reached. Try again in ${Math.max(1, Math.ceil(limit / 60_000))} min.`);
      }
      // A POST that failed on the way back may have been carried out, and a second would double the comment.
      const isOutage = response.status >= 500 && method !== 'POST' && tries < MOST_TRIES;
      if (limit === undefined && !isOutage) throw new GitHubRefusal(response.status, message);
      if (limit !== undefined) onWait?.(limit);
      await delay(limit ?? OUTAGE_WAIT_MS * tries);
    }
  };
}
