// Finds the git commit that a run is about.
import { execFile } from 'node:child_process';
import type { RunResult } from '@witness/shared-schema';

const GIT_TIMEOUT_MS = 5000;
const SHORT_COMMIT = 7;

/** The commit that the working folder has checked out, if it is in a repository and git is installed. */
export function currentCommit(cwd: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile('git', ['rev-parse', 'HEAD'], { cwd, timeout: GIT_TIMEOUT_MS, windowsHide: true }, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    );
  });
}

/** The commit that a result is about. A shard names it itself, since it may have no spec. */
export const commitOf = (run: RunResult): string | undefined =>
  run.shard?.commit ?? run.specs.find(({ receipt }) => receipt.commit)?.receipt.commit;

export const shortCommitOf = (run: RunResult): string | undefined => commitOf(run)?.slice(0, SHORT_COMMIT);
