// `witness stabilize`: makes recorded specs hold in every run.
import { DEFAULT_RUNS, stabilizeSpec } from '../../refine/stabilize/stabilize.ts';
import { findSpecs } from '../../spec/find-specs.ts';
import { messageOf } from '../../support/errors.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, SPECS_ARGUMENT, specsOf } from '../flags.ts';
import { REFINE_FLAGS, runRefineCommand } from '../refine-command.ts';

interface Stabilized {
  name: string;
  verdict: keyof typeof EXIT_CODES;
  changed: boolean;
  changes: string[];
  remaining: string[];
  notices?: string[];
  error?: string;
}

export default defineCommand({
  app: 'replays specs',
  options: (yargs) =>
    yargs.positional('specs', SPECS_ARGUMENT).options({
      spec: FLAGS.spec,
      runs: flag.number(`How many replays to compare (default: ${DEFAULT_RUNS})`),
      ...REFINE_FLAGS,
      json: FLAGS.json,
    }),

  async run(args, context) {
    const patterns = specsOf(args);
    if (patterns.length === 0) throw new Error(`No spec was given. Try \`${context.name} stabilize "specs/*.json"\`.`);
    const found = await findSpecs(patterns, { cwd: context.cwd });
    const signal = context.interruption();
    const specs: Stabilized[] = [];
    for (const entry of found) {
      const { name } = entry;
      const onProgress = (words: string): void => console.error(printable(`${name}: ${words}`));
      try {
        if ('error' in entry) throw new Error(entry.error);
        const { before, after, changes, remaining, notices } = await runRefineCommand(
          { ...args, spec: entry.file },
          { ...context, interruption: () => signal },
          (spec, options) => stabilizeSpec(spec, { ...options, runs: args.runs, onProgress }),
        );
        specs.push({
          name,
          verdict: remaining.length > 0 ? 'FAIL' : 'PASS',
          changed: before !== after,
          changes,
          remaining,
          notices,
        });
      } catch (error) {
        if ((found.length === 1 && !args.json) || signal.aborted) throw error;
        if (!args.json) console.error(printable(`ERROR ${name}: ${messageOf(error)}`));
        specs.push({ name, verdict: 'ERROR', changed: false, changes: [], remaining: [], error: messageOf(error) });
      }
    }
    const verdict = (['ERROR', 'FAIL'] as const).find((each) => specs.some((spec) => spec.verdict === each)) ?? 'PASS';
    const passed = specs.filter((spec) => spec.verdict === 'PASS').length;
    if (args.json) console.log(JSON.stringify({ verdict, passed, total: specs.length, specs }));
    else if (specs.length > 1) console.log(`\n${passed} of ${specs.length} specs are stable.`);
    else if (verdict === 'PASS' && !args.dryRun) console.log('It is stable.');
    return EXIT_CODES[verdict];
  },
});
