// Command-line flags that several commands share.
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
  secrets: text('A file of WITNESS_* secrets (default: .env)'),
  'browser-path': text("The browser's executable (or WITNESS_BROWSER_PATH)"),
  reset: text("A command that resets the app's data before each replay"),
  'ignore-https-errors': toggle('Accept any certificate, as is done anyway on loopback'),
  offline: toggle('Answer data requests from the saved network, with no back end'),
  headed: toggle('Show the browser'),
  json: toggle('Print the result as one line of JSON'),
};

/** For the commands that replay a journey several times. */
export const ALLOW_WRITES = toggle("Repeat the journey's writes in every replay, without --reset");

/** Specs may be given with `--spec`, as plain arguments, or both. */
export const specsOf = (args: { spec?: string[]; specs?: string[] }): string[] => [
  ...(args.spec ?? []),
  ...(args.specs ?? []),
];

export const SPECS_ARGUMENT = { type: 'string', array: true, describe: 'The same as --spec' } as const;

/** The argument of a command that works on what a run wrote. */
export const outputFolder = (name: string): { type: 'string'; default: string; describe: string } => ({
  type: 'string',
  default: `${name}-out`,
  describe: "A run's output folder",
});

/** For a command that writes a spec or a test. */
export const FORCE = toggle('Replace that file if it exists');

export const viewportOf = (given: string | undefined): Viewport | undefined =>
  given === undefined ? undefined : parseViewport(given);
