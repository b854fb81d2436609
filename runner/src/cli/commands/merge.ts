// `witness merge`: combines the results of shards.
import { sendResult } from '../send-result.ts';
import { mergeRuns } from '../../suite/shards/merge.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { defaultOut, flag, FLAGS } from '../flags.ts';
import { jsonReporter, terminalReporter } from '../reporters.ts';

export default defineCommand({
  options: (yargs, { name }) =>
    yargs
      .positional('folders', { type: 'string', array: true, describe: 'Output folders, or a folder that holds them' })
      .options({
        out: flag.text('The folder for the merged report', { default: defaultOut(name) }),
        junit: flag.text('Also write the result to this file as JUnit XML'),
        json: FLAGS.json,
      }),

  async run({ folders = [], out, junit, json }, { cwd }) {
    const run = await mergeRuns(folders, { cwd, out, junit });
    const reporter = json ? jsonReporter() : terminalReporter({ cwd, asSuite: true });
    const jobs = run.specs.map(({ name, browser, total }, index) => ({ index, name, browser, steps: total }));
    reporter.onPlan?.(jobs);
    for (const job of jobs) reporter.onSpecEnd?.(run.specs[job.index]!, job);
    reporter.finish(run);
    await sendResult(run);
    return EXIT_CODES[run.verdict];
  },
});
