// Reads the event that started a GitHub Actions workflow.
import { readFileSync } from 'node:fs';
import type { Environment } from './bucket.ts';

interface Side {
  repo?: { full_name?: string } | null;
}

interface Payload {
  pull_request?: { number?: number; head?: Side; base?: Side };
  issue?: { number?: number; pull_request?: object };
  workflow_run?: { pull_requests?: { number?: number }[] };
}

export interface WorkflowEvent {
  /** The pull request's number, if the event has one. */
  pr?: number;
  isFromFork: boolean;
}

/** The event that started this workflow; undefined outside GitHub Actions. */
export function workflowEvent(env: Environment): WorkflowEvent | undefined {
  try {
    const {
      pull_request: pull,
      issue,
      workflow_run: run,
    }: Payload = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH ?? '', 'utf8'));
    return {
      pr: pull?.number ?? (issue?.pull_request && issue.number) ?? run?.pull_requests?.[0]?.number,
      isFromFork: pull?.head?.repo?.full_name !== pull?.base?.repo?.full_name,
    };
  } catch {
    return undefined;
  }
}
