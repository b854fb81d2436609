// Runs the MCP server over standard input and output.
import { Console } from 'node:console';
import { setTimeout as delay } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { messageOf } from '../support/errors.ts';
import { WarmBrowsers } from './browsers.ts';
import { Journeys } from './live/journeys.ts';
import { ProjectApp } from './project-app.ts';
import { createServer } from './server.ts';

const PARENT_CHECK_MS = 1000;
/** After this the process exits anyway, and Playwright's exit handler kills what is left. */
const CLOSING_TIMEOUT_MS = 3000;

export interface ServeOptions {
  name: string;
  cwd: string;
  isCwdGiven?: boolean;
  reset?: string;
  ignoreHttpsErrors?: boolean;
  idleMs: number;
  signal: AbortSignal;
}

/** Another process may hold the input open after the parent has died. Windows gives an orphan no new parent. */
function isParentGone(parent: number): boolean {
  try {
    return process.ppid !== parent || (parent > 0 && !process.kill(parent, 0));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Serves MCP on standard input and output, until the input closes, the parent dies or `signal` aborts. */
export async function serveStdio({ idleMs, signal, ...options }: ServeOptions): Promise<void> {
  // One stray line on standard output would break the protocol.
  globalThis.console = new Console(process.stderr);
  const browsers = new WarmBrowsers({ idleMs });
  const app = new ProjectApp(idleMs);
  const journeys = new Journeys(idleMs);
  const server = createServer({ ...options, browsers, app, journeys });
  server.onerror = (error) => console.error(`A message was ignored: ${messageOf(error).split('\n', 1)[0]}`);
  const parent = process.ppid;
  await new Promise<void>((end, fail) => {
    server.onclose = end;
    process.stdin.once('end', end).once('close', end);
    process.stdout.once('error', () => end());
    signal.addEventListener('abort', () => end());
    setInterval(() => isParentGone(parent) && end(), PARENT_CHECK_MS).unref();
    server.connect(new StdioServerTransport()).catch(fail);
  });
  // Closing the server aborts every call's signal.
  await server.close();
  await Promise.race([Promise.all([browsers.close(), journeys.close(), app.stop()]), delay(CLOSING_TIMEOUT_MS)]);
}
