// `witness stabilize`: generalises the checks that vary between runs.
import { DEFAULT_RUNS, stabilizeSpec } from '../../refine/stabilize.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag } from '../flags.ts';
import { REFINE_FLAGS, runRefineCommand, SPEC_ARGUMENT } from '../refine-command.ts';

export default defineCommand({
  options: (yargs) =>
    yargs
      .positional('spec', SPEC_ARGUMENT)
      .options({ runs: flag.number(`How many replays to compare (default: ${DEFAULT_RUNS})`), ...REFINE_FLAGS }),

  async run(args, context) {
    const { remaining } = await runRefineCommand(args, context, (spec, options) =>
      stabilizeSpec(spec, { ...options, runs: args.runs }),
    );
    return remaining.length > 0 ? EXIT_CODES.FAIL : EXIT_CODES.PASS;
  },
});
