// `witness update`: accepts intended changes into specs.
import { describeSpecChange, describeSuiteUpdate } from '../../refine/describe-change.ts';
import { updateSpecs } from '../../refine/update/update.ts';
import { adoptCandidates } from '../../replay/visual/adopt.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { confirm, confirmWrites, isOnTerminal } from '../confirm.ts';
import { flag, FLAGS, givenSpecs, SPECS_ARGUMENT, specsOf } from '../flags.ts';
import { maintainOptionsOf, REFINE_FLAGS } from '../refine-command.ts';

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
  app: 'replays specs',
  options: (yargs) =>
    yargs.positional('specs', SPECS_ARGUMENT).options({
      spec: FLAGS.spec,
      from: flag.text("Adopt the pictures in another run's output folder, such as a CI artifact"),
      yes: flag.toggle("Accept every change without asking, also a renamed control and a view's new outline"),
      ...REFINE_FLAGS,
    }),

  async run(args, context) {
    const { from, yes, dryRun } = args;
    const patterns = from ? givenSpecs(args) : specsOf(args);
    if (from && !patterns[0]) return adopt(from, context.cwd).then(() => EXIT_CODES.PASS);
    if (from || !patterns[0])
      throw new Error('Give either specs, to accept their new values, or --from DIR, to adopt pictures.');
    const update = await updateSpecs(patterns, {
      ...maintainOptionsOf(args, context),
      yes,
      confirm: isOnTerminal() && !dryRun ? confirm : undefined,
      confirmWrites,
      onProgress: (words) => isOnTerminal() && console.error(printable(words)),
    });
    const { specs, errors } = update;
    const isLone = specs.length + errors.length === 1;
    if (isLone && errors[0]) throw errors[0].error;
    for (const { name, error } of errors) console.error(printable(`ERROR ${name}: ${error.message}`));
    console.log(isLone ? describeSpecChange(specs[0]!, dryRun) : describeSuiteUpdate(update, dryRun));
    if (errors.length > 0) return EXIT_CODES.ERROR;
    return specs.some(({ remaining }) => remaining.length > 0) ? EXIT_CODES.FAIL : EXIT_CODES.PASS;
  },
});
