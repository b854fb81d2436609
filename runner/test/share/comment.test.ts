import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { commentOnPullRequest } from '../../src/report/share/comment.ts';
import { runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { pullRequestEvent, startGitHub, workflowRunEvent } from '../support/github.ts';
import { runResult, specResult } from '../support/results.ts';
import { startSite } from '../support/site.ts';

const PASSED = runResult([specResult('specs/home.json')]);
const FAILED = runResult([specResult('specs/home.json', { detail: 'Expected "Hi". No rule mentions .dark.' })]);
const cwd = tempFolder({
  'witness-out/result.json': FAILED,
  'own.json': pullRequestEvent(),
  'fork.json': pullRequestEvent('contributor/app'),
  'after-fork.json': workflowRunEvent('abc'),
  'outdated.json': workflowRunEvent('older'),
  'push.json': { ref: 'refs/heads/main' },
});

let github: Awaited<ReturnType<typeof startGitHub>>;
beforeEach(async () => void (github = await startGitHub()));
afterEach(() => github.close());

const envOf = (token = 'actions-token', event = 'own') => ({
  GITHUB_API_URL: github.url,
  GITHUB_REPOSITORY: 'team/app',
  GITHUB_EVENT_PATH: join(cwd, `${event}.json`),
  GITHUB_TOKEN: token,
});
const comment = (run = FAILED, options = {}) => commentOnPullRequest(run, { env: envOf(), ...options });

it('comments with the verdict, the causes and the link, and exits 0 for a FAIL too', async () => {
  const { code, stdout } = await runWitness(['comment', '--link', `${github.url}/report`], { cwd, env: envOf() });
  expect({ code, stdout }).toEqual({ code: 0, stdout: `Commented: ${github.comments[0]!.html_url}\n` });
  for (const part of ['Witness: FAIL', 'specs/home.json:4', 'No rule mentions .dark.', `](${github.url}/report)`]) {
    expect(github.comments[0]!.body).toContain(part);
  }
});

it('finds its comment on a later page, and edits no copy of it', async () => {
  await comment();
  const [{ body }] = github.comments.splice(0) as [{ body: string }];
  github.add('visitor', body);
  github.add('other[bot]', body);
  github.add('github-actions[bot]', `Another workflow quotes:\n${body}`);
  for (let count = 0; count < 220; count++) github.add('visitor', 'Any news?');
  const others = structuredClone(github.comments);
  const own = github.add('github-actions[bot]', body);

  expect(await comment()).toEqual({ outcome: 'unchanged', url: own.html_url });
  expect(await comment(PASSED)).toEqual({ outcome: 'updated', url: own.html_url });
  expect(own.body).toContain('Witness: PASS');
  expect(github.comments.slice(0, -1)).toEqual(others);
});

it('keeps a comment for each key and each token', async () => {
  const app = { env: envOf('app-token') };
  expect(await comment(FAILED, app)).toMatchObject({ note: expect.stringContaining('--author "gate[bot]"') });
  for (const run of [FAILED, PASSED]) {
    for (const options of [{}, { key: 'admin' }, { env: envOf('personal-token') }, { ...app, author: 'gate[bot]' }]) {
      await comment(run, options);
    }
  }
  expect(github.comments.map(({ body }) => body.includes('Witness: PASS'))).toEqual([true, true, true, true]);
});

it('stays under the size limit, and says how much is left out', async () => {
  const specs = Array.from({ length: 200 }, (_, at) => specResult(`${at}.json`, { detail: '失敗 '.repeat(5000) }));
  expect(await comment(runResult(specs))).toMatchObject({ outcome: 'created' });
  const { body } = github.comments[0]!;
  expect(Buffer.byteLength(body)).toBeLessThan(65_536);
  expect(body.endsWith(`\`\`\`\n\nThe report has ${200 - body.match(/\*\*FAIL\*\*/g)!.length} more.\n`)).toBe(true);
});

it('waits out both kinds of rate limit, and gives up on a long one', async () => {
  const now = Math.floor(Date.now() / 1000);
  const spent = (seconds: number) => ({
    method: 'GET',
    status: 403,
    message: 'API rate limit exceeded',
    headers: {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': String(now + seconds),
    },
  });
  const secondary = { method: 'POST', status: 429, message: 'secondary rate limit', headers: { 'retry-after': '1' } };
  const waits: number[] = [];
  github.interruptions.push(spent(-5), secondary);
  expect(await comment(FAILED, { onWait: (ms: number) => waits.push(ms) })).toMatchObject({ outcome: 'created' });
  expect(waits).toEqual([0, 1000]);

  github.interruptions.push(spent(1800));
  await expect(comment()).rejects.toThrow("GitHub's rate limit is reached. Try again in 30 min.");
});

it('never repeats a POST that may have been carried out, and replaces a deleted comment', async () => {
  github.interruptions.push({ method: 'POST', status: 502, message: 'Server Error' });
  await expect(comment()).rejects.toThrow('GitHub answered 502');
  expect(github.requests.filter((request) => request.startsWith('POST'))).toHaveLength(1);
  await comment();
  github.interruptions.push({ method: 'PATCH', status: 404, message: 'Not Found' });
  expect(await comment(PASSED)).toMatchObject({ outcome: 'created' });
});

it("explains a fork's read-only token, and exits 0", async () => {
  const { code, stdout } = await runWitness(['comment'], { cwd, env: envOf('read-only-token', 'fork') });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('from a fork gets a read-only token') });
  expect((await comment(FAILED, { env: envOf('read-only-token') })).note).toContain('pull-requests: write');
  expect(await comment(FAILED, { env: envOf('actions-token', 'push') })).toMatchObject({ outcome: 'skipped' });
  expect(github.comments).toEqual([]);
});

it('sends its token to no other host that a page of the list names', async () => {
  const seen: unknown[] = [];
  const other = await startSite({ '/': (request, response) => void (seen.push(request.headers), response.end('[]')) });
  const list = await startSite({
    '/repos/team/app/issues/7/comments': (_request, response) =>
      void response
        .writeHead(200, { 'content-type': 'application/json', link: `<${other.url}/>; rel="next"` })
        .end('[]'),
  });
  await expect(comment(FAILED, { apiUrl: list.url, author: 'gate[bot]' })).rejects.toThrow('another host');
  expect(seen).toEqual([]);
  await Promise.all([other.close(), list.close()]);
});

it.for([
  [{ pr: 8 }, 'Check that team/app has a pull request 8'],
  [{ pr: 1.5 }, '--pr'],
  [{ repo: 'team/..' }, '--repo OWNER/NAME'],
  [{ key: 'a --> b' }, '--key takes'],
  [{ link: 'javascript:void 0' }, 'http or https'],
  [{ token: 'stale-token' }, 'GitHub answered 401: Bad credentials. Check GITHUB_TOKEN.'],
  [{ token: '' }, 'Set GITHUB_TOKEN'],
] as [{ token?: string }, string][])('says what to mend for %j', async ([{ token, ...options }, message]) => {
  await expect(comment(FAILED, { env: envOf(token), ...options })).rejects.toThrow(message);
});

it("finds a fork's pull request under workflow_run, unless it has had a newer push", async () => {
  const after = (event: string) => comment(FAILED, { env: envOf('actions-token', event) });
  expect(await after('outdated')).toMatchObject({ outcome: 'skipped', note: expect.stringContaining('still at') });
  expect(await after('after-fork')).toMatchObject({ outcome: 'created', url: expect.stringContaining('/pull/7#') });
});
