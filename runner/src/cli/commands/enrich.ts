// `witness enrich`: adds checks to gestures that have none.
import { flag } from '../flags.ts';
import { enrichSpec } from '../../refine/enrich.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { REFINE_FLAGS, runRefineCommand, SPEC_ARGUMENT } from '../refine-command.ts';

export default defineCommand({
  app: 'replays specs',
  options: (yargs) =>
    yargs.positional('spec', SPEC_ARGUMENT).options({
      replace: flag.toggle("Rewrite an older recording's checks as claims, and keep those that a person added"),
      ...REFINE_FLAGS,
    }),

  async run(args, context) {
    await runRefineCommand(args, context, (file, options) => enrichSpec(file, { ...options, replace: args.replace }));
    return EXIT_CODES.PASS;
  },
});
