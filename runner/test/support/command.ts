// Runs the built `witness` command.
import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { RunResult } from '@witness/shared-schema';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const UNSET = { CI: undefined, FORCE_COLOR: undefined, npm_command: undefined };

export interface CommandOptions {
  cwd?: string;
  /** `CI` is unset unless it is given here, so that a test means the same everywhere. */
  env?: Record<string, string | undefined>;
  /** Run it on a pseudo-terminal, through util-linux's `script`. All output then comes as standard output. */
  terminal?: boolean;
  bin?: 'witness' | 'dsh-verify' | 'dsh-verify-mcp';
}

export interface Finished<Json = RunResult> {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Both streams. */
  output: string;
  /** Standard output, parsed. */
  readonly json: Json;
}

export interface Running<Json = RunResult> {
  child: ChildProcess;
  /** Resolves once the output so far matches, and rejects if the command ends first. */
  waitFor(pattern: RegExp): Promise<RegExpExecArray>;
  done: Promise<Finished<Json>>;
}

/** Starts the built command. */
export function startWitness<Json = RunResult>(args: string[], options: CommandOptions = {}): Running<Json> {
  const { cwd = ROOT, bin = 'witness' } = options;
  const env = { ...process.env, ...UNSET, WITNESS_LOOPBACK_ONLY: '1', ...options.env };
  const words = [`${ROOT}dist/bin/${bin}.js`, ...args];
  const line = [process.execPath, ...words].map((word) => `'${word}'`).join(' ');
  const child = options.terminal
    ? spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], { cwd, env })
    : spawn(process.execPath, words, { cwd, env });
  const text = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      text[stream] += chunk;
      text.output += chunk;
      child.emit('output');
    });
  }
  const done = new Promise<Finished<Json>>((resolve) => {
    child.on('close', (code) => {
      const get = (): Json => JSON.parse(text.stdout);
      resolve(Object.defineProperty({ code, ...text }, 'json', { get }) as Finished<Json>);
    });
  });
  const waitFor = (pattern: RegExp): Promise<RegExpExecArray> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(text.output);
        if (match) resolve(match);
      };
      child.on('output', look);
      look();
      void done.then(() => reject(new Error(`The command ended without printing ${pattern}:\n${text.output}`)));
    });
  return { child, waitFor, done };
}

/** Runs the built command to its end. */
export const runWitness = <Json = RunResult>(args: string[], options?: CommandOptions): Promise<Finished<Json>> =>
  startWitness<Json>(args, options).done;
