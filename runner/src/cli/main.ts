// Parses the command line and runs the subcommand.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { CONFIG_FILE, didYouMean, nearMiss } from '@witness/shared-schema';
import yargs, { type Argv } from 'yargs';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { failedRun } from '../suite/results.ts';
import { messageOf } from '../support/errors.ts';
import { isTaken } from '../support/new-file.ts';
import { printable } from '../support/printable.ts';
import { witnessVersion } from '../support/version.ts';
import { type CommandContext, EXIT_CODES } from './command.ts';
import { COMMAND_GROUPS, type CommandEntry, COMMANDS, RUN } from './commands.ts';
import { interruption } from './interruption.ts';

const HELP_WIDTH = 110;
const nameOf = (entry: CommandEntry): string => entry.usage.split(' ')[0] ?? '';

/** The parts of yargs that its published types leave out. */
type Parser = Argv & {
  getOptions(): { array: string[]; key: Record<string, boolean> };
  getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } };
};

function usageError(message: string, parser: Parser, help: string): Error {
  const unknown = /^Unknown arguments?: ([^,]+)/.exec(message)?.[1];
  const meant = unknown && nearMiss(unknown, Object.keys(parser.getOptions().key));
  const sentence = message.replace(/\s*\n\s*/g, ' ').replace(/\.?$/, '.');
  return new Error(`${sentence}${didYouMean(meant && `--${meant}`) || ` See \`${help} --help\`.`}`);
}

function parserFor(context: CommandContext, help: string): Parser {
  const parser = yargs([])
    .scriptName(context.name)
    .locale('en')
    .parserConfiguration({ 'parse-positional-numbers': false, 'dot-notation': false })
    .version(witnessVersion())
    .alias({ help: 'h', version: 'v' })
    .wrap(Math.min(HELP_WIDTH, process.stdout.columns || HELP_WIDTH))
    .strict()
    .exitProcess(false) as Parser;
  // Before every command, yargs would lay out a help page that is never shown.
  parser.getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};
  parser.fail((message, error) => {
    throw message ? usageError(message, parser, help) : error;
  });
  return parser;
}

function refuseSlips(args: Record<string, unknown>, parser: Parser): void {
  const { array, key } = parser.getOptions();
  const repeated = Object.keys(key).find((name) => Array.isArray(args[name]) && !array.includes(name));
  if (repeated) throw new Error(`--${repeated} is given more than once. Keep one.`);
  // What `--out "$DIR"` gives when the variable isn't set.
  const empty = Object.keys(key).find((name) => [args[name]].flat().includes(''));
  if (empty) throw new Error(`--${empty} is empty. Give it a value, or leave it out.`);
}

function overview(name: string): string {
  const width = Math.max(...COMMANDS.map(({ usage }) => usage.length));
  const lineOf = ({ usage, summary }: CommandEntry): string => `  ${name} ${usage.padEnd(width)}  ${summary}`;
  return [
    `${name} COMMAND [options]\n${name} --spec FILE|GLOB ... [options]   is short for "${name} run"`,
    ...Object.entries(COMMAND_GROUPS).map(([heading, entries]) => [`${heading}:`, ...entries.map(lineOf)].join('\n')),
    `For a command's options: ${name} COMMAND --help. For the version: ${name} --version.`,
  ].join('\n\n');
}

export async function dispatch(argv: string[], context: CommandContext): Promise<number> {
  const [first] = argv;
  if (first === '--version' || first === '-v') {
    console.log(witnessVersion());
    return 0;
  }
  if (first === undefined && isTaken(resolve(context.cwd, CONFIG_FILE))) return dispatch([nameOf(RUN)], context);
  if (first === undefined || ['--help', '-h', 'help'].includes(first)) {
    console.log(overview(context.name));
    return first === undefined ? EXIT_CODES.ERROR : 0;
  }
  const named = COMMANDS.find((entry) => nameOf(entry) === first);
  const meant = !named && /^\w+$/.test(first) && !existsSync(first) && nearMiss(first, COMMANDS.map(nameOf));
  if (meant) throw new Error(`There is no command "${first}".${didYouMean(meant)}`);

  const entry = named ?? RUN;
  const { default: own } = await entry.load();
  const command = own.app ? (await import('./with-app.ts')).withApp(own) : own;
  const parser = parserFor(context, `${context.name} ${nameOf(entry)}`);
  let code = 0;
  parser.command(
    entry.usage,
    entry.summary,
    (builder) => command.options(builder, context).middleware((args) => refuseSlips(args, parser), true),
    async (args) => void (code = await command.run(args, context)),
  );
  await parser.parseAsync(named ? argv : [nameOf(RUN), ...argv]);
  return code;
}

function report(error: unknown, argv: string[]): void {
  const mask = maskOutsideReplay({ url: argv.find((argument) => argument.includes('://')) });
  const message = mask(messageOf(error));
  if (argv.includes('--json')) console.log(JSON.stringify(failedRun(message)));
  console.error(`ERROR ${printable(message)}`);
  if (process.env.WITNESS_DEBUG) console.error(mask(inspect(error)));
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((done) => stream.write('', done));

/** Runs the command line and ends the process. */
export async function main(name: string, argv: string[]): Promise<never> {
  // A reader that has left, as in `witness | head`, is no reason to abandon a browser.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // Node's own exit code for a crash is 1, which would read as the app's failure.
  process.on('uncaughtException', (error) => {
    report(error, argv);
    process.exit(EXIT_CODES.ERROR);
  });
  const code = await dispatch(argv, { name, cwd: process.cwd(), interruption }).catch((error: unknown) => {
    report(error, argv);
    return EXIT_CODES.ERROR;
  });
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  process.exit(code);
}
