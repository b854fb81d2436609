// Command-line flags that several commands share.
import { loadConfig } from '../spec/config.ts';
import { parseViewport, type Viewport } from '../spec/viewport.ts';
import type { Options } from 'yargs';

const text = <const Extra extends Options>(describe: string, extra?: Extra) =>
  ({ type: 'string', requiresArg: true, describe, ...(extra as Extra) }) as const;
const number = (describe: string) => ({ type: 'number', requiresArg: true, describe }) as const;
const toggle = (describe: string) => ({ type: 'boolean', describe }) as const;

/** Shorthands for yargs options. A flag that takes a value refuses to go without one. */
export const flag = { text, number, toggle };

/** Flags that mean the same on every command that has them. */
export const FLAGS = {
  spec: text('Spec files, folders or globs', { array: true }),
  url: text("The app's address, in place of the spec's serve or base"),
  secrets: text("A file of WITNESS_* secrets (default: the config's, or .env)"),
  'browser-path': text("The browser's executable (or WITNESS_BROWSER_PATH)"),
  reset: text("A command that resets the app's data before each replay"),
  'ignore-https-errors': toggle('Accept any certificate, as is done anyway on loopback'),
  offline: toggle('Answer data requests from the saved network, with no back end'),
  headed: toggle('Show the browser'),
  json: toggle('Print the result as one line of JSON'),
};

/** For the commands that replay a journey several times. */
export const ALLOW_WRITES = toggle("Repeat the journey's writes in every replay, without --reset");

export const START_FLAGS = {
  start: text('A command that starts the app, such as "npm run dev"'),
  reuse: toggle('Use an app that already answers, in place of refusing to start another'),
  'start-timeout': number('How long the app may take to answer, in ms (default: 120000)'),
};

type SpecArguments = { spec?: string[]; specs?: string[] };

/** Specs may be given with `--spec`, as plain arguments, or both. */
export const givenSpecs = (args: SpecArguments): string[] => [...(args.spec ?? []), ...(args.specs ?? [])];

/** Those, or else the config's. */
export const specsOf = (args: SpecArguments): string[] =>
  givenSpecs(args)[0] ? givenSpecs(args) : (loadConfig()?.specs ?? []);

/** The output folder of a command that is given none. */
export const defaultOut = (name: string): string => loadConfig()?.out ?? `${name}-out`;

export const SPECS_ARGUMENT = { type: 'string', array: true, describe: 'The same as --spec' } as const;

/** The argument of a command that works on what a run wrote. */
export const outputFolder = (name: string): { type: 'string'; default: string; describe: string } => ({
  type: 'string',
  default: defaultOut(name),
  describe: "A run's output folder",
});

/** For a command that writes a spec or a test. */
export const FORCE = toggle('Replace that file if it exists');

export const viewportOf = (given: string | undefined): Viewport | undefined =>
  given === undefined ? undefined : parseViewport(given);
