// An Octokit client for GitHub's REST API, with limits on its waits and errors in the user's words.
import { randomUUID } from 'node:crypto';
import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { clipped } from '../../support/printable.ts';
import { witnessVersion } from '../../support/version.ts';
import { whyUnreachable } from './network-error.ts';

const REQUEST_TIMEOUT_MS = 30_000;
const MOST_RETRIES = 3;
/** Pages of 100 comments, far more than a pull request can have. */
const MOST_REQUESTS = 200;
/** A comment isn't worth holding a build for longer. */
const LONGEST_WAIT_SECONDS = 150;

const Client = Octokit.plugin(paginateRest, retry, throttling);
export type GitHubApi = InstanceType<typeof Client>;
type RequestError = Error & { status?: number; response?: { data?: { message?: string } } };

/** Whether GitHub answered with this status, for another reason than a rate limit. */
export const isRefusal = (error: unknown, status: number): error is Error => (error as RequestError).status === status;

export function githubApi(baseUrl: string, token: string, onWait?: (ms: number) => void): GitHubApi {
  const { origin } = new URL(baseUrl);
  const safe = (text: string): string => clipped(text.replaceAll(token, '***')).replace(/\.?$/, '.');
  let requests = 0;
  let refusedWait: number | undefined;
  function onRateLimit(seconds: number, _request: unknown, _client: unknown, retries: number): boolean {
    if (seconds > LONGEST_WAIT_SECONDS || retries >= MOST_RETRIES) refusedWait = seconds;
    else onWait?.(seconds * 1000);
    return refusedWait === undefined;
  }
  const api = new Client({
    baseUrl,
    userAgent: `witness/${witnessVersion()}`,
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    },
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: { id: randomUUID(), onRateLimit, onSecondaryRateLimit: onRateLimit },
  });
  api.hook.wrap('request', async (request, options) => {
    // A list's next page is at whatever URL the server names.
    if (++requests > MOST_REQUESTS) throw new Error(`${origin} gave a list that does not end. Check the API's URL.`);
    if (new URL(options.url, baseUrl).origin !== origin)
      throw new Error(`${origin} pointed to another host, which gets no token.`);
    Object.assign(options.headers, { authorization: `Bearer ${token}`, 'x-github-api-version': '2022-11-28' });
    const response = await Promise.resolve(request(options)).catch(
      ({ status, response, message, cause }: RequestError) => {
        if (refusedWait !== undefined)
          throw new Error(`GitHub's rate limit is reached. Try again in ${Math.round(refusedWait / 60) || 1} min.`);
        if (!response) throw new Error(`${origin} can't be reached: ${safe(whyUnreachable(cause ?? message))}`);
        throw Object.assign(new Error(`GitHub answered ${status}: ${safe(response.data?.message ?? message)}`), {
          status,
        });
      },
    );
    if (typeof response.data !== 'object') throw new Error(`${origin} did not answer with JSON. Check the API's URL.`);
    return response;
  });
  return api;
}
