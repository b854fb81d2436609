// What a subcommand is, and the exit codes that all share.
import type { Verdict } from '@witness/shared-schema';
import type { ArgumentsCamelCase, Argv } from 'yargs';

export interface CommandContext {
  /** `witness`, or `dsh-verify` when started under that name. Default file names begin with it. */
  name: string;
  cwd: string;
  /** In place of the process's environment, for the secrets that `record` hands on. */
  env?: Record<string, string | undefined>;
  /** Takes over Ctrl-C and SIGTERM: the first aborts the signal, a second ends the process at once. */
  interruption(): AbortSignal;
}

export interface Command<Options = object> {
  /**
   * It is given the config's `url` and `reset`, and the app is started for it. To one that judges saved specs, an app that
   * answers already may be the wrong code, so that needs `reuse`. One that opens a page takes a path under `url` too.
   */
  app?: 'replays specs' | 'opens a page';
  options(yargs: Argv, context: CommandContext): Argv<Options>;
  /** Gives the exit code. A thrown error's message is printed without its stack, and the exit code is 2. */
  run(args: ArgumentsCamelCase<Options>, context: CommandContext): Promise<number>;
}

export const defineCommand = <Options>(command: Command<Options>): Command<Options> => command;

export const EXIT_CODES: Record<Verdict, number> = { PASS: 0, FAIL: 1, ERROR: 2 };
