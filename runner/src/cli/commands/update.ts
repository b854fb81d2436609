// `witness update`: accepts intended changes into a spec.
import { updateSpec } from '../../refine/update.ts';
import { adoptCandidates } from '../../replay/visual/adopt.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { confirm } from '../confirm.ts';
import { flag } from '../flags.ts';
import { REFINE_FLAGS, runRefineCommand, SPEC_ARGUMENT } from '../refine-command.ts';

async function adopt(from: string, cwd: string): Promise<void> {
  const { adopted } = await adoptCandidates(from, { cwd });
  if (adopted.length === 0) {
    throw new Error(
      `${from} holds no candidate pictures. Name the output folder of a run whose screenshot check failed.`,
    );
  }
  for (const baseline of adopted) console.log(printable(`Wrote ${baseline}`));
  console.log('Look at each picture before you commit it.');
}

export default defineCommand({
  options: (yargs) =>
    yargs.positional('spec', SPEC_ARGUMENT).options({
      from: flag.text("Adopt the pictures in another run's output folder, such as a CI artifact"),
      yes: flag.toggle("Also accept a step that has moved to a renamed control, and a view's new outline"),
      ...REFINE_FLAGS,
    }),

  async run(args, context) {
    const { spec, from } = args;
    if (from && !spec) return adopt(from, context.cwd).then(() => EXIT_CODES.PASS);
    if (from || !spec)
      throw new Error('Give either a spec, to accept its new values, or --from DIR, to adopt pictures.');
    const { remaining } = await runRefineCommand(args, context, (file, options) =>
      updateSpec(file, { ...options, yes: args.yes, confirm }),
    );
    return remaining.length > 0 ? EXIT_CODES.FAIL : EXIT_CODES.PASS;
  },
});
