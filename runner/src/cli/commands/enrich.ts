import { enrichSpec } from '../../refine/enrich.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { maintain, MAINTAIN_FLAGS, SPEC_ARGUMENT } from '../refine-command.ts';

export default defineCommand({
  options: (yargs) => yargs.positional('spec', SPEC_ARGUMENT).options(MAINTAIN_FLAGS),

  async run(args, context) {
    await maintain(args, context, enrichSpec);
    return EXIT_CODES.PASS;
  },
});
