// `--start`: starts the app, and waits until it answers.
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { appMarks } from '../replay/reset.ts';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import type { LoadOutcome } from '../spec/load-spec.ts';
import { answers } from '../support/address-answers.ts';
import { killTree, newMark, stopTree } from '../support/process-tree.ts';
import type { RunOptions } from './run-options.ts';

/** A first build by a dev server can take this long. */
const DEFAULT_START_TIMEOUT_MS = 120_000;
const POLL_MS = 100;
/** How long a server that is running already gets to show it. */
const FIRST_LOOK_MS = 2000;
const KEPT_OUTPUT = 64 * 1024;
const SHOWN_LINES = 20;

export interface StartedApp {
  /** What to tell the user if the app has stopped answering. */
  describeDeath(): Promise<string | undefined>;
  stop(): Promise<void>;
}

async function silentOf(urls: string[], signal: AbortSignal): Promise<string[]> {
  const answered = await Promise.all(urls.map((url) => answers(url, signal)));
  return urls.filter((_url, index) => !answered[index]);
}

function lastWords(output: string, options: RunOptions): string {
  const masked = maskOutsideReplay(options)(stripVTControlCharacters(output));
  const lines = masked.trim().split(/\r?\n/).slice(-SHOWN_LINES);
  return masked.trim() ? ` Its last output:\n${lines.map((line) => `  | ${line}`).join('\n')}` : ' It printed nothing.';
}

export const basesOf = (outcomes: LoadOutcome[]): string[] => outcomes.flatMap(({ loaded }) => loaded?.spec.base ?? []);

/** Runs a shell command and waits until the addresses answer. With `reuse`, it starts nothing if they do already. */
export async function startApp(
  command: string,
  addresses: string[],
  options: RunOptions,
): Promise<StartedApp | undefined> {
  const { cwd, signal, reuse, startTimeout = DEFAULT_START_TIMEOUT_MS } = options;
  const urls = [...new Set(addresses.filter((base) => /^https?:/i.test(base)).map((base) => new URL(base).href))];
  if (urls.length === 0) throw new Error(`--start needs an address to wait for. Pass --url, or give a spec a "base".`);
  let waiting = await silentOf(urls, AbortSignal.timeout(FIRST_LOOK_MS));
  if (waiting.length === 0 && reuse) return undefined;
  // An old server on the same port would be judged in place of the code at hand.
  if (waiting.length === 0)
    throw new Error(
      `Something already answers at ${urls[0]}. Stop it, or if it is this app, pass --reuse or set "reuse" in the config.`,
    );

  const mark = newMark();
  const env = { BROWSER: 'none', ...process.env, [mark]: '1' };
  const child = spawn(command, { cwd, env, shell: true, detached: process.platform !== 'win32', windowsHide: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => (output = (output + chunk).slice(-KEPT_OUTPUT)));
  }
  const giveUp = new AbortController();
  const quoted = JSON.stringify(command);
  child.on('error', (error) => giveUp.abort(`${quoted} could not be started: ${error.message}.`));
  // Exit code 0 may be a launcher's that left the app running, as `docker compose up -d` does.
  child.on('exit', (code, ending) => {
    if (code !== 0)
      giveUp.abort(`${quoted} ended with ${ending ?? `exit code ${code}`} before ${waiting[0]} answered.`);
  });
  const timer = setTimeout(() => {
    const next = 'Check the address, or raise --start-timeout.';
    giveUp.abort(`${waiting[0]} did not answer within ${startTimeout / 1000} s of ${quoted}. ${next}`);
  }, startTimeout);

  // Windows soon gives an ended process's id to another, and has no groups by which to find what that one left.
  const hasTree = (): boolean => !!child.pid && (process.platform !== 'win32' || child.exitCode === null);
  const kill = (): void => void (hasTree() && killTree(child.pid!, mark));
  process.on('exit', kill);
  for (const url of urls) appMarks.set(new URL(url).origin, mark);
  async function stop(): Promise<void> {
    if (hasTree()) await stopTree(child.pid!, mark);
    for (const stream of child.stdio) stream?.destroy();
    process.off('exit', kill);
  }
  async function describeDeath(): Promise<string | undefined> {
    const [silent] = await silentOf(urls, AbortSignal.timeout(FIRST_LOOK_MS));
    return silent && `The app that ${quoted} started no longer answers at ${silent}.${lastWords(output, options)}`;
  }

  const over = signal ? AbortSignal.any([signal, giveUp.signal]) : giveUp.signal;
  while (waiting.length > 0 && !over.aborted) {
    await delay(POLL_MS);
    waiting = await silentOf(waiting, over);
  }
  clearTimeout(timer);
  if (waiting.length === 0) return { describeDeath, stop };
  const reason = signal?.aborted ? undefined : String(giveUp.signal.reason);
  await stop();
  throw new Error(reason ? reason + lastWords(output, options) : 'The run was interrupted while the app was starting.');
}
