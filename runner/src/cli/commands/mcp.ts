// `witness mcp`: starts the MCP server.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { serveStdio } from '../../mcp/serve.ts';
import { checkRange } from '../../suite/run-options.ts';
import { defineCommand } from '../command.ts';
import { flag, FLAGS } from '../flags.ts';

const IDLE_MS = 300_000;
const LONGEST_IDLE_MS = 86_400_000;

export default defineCommand({
  options: (yargs) =>
    yargs.options({
      cwd: flag.text("The project's folder (default: the client's root)"),
      'idle-timeout': flag.number(`How long an unused browser is kept, in ms (default: ${IDLE_MS})`),
      reset: FLAGS.reset,
      'ignore-https-errors': FLAGS['ignore-https-errors'],
      'browser-path': FLAGS['browser-path'],
    }),

  async run(args, { name, interruption, ...context }) {
    const cwd = resolve(context.cwd, args.cwd ?? '.');
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${cwd}.`);
    checkRange('idle-timeout', args.idleTimeout, 0, LONGEST_IDLE_MS);
    if (args.browserPath) process.env.WITNESS_BROWSER_PATH = resolve(args.browserPath);
    if (process.stdin.isTTY) console.error('Waiting for an MCP client on standard input. Press Ctrl-C to stop.');
    await serveStdio({
      name,
      cwd,
      isCwdGiven: args.cwd !== undefined,
      reset: args.reset,
      ignoreHttpsErrors: args.ignoreHttpsErrors,
      idleMs: args.idleTimeout ?? IDLE_MS,
      signal: interruption(),
    });
    return 0;
  },
});
