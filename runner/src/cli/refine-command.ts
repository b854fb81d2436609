// What `update`, `stabilize` and `enrich` share on the command line.
import { describeSpecChange } from '../refine/describe-change.ts';
import { WritesRefused } from '../refine/hold-writes.ts';
import type { MaintainOptions, SpecChange } from '../refine/spec-editor.ts';
import type { CommandContext } from './command.ts';
import { confirmWrites } from './confirm.ts';
import { ALLOW_WRITES, flag, FLAGS } from './flags.ts';

/** The flags of the commands that rewrite a spec. */
export const REFINE_FLAGS = {
  url: FLAGS.url,
  secrets: FLAGS.secrets,
  reset: FLAGS.reset,
  'ignore-https-errors': FLAGS['ignore-https-errors'],
  'allow-writes': ALLOW_WRITES,
  offline: FLAGS.offline,
  headed: FLAGS.headed,
  'browser-path': FLAGS['browser-path'],
  'dry-run': flag.toggle('Show the changes, and write nothing'),
};

export const SPEC_ARGUMENT = { type: 'string', describe: 'The spec file; also as --spec' } as const;

type Arguments = Pick<
  MaintainOptions,
  'url' | 'headed' | 'browserPath' | 'dryRun' | 'reset' | 'ignoreHttpsErrors' | 'allowWrites' | 'offline'
> & {
  secrets?: string;
  /** The caller prints the result. */
  json?: boolean;
};

export function maintainOptionsOf(args: Arguments, { cwd, env, interruption }: CommandContext): MaintainOptions {
  const { url, secrets, headed, browserPath, dryRun, reset, ignoreHttpsErrors, allowWrites, offline } = args;
  return {
    cwd,
    env,
    url,
    secretsFile: secrets,
    headed,
    browserPath,
    dryRun,
    reset,
    ignoreHttpsErrors,
    allowWrites,
    offline,
    signal: interruption(),
  };
}

/** Runs the work and prints its changes. */
export async function runRefineCommand(
  args: Arguments & { spec?: string },
  context: CommandContext,
  work: (spec: string, options: MaintainOptions) => Promise<SpecChange>,
): Promise<SpecChange> {
  const { spec, json, dryRun } = args;
  if (typeof spec !== 'string' || spec === '') throw new Error('Give one spec, as an argument or with --spec.');
  const options = maintainOptionsOf(args, context);
  const change = await work(spec, options).catch(async (error: unknown) => {
    if (!(error instanceof WritesRefused && (await confirmWrites(error.writes)))) throw error;
    return work(spec, { ...options, allowWrites: true });
  });
  if (!json) console.log(describeSpecChange(change, dryRun));
  return change;
}
