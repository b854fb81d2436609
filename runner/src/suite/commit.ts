import { execFile } from 'node:child_process';

const GIT_TIMEOUT_MS = 5000;

/** The commit that the working folder has checked out, if it is in a repository and git is installed. */
export function currentCommit(cwd: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile('git', ['rev-parse', 'HEAD'], { cwd, timeout: GIT_TIMEOUT_MS, windowsHide: true }, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    );
  });
}
