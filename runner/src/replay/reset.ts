// `--reset`: runs the user's command before a replay, and waits for the app, which the command may have restarted.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { answers } from '../support/address-answers.ts';
import { NoVerdict } from '../support/errors.ts';
import { stopTree } from '../support/process-tree.ts';
import type { ReplayOptions } from './options.ts';

/** Far above what a seed script takes. A command that runs longer is most likely a server in the foreground. */
const LONGEST_RESET_MS = 300_000;
/** A restarted app has been built already, so it answers sooner than at its first start. */
const RESTART_TIMEOUT_MS = 60_000;
const POLL_MS = 100;
const SHOWN_LINES = 20;

type ResetOptions = Pick<ReplayOptions, 'cwd' | 'signal' | 'startTimeout'>;

/** By origin, the mark of the app that `--start` has started. An app that the command restarts gets it, and is stopped too. */
export const appMarks = new Map<string | undefined, string>();

function lastLines(output: string): string {
  const lines = stripVTControlCharacters(output).trim().split(/\r?\n/).slice(-SHOWN_LINES);
  return output.trim() ? `Its last output:\n${lines.map((line) => `  | ${line}`).join('\n')}` : 'It printed nothing.';
}

async function runCommand(command: string, appMark: string | undefined, { cwd, signal }: ResetOptions): Promise<void> {
  // A file and not a pipe: an app that the command leaves running would die of a closed pipe when Witness exits.
  const log = join(tmpdir(), `witness-reset-${randomUUID()}.log`);
  const output = openSync(log, 'wx', 0o600);
  try {
    const detached = process.platform !== 'win32';
    const env = { ...process.env, ...(appMark && { [appMark]: '1' }) };
    const child = spawn(command, {
      cwd,
      env,
      shell: true,
      detached,
      windowsHide: true,
      stdio: ['ignore', output, output],
    });
    const tooLong = AbortSignal.timeout(LONGEST_RESET_MS);
    const fault = await once(child, 'exit', { signal: signal ? AbortSignal.any([signal, tooLong]) : tooLong }).then(
      ([code, ending]) => (code === 0 ? undefined : `ended with ${ending ?? `exit code ${code}`}`),
      async (error: unknown) => {
        if (child.pid) await stopTree(child.pid);
        if (!tooLong.aborted) throw error;
        return `did not end within ${LONGEST_RESET_MS / 1000} s. If it starts the app, start that in the background`;
      },
    );
    // The command itself is not quoted, since it may hold a database's password.
    if (fault) throw new NoVerdict(`The --reset command ${fault}. ${lastLines(readFileSync(log, 'utf8'))}`);
  } finally {
    closeSync(output);
    rmSync(log, { force: true });
  }
}

/** Throws when the command fails, or when `base` does not answer after it. */
export async function resetApp(command: string, base: string | undefined, options: ResetOptions): Promise<void> {
  const { signal, startTimeout = RESTART_TIMEOUT_MS } = options;
  signal?.throwIfAborted();
  await runCommand(command, appMarks.get(URL.parse(base ?? '')?.origin), options);
  if (!base || !/^https?:/i.test(base)) return;
  const { href, origin } = new URL(base);
  const timeUp = AbortSignal.timeout(startTimeout);
  const over = signal ? AbortSignal.any([signal, timeUp]) : timeUp;
  while (!(await answers(href, over))) {
    signal?.throwIfAborted();
    if (timeUp.aborted)
      throw new NoVerdict(
        `${origin} did not answer within ${startTimeout / 1000} s of the --reset command. Is the app running?`,
      );
    await delay(POLL_MS);
  }
}
