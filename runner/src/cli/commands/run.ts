// `witness run`, the default command: replays specs and prints the verdict.
import { sendResult } from '../send-result.ts';
import { loadConfig, withConfig } from '../../spec/config.ts';
import { normaliseUrl } from '../../spec/target.ts';
import { parseViewport } from '../../spec/viewport.ts';
import { checkNumbers, parseBrowsers, type RunOptions, runOptionsWith } from '../../suite/run-options.ts';
import { runSpecs } from '../../suite/run-specs.ts';
import { displayPath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, givenSpecs, SPECS_ARGUMENT, specsOf, START_FLAGS } from '../flags.ts';
import { jsonReporter, type Reporter, terminalReporter } from '../reporters.ts';

function originsOf(written: string | undefined): Record<string, string> {
  const entries = (written?.split(',') ?? []).map((entry) => {
    const [, name, url] = /^([a-zA-Z]\w*)=(.+)$/.exec(entry) ?? [];
    if (!url) throw new Error('--origin takes a name and an address, such as inbox=http://localhost:8025.');
    return [name, normaliseUrl(url)];
  });
  return Object.fromEntries(entries);
}

async function watch(
  patterns: string[],
  options: RunOptions & { cwd: string; signal: AbortSignal; defaultOut: string },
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
      out: flag.text(`The folder for reports and pictures (default: ${name}-out)`),
      browser: flag.text('chromium, firefox, webkit or all; several by commas', { array: true, nargs: 1 }),
      viewport: flag.text("Replay at this size in place of the spec's, such as 390x844; repeatable", {
        array: true,
        nargs: 1,
      }),
      origin: flag.text("NAME=URL, in place of one of the config's origins; several by commas"),
      grep: flag.text('Run only the specs whose title or path matches this regular expression'),
      'last-failed': flag.toggle('Run only the specs that did not pass last time'),
      workers: flag.number('How many specs run at once'),
      timeout: flag.number('How long each step is retried, in ms (default: 5000)'),
      'save-network': flag.toggle('Save the data requests of a passing run beside the spec, for --offline'),
      'update-baselines': flag.toggle('Write the baseline pictures anew'),
      strict: flag.toggle('Fail on warnings and on drift'),
      repeat: flag.number('Run each spec N times and name the flaky steps'),
      watch: flag.toggle('Run again when a spec, the config or a watched folder changes'),
      ...START_FLAGS,
      trace: flag.toggle('Keep a Playwright trace of each spec'),
      film: flag.toggle('Show a picture of every gesture in the report'),
      junit: flag.text('Also write the result to this file as JUnit XML', { conflicts: 'watch' }),
      shard: flag.text('Run one part of the suite, such as 2/4'),
      durations: flag.text('An earlier result.json, by whose times the shards are balanced'),
      connect: flag.text("A Playwright server's WebSocket URL to run on; repeatable", { array: true, nargs: 1 }),
    }),

  async run(args, { cwd, name, interruption }) {
    const flags: RunOptions = {
      // Most flags are named as the library's options are.
      ...args,
      cwd,
      browsers: parseBrowsers(args.browser ?? []),
      viewports: args.viewport?.map(parseViewport),
      origins: originsOf(args.origin),
      secretsFile: args.secrets,
      signal: interruption(),
    };
    checkNumbers(flags);
    const [config, defaultOut] = [loadConfig(cwd), `${name}-out`];
    const options = runOptionsWith(withConfig(flags, config), config);
    const createReporter = (): Reporter =>
      args.json ? jsonReporter() : terminalReporter({ cwd, repeat: args.repeat, asSuite: args.shard !== undefined });
    if (args.watch && specsOf(args).length > 0)
      return watch(givenSpecs(args), { ...flags, cwd, defaultOut, signal: interruption() }, createReporter);
    const reporter = createReporter();
    const run = await runSpecs(specsOf(args), { ...options, ...reporter, out: options.out ?? defaultOut });
    reporter.finish(run);
    await sendResult(run);
    return EXIT_CODES[run.verdict];
  },
});
