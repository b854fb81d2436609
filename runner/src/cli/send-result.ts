// Hands a result to the GitHub Action, which must not read it from a folder that another run may share.
import type { RunResult } from '@witness/shared-schema';

/** Does nothing unless the parent process has opened a channel. */
export const sendResult = (run: RunResult): Promise<unknown> =>
  new Promise((sent) => (process.send ? process.send(run, sent) : sent(undefined)));
