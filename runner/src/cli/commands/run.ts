// `witness run`, the default command: replays specs and prints the verdict.
import { sendResult } from '../send-result.ts';
import { checkNumbers, parseBrowsers, type RunOptions } from '../../suite/run-options.ts';
import { runSpecs } from '../../suite/run-specs.ts';
import { displayPath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, SPECS_ARGUMENT, specsOf, viewportOf } from '../flags.ts';
import { jsonReporter, type Reporter, terminalReporter } from '../reporters.ts';

async function watch(
  patterns: string[],
  options: RunOptions & { cwd: string; signal: AbortSignal },
  createReporter: () => Reporter,
): Promise<number> {
  const { watchSpecs } = await import('../../suite/watch.ts');
  const last = await watchSpecs(patterns, {
    ...options,
    begin(changed) {
      if (changed) console.error(`\n${printable(displayPath(changed, options.cwd))} changed.`);
      const reporter = createReporter();
      return {
        ...reporter,
        finish(run) {
          reporter.finish(run);
          if (!options.signal.aborted) console.error('Watching for changes. Press Ctrl-C to stop.');
        },
      };
    },
  });
  return EXIT_CODES[last?.verdict ?? 'ERROR'];
}

export default defineCommand({
  options: (yargs, { name }) =>
    yargs.positional('specs', SPECS_ARGUMENT).options({
      ...FLAGS,
      out: flag.text('The folder for reports and pictures', { default: `${name}-out` }),
      browser: flag.text('chromium, firefox, webkit or all; several by commas', { array: true, nargs: 1 }),
      viewport: flag.text("Replay at this size in place of the spec's, such as 390x844"),
      workers: flag.number('How many specs run at once'),
      timeout: flag.number('How long each step is retried, in ms (default: 5000)'),
      'save-network': flag.toggle('Save the data requests of a passing run beside the spec, for --offline'),
      'update-baselines': flag.toggle('Write the baseline pictures anew'),
      strict: flag.toggle('Fail on warnings and on drift'),
      repeat: flag.number('Run each spec N times and name the flaky steps'),
      watch: flag.toggle('Run again when a spec or a served folder changes'),
      start: flag.text('A command that starts the app, such as "npm run dev"'),
      'start-timeout': flag.number('How long the app may take to answer, in ms (default: 120000)'),
      trace: flag.toggle('Keep a Playwright trace of each spec'),
      film: flag.toggle('Show a picture of every gesture in the report'),
      junit: flag.text('Also write the result to this file as JUnit XML', { conflicts: 'watch' }),
      shard: flag.text('Run one part of the suite, such as 2/4'),
      durations: flag.text('An earlier result.json, by whose times the shards are balanced'),
      connect: flag.text("A Playwright server's WebSocket URL to run on; repeatable", { array: true, nargs: 1 }),
    }),

  async run(args, { cwd, interruption }) {
    const options: RunOptions = {
      // Most flags are named as the library's options are.
      ...args,
      cwd,
      browsers: parseBrowsers(args.browser ?? []),
      viewport: viewportOf(args.viewport),
      secretsFile: args.secrets,
      signal: interruption(),
    };
    checkNumbers(options);
    const createReporter = (): Reporter =>
      args.json ? jsonReporter() : terminalReporter({ cwd, repeat: args.repeat, asSuite: args.shard !== undefined });
    if (args.watch && specsOf(args).length > 0)
      return watch(specsOf(args), { ...options, cwd, signal: interruption() }, createReporter);
    const reporter = createReporter();
    const run = await runSpecs(specsOf(args), { ...options, ...reporter });
    reporter.finish(run);
    await sendResult(run);
    return EXIT_CODES[run.verdict];
  },
});
