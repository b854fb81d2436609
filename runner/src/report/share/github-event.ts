// Reads the event that started a GitHub Actions workflow.
import { readFileSync } from 'node:fs';
import type { Environment } from './bucket.ts';

interface Side {
  repo?: { id?: number; full_name?: string } | null;
}

interface Payload {
  pull_request?: { number?: number; head?: Side; base?: Side };
  issue?: { number?: number; pull_request?: object };
  repository?: { id?: number };
  workflow_run?: {
    event?: string;
    pull_requests?: { number?: number; base?: Side }[];
    head_repository?: Side['repo'];
    head_branch?: string;
    head_sha?: string;
  };
}

export interface Head {
  /** `owner:branch` */
  label: string;
  sha: string;
}

export interface WorkflowEvent {
  /** The pull request's number, if the event has one. */
  pr?: number;
  /** What an earlier run for a pull request tested. Under `workflow_run`, GitHub leaves a fork's pull request out. */
  head?: Head;
  isFromFork: boolean;
}

/** The event that started this workflow; undefined outside GitHub Actions. */
export function workflowEvent(env: Environment): WorkflowEvent | undefined {
  try {
    const {
      pull_request: pull,
      issue,
      repository,
      workflow_run: run,
    }: Payload = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH ?? '', 'utf8'));
    // The list also has the pull requests that others have opened from this repository to theirs.
    const own = run?.pull_requests?.find(({ base }) => base?.repo?.id === repository?.id);
    const [owner] = run?.head_repository?.full_name?.split('/') ?? [];
    const sha = run?.event?.startsWith('pull_request') ? run.head_sha : undefined;
    return {
      head: owner && sha ? { label: `${owner}:${run?.head_branch}`, sha } : undefined,
      pr: pull?.number ?? (issue?.pull_request && issue.number) ?? own?.number,
      isFromFork: pull?.head?.repo?.full_name !== pull?.base?.repo?.full_name,
    };
  } catch {
    return undefined;
  }
}
