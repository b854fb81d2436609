// What `update`, `stabilize` and `enrich` share on the command line.
import { describeSpecChange } from '../refine/describe-change.ts';
import type { MaintainOptions, SpecChange } from '../refine/spec-editor.ts';
import type { CommandContext } from './command.ts';
import { flag, FLAGS } from './flags.ts';

/** The flags of the commands that rewrite a spec. */
export const REFINE_FLAGS = {
  url: FLAGS.url,
  secrets: FLAGS.secrets,
  headed: FLAGS.headed,
  'browser-path': FLAGS['browser-path'],
  'dry-run': flag.toggle('Show the changes, and write nothing'),
};

export const SPEC_ARGUMENT = { type: 'string', describe: 'The spec file; also as --spec' } as const;

type Arguments = Pick<MaintainOptions, 'url' | 'headed' | 'browserPath' | 'dryRun'> & {
  spec?: string;
  secrets?: string;
};

/** Runs the work and prints its changes. */
export async function runRefineCommand(
  { spec, url, secrets, headed, browserPath, dryRun }: Arguments,
  { cwd, interruption }: CommandContext,
  work: (spec: string, options: MaintainOptions) => Promise<SpecChange>,
): Promise<SpecChange> {
  if (typeof spec !== 'string' || spec === '') throw new Error('Give one spec, as an argument or with --spec.');
  const change = await work(spec, {
    cwd,
    url,
    secretsFile: secrets,
    headed,
    browserPath,
    dryRun,
    signal: interruption(),
  });
  console.log(describeSpecChange(change, dryRun));
  return change;
}
