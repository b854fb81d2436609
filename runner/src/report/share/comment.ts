// Creates or updates Witness's comment on a pull request.
import type { RunResult } from '@witness/shared-schema';
import { formatMarkdown } from '../markdown.ts';
import { baseUrl, type Environment } from './bucket.ts';
import { githubApi, type GitHubApi, isRefusal } from './github-api.ts';
import { type Head, workflowEvent } from './github-event.ts';

/** GitHub takes 65,536 characters. Bytes are never fewer, and the rest is the marker's. */
const MOST_BYTES = 65_000;
const DEFAULT_API = 'https://api.github.com';
/** Who comments with a workflow's GITHUB_TOKEN, which may not ask for its own name. */
const ACTIONS_BOT = 'github-actions[bot]';
const FORK = 'A pull request from a fork gets a read-only token, so there is no comment. The verdict stands.';
const OUTDATED = 'No open pull request is still at the commit that was tested.';
const READ_ONLY = 'The token may not write comments. Give the job `permissions: pull-requests: write`.';

export interface CommentOptions {
  /** `owner/name`. Default: `GITHUB_REPOSITORY`. */
  repo?: string;
  /** Default: the pull request of the workflow's event. */
  pr?: number;
  /** Where the report can be opened. */
  link?: string;
  /** Tells apart the comments of several suites on one pull request. */
  key?: string;
  /** The token's login, for that of a GitHub App. */
  author?: string;
  /** Default: `GITHUB_API_URL`, or else github.com's. */
  apiUrl?: string;
  env?: Environment;
  /** A rate limit is being waited out. */
  onWait?(ms: number): void;
}

export interface CommentOutcome {
  outcome: 'created' | 'updated' | 'unchanged' | 'skipped';
  url: string | null;
  /** Why it was skipped, or what the user should change. */
  note?: string;
}

interface Comment {
  id: number;
  body?: string;
  html_url: string;
  user: { login: string } | null;
}

function markerOf(key = 'default'): string {
  if (!/^[\w./ ]+(-[\w./ ]+)*$/.test(key) || key.length > 100) {
    throw new Error('--key takes up to 100 letters, digits, spaces, dots, slashes and single hyphens.');
  }
  return `<!-- witness: ${key} -->`;
}

export const commentBody = (run: RunResult, { key, link }: CommentOptions): string =>
  `${markerOf(key)}\n${formatMarkdown(run, { link, mostBytes: MOST_BYTES })}`;

async function loginOf(api: GitHubApi): Promise<string> {
  try {
    return (await api.request('GET /user')).data.login;
  } catch (error) {
    if (isRefusal(error, 403)) return ACTIONS_BOT;
    throw error;
  }
}

/** The open pull request that is at this commit. After a newer push there is none, and the newer run comments. */
async function pullRequestAt(api: GitHubApi, repo: string, { label, sha }: Head): Promise<number | undefined> {
  const pulls = await api.paginate<{ number: number; head: { sha: string } }>(`GET /repos/${repo}/pulls`, {
    head: label,
  });
  return pulls.find(({ head }) => head.sha === sha)?.number;
}

async function keepComment(
  api: GitHubApi,
  { repo, pr, key, author }: CommentOptions,
  body: string,
): Promise<CommentOutcome> {
  const login = author ?? (await loginOf(api));
  const isOwnLogin = ({ user }: Comment): boolean => user?.login.toLowerCase() === login.toLowerCase();
  const list = `/repos/${repo}/issues/${pr}/comments`;
  // Anyone can copy the marker, and a token that may write can edit anyone's comment.
  const comments = await api.paginate<Comment>(`GET ${list}`, { per_page: 100 });
  const own = comments.find((comment) => isOwnLogin(comment) && comment.body?.startsWith(markerOf(key)));
  if (own?.body?.trim() === body.trim()) return { outcome: 'unchanged', url: own.html_url };
  try {
    const edited = own && (await api.request(`PATCH /repos/${repo}/issues/comments/${own.id}`, { body }));
    if (edited) return { outcome: 'updated', url: edited.data.html_url };
  } catch (error) {
    // It was deleted meanwhile.
    if (!isRefusal(error, 404)) throw error;
  }
  // A POST whose response was lost may have been carried out, and a retry would double the comment.
  const created: Comment = (await api.request(`POST ${list}`, { body, request: { retries: 0 } })).data;
  const note = `Pass --author "${created.user?.login}", or each run will add a comment.`;
  return { outcome: 'created', url: created.html_url, ...(!isOwnLogin(created) && { note }) };
}

/** Keeps one comment on a pull request up to date. With a read-only token, or no pull request, it skips and says why. */
export async function commentOnPullRequest(run: RunResult, options: CommentOptions = {}): Promise<CommentOutcome> {
  const { env = process.env } = options;
  const body = commentBody(run, options);
  const event = workflowEvent(env);
  const { repo = env.GITHUB_REPOSITORY ?? '' } = options;
  let { pr = event?.pr } = options;
  const head = pr === undefined ? event?.head : undefined;
  if (!head) {
    if (pr === undefined && event) return { outcome: 'skipped', url: null, note: 'This run is for no pull request.' };
    if (!pr || !Number.isSafeInteger(pr) || pr < 1) throw new Error("Give the pull request's number with --pr.");
  }
  if (!/^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/.test(repo)) throw new Error('Name the repository with --repo OWNER/NAME.');
  const token = (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim();
  if (!token) throw new Error('There is no token for GitHub. Set GITHUB_TOKEN.');
  const base = baseUrl(options.apiUrl ?? (env.GITHUB_API_URL || DEFAULT_API), "The API's URL");

  try {
    const api = githubApi(base, token, options.onWait);
    if (head) pr = await pullRequestAt(api, repo, head);
    if (pr === undefined) return { outcome: 'skipped', url: null, note: OUTDATED };
    return await keepComment(api, { ...options, repo, pr }, body);
  } catch (error) {
    if (isRefusal(error, 403)) {
      const isReadOnly = /not accessible/i.test(error.message);
      const note = isReadOnly ? (event?.isFromFork ? FORK : READ_ONLY) : error.message;
      return { outcome: 'skipped', url: null, note };
    }
    if (isRefusal(error, 401)) error.message += ' Check GITHUB_TOKEN.';
    if (isRefusal(error, 404))
      error.message += ` Check that ${repo} has ${pr ? `a pull request ${pr}` : 'the pull request'}, and that the token sees it.`;
    throw error;
  }
}

export function describeComment({ outcome, url, note }: CommentOutcome): string {
  const done = { created: 'Commented:', updated: 'Updated:', unchanged: 'Up to date:', skipped: 'Did not comment.' };
  return [done[outcome], url, note].filter(Boolean).join(' ');
}
