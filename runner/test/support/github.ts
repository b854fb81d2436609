// A loopback stand-in for GitHub's API.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { startSite } from './site.ts';

/** The logins behind the tokens. An installation's token may not ask for its own. */
const LOGINS: Record<string, string> = {
  'actions-token': 'github-actions[bot]',
  'read-only-token': 'github-actions[bot]',
  'app-token': 'gate[bot]',
  'personal-token': 'maintainer',
};
const NOT_ACCESSIBLE = { message: 'Resource not accessible by integration' };
const PULLS = '/repos/team/app/pulls';
const OPEN_PULLS = [
  { number: 6, head: { label: 'other:fix/a', sha: 'abc' } },
  { number: 7, head: { label: 'contributor:fix/a', sha: 'abc' } },
];
const LIST = '/repos/team/app/issues/7/comments';

interface Interruption {
  method: string;
  status: number;
  message: string;
  headers?: Record<string, string>;
}

/** The issue-comment endpoints of GitHub's REST API, as its documentation gives them, for pull request 7 of team/app. */
export async function startGitHub() {
  const comments: { id: number; body: string; html_url: string; user: { login: string } }[] = [];
  const requests: string[] = [];
  /** Each is the answer to the next request with its method. */
  const interruptions: Interruption[] = [];
  const routes = { '/user': serve, [PULLS]: serve, [LIST]: serve };

  function add(login: string, body: string) {
    const id = comments.length + 1;
    comments.push({ id, body, html_url: `${site.url}/team/app/pull/7#issuecomment-${id}`, user: { login } });
    routes[`/repos/team/app/issues/comments/${id}`] = serve;
    return comments.at(-1)!;
  }

  async function answer(request: IncomingMessage): Promise<[number, object, Record<string, string>?]> {
    const { pathname, searchParams } = new URL(request.url!, site.url);
    const { method, headers } = request;
    const token = headers.authorization?.replace('Bearer ', '') ?? '';
    const login = LOGINS[token];
    requests.push(`${method} ${request.url}`);
    if (!headers['user-agent']) return [403, { message: 'Request forbidden by administrative rules.' }];
    if (!login) return [401, { message: 'Bad credentials' }];
    if (pathname === '/user') return login.endsWith('[bot]') ? [403, NOT_ACCESSIBLE] : [200, { login }];
    if (interruptions[0]?.method === method) {
      const { status, message, headers } = interruptions.shift()!;
      return [status, { message }, headers];
    }
    if (pathname === PULLS) return [200, OPEN_PULLS.filter(({ head }) => head.label === searchParams.get('head'))];
    if (method === 'GET') {
      const size = Math.min(100, Number(searchParams.get('per_page') ?? 30));
      const page = Number(searchParams.get('page') ?? 1);
      const to = (number: number, rel: string) => `<${site.url}${LIST}?per_page=${size}&page=${number}>; rel="${rel}"`;
      const links = [page > 1 && to(page - 1, 'prev'), page * size < comments.length && to(page + 1, 'next')];
      return [200, comments.slice((page - 1) * size, page * size), { link: links.filter(Boolean).join(', ') }];
    }
    if (token === 'read-only-token') return [403, NOT_ACCESSIBLE];
    const { body } = JSON.parse(await text(request));
    if (body.length > 65_536) return [422, { message: 'Validation Failed' }];
    if (method === 'POST') return [201, add(login, body)];
    return [200, Object.assign(comments[Number(pathname.split('/').at(-1)) - 1]!, { body })];
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const [status, body, headers] = await answer(request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }

  const site = await startSite(routes);
  return { ...site, comments, requests, interruptions, add };
}

export const pullRequestEvent = (from = 'team/app') => ({
  pull_request: { number: 7, head: { repo: { full_name: from } }, base: { repo: { full_name: 'team/app' } } },
});

/** As GitHub sends it after a run for a fork's pull request. */
export const workflowRunEvent = (sha: string) => ({
  repository: { id: 1 },
  workflow_run: {
    event: 'pull_request',
    pull_requests: [{ number: 99, base: { repo: { id: 2 } } }],
    head_repository: { full_name: 'contributor/app' },
    head_branch: 'fix/a',
    head_sha: sha,
  },
});
