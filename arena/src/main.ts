// The arena's command line: prints the help, or runs a command and gives its exit code.
import type { Command, CommandContext } from './commands/command.ts';

const HELP = `The Agent Arena: every agent gets the same tasks, and a real browser grades them.

node arena/run.mjs --agent MODEL/single|selfcheck --submitter NAME
    Asks a model, with LLM_API_KEY and LLM_BASE_URL. Run it again to resume.
    --task all|a,b      Default: all
    --repeat N          Attempts for each task. Default: 1
    --model-label L     The name on the board. Default: MODEL
    --command LINE      Runs this coding agent in a scratch folder, in place of a model
    --price IN,OUT      Dollars for a million input and output tokens
    --time-limit S      Seconds for one answer. Default: 900
    --results DIR       Default: arena/results

node arena/run.mjs regrade [FILE|DIR ...] [--out DIR]     Checks records, and replays their apps
node arena/run.mjs board [--results DIR] [--out DIR]      Writes the leaderboard
node arena/run.mjs verify [--task all|a,b] [--workers N]  Checks the tasks themselves

More: arena/README.md`;

/** Loaded on demand, so that the board needs no build. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['run', async () => (await import('./commands/run.ts')).run],
  ['regrade', async () => (await import('./commands/regrade.ts')).regrade],
  ['board', async () => (await import('./commands/board.ts')).board],
  ['verify', async () => (await import('./commands/verify.ts')).verify],
]);

export async function main(args: string[], context: CommandContext, complain: (line: string) => void): Promise<number> {
  if (args.length === 0 || args.includes('--help')) {
    context.say(HELP);
    return args.length === 0 ? 2 : 0;
  }
  const [name = '', ...rest] = args[0]?.startsWith('-') ? ['run', ...args] : args;
  try {
    const load = COMMANDS.get(name);
    if (!load) throw new Error(`There is no command "${name}": choose from ${[...COMMANDS.keys()].join(', ')}.`);
    const command = await load();
    return await command(rest, context);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const isUsage = String(code).startsWith('ERR_PARSE_ARGS');
    complain(context.signal.aborted ? 'Interrupted.' : isUsage ? `${message}\nSee --help.` : message);
    return 2;
  }
}

/** An app's text, and a submitted record's, must not send escape sequences to the terminal. */
const plain = (text: string): string => text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, ' ');

export async function runAsCommand(args: string[]): Promise<void> {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
  const context = { env: process.env, signal: stop.signal, say: (line: string) => console.log(plain(line)) };
  process.exitCode = await main(args, context, (line) => console.error(plain(line)));
}
