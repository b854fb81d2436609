// `witness enrich`: adds checks to gestures that have none.
import { enrichSpec } from '../../refine/enrich.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { REFINE_FLAGS, runRefineCommand, SPEC_ARGUMENT } from '../refine-command.ts';

export default defineCommand({
  options: (yargs) => yargs.positional('spec', SPEC_ARGUMENT).options(REFINE_FLAGS),

  async run(args, context) {
    await runRefineCommand(args, context, enrichSpec);
    return EXIT_CODES.PASS;
  },
});
