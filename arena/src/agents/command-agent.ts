// Runs any command-line agent. Each round gets a temporary folder that holds the app so far.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, openSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { stopProcessTree } from 'witness-verify';
import { createRedactor } from '../records/redact.ts';
import { withTempFolder } from '../temp-folder.ts';
import { type Agent, SetupError, type AgentRequest, type AgentResponse } from './agent.ts';
import { readApp, writeApp } from './app-folder.ts';

const OUTPUT_KEPT_BYTES = 100_000;
const OUTPUT_QUOTED = 300;
/** How sh and cmd say that a program is missing or can't be run. */
const NOT_RUNNABLE = [126, 127, 9009];
/** These would point the agent at the clone, where the specs and the references are. */
const REPO_PATH_VARIABLES = /^(npm_(package|lifecycle|config_local)_|(INIT_CWD|OLDPWD|PWD)$)/;

export interface CommandAgentOptions {
  command: string;
  env: NodeJS.ProcessEnv;
  timeLimitMs: number;
}

/** Its exit code or signal; undefined if it was stopped. Files stand in for pipes, which a child could hold open. */
async function runIn(
  scratch: string,
  { command, env, timeLimitMs }: CommandAgentOptions,
  signal: AbortSignal,
): Promise<number | string | undefined> {
  const promptFile = join(scratch, 'prompt.md');
  const [input, output] = [openSync(promptFile, 'r'), openSync(join(scratch, 'output'), 'a')];
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !REPO_PATH_VARIABLES.test(name)));
  const child = spawn(command, {
    shell: true,
    cwd: join(scratch, 'app'),
    env: { ...inherited, ARENA_PROMPT_FILE: promptFile },
    stdio: [input, output, output],
    detached: process.platform !== 'win32',
  });
  const timeUp = AbortSignal.timeout(timeLimitMs);
  try {
    const [code, killedBy] = await once(child, 'exit', { signal: AbortSignal.any([signal, timeUp]) });
    return code ?? killedBy;
  } catch (error) {
    if (timeUp.aborted) return undefined;
    throw error;
  } finally {
    // Also after a clean exit: agents leave dev servers behind.
    if (child.pid) await stopProcessTree(child.pid);
    closeSync(input);
    closeSync(output);
  }
}

/** From the start of a line, so that no half of a key is kept. */
async function endOf(file: string): Promise<string> {
  const start = Math.max(0, statSync(file).size - OUTPUT_KEPT_BYTES);
  const end = await text(createReadStream(file, { start }));
  return start > 0 ? end.replace(/^.*/, '…') : end;
}

async function workIn(scratch: string, options: CommandAgentOptions, turn: AgentRequest): Promise<AgentResponse> {
  const redact = createRedactor(options.env, [scratch]);
  writeApp(join(scratch, 'app'), turn.app);
  writeFileSync(join(scratch, 'prompt.md'), turn.prompt);
  const exit = await runIn(scratch, options, turn.signal);
  const reply = redact.words(await endOf(join(scratch, 'output')));
  const files = Object.entries(await readApp(join(scratch, 'app')));
  const app = Object.fromEntries(files.map(([path, content]) => [path, redact.code(content)]));
  if (exit === 0) return { reply, app, tokens: null };
  if (exit === undefined) {
    return { reply, app, tokens: null, note: `The command was stopped after ${options.timeLimitMs / 1000} s.` };
  }
  const note = `The command ended with ${exit}.`;
  if (!isDeepStrictEqual(app, turn.app)) return { reply, app, tokens: null, note };
  const message = `${note} It wrote no file. ${reply.trim().slice(-OUTPUT_QUOTED)}`.trim();
  if (!NOT_RUNNABLE.includes(Number(exit))) throw new Error(message);
  throw new SetupError(`${message}\nIt runs in a scratch folder, so name a script by its absolute path.`);
}

export const commandAgent = (options: CommandAgentOptions): Agent => ({
  facts: { command: createRedactor(options.env).command(options.command) },
  delivery: 'folder',
  work: (turn) => withTempFolder((scratch) => workIn(scratch, options, turn)),
});
