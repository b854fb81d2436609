// `witness strength`: mutation testing for a spec.
import { loadConfig } from '../../spec/config.ts';
import { measureStrength } from '../../refine/strength/measure-strength.ts';
import { DEFAULT_BUDGET, DEFAULT_SEED } from '../../refine/strength/strength-options.ts';
import type { StrengthResult } from '../../refine/strength/strength-result.ts';
import { formatStrength, progressReporter } from '../../refine/strength/terminal.ts';
import { parseBrowsers } from '../../suite/run-options.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { confirmWrites } from '../confirm.ts';
import { ALLOW_WRITES, defaultOut, flag, FLAGS } from '../flags.ts';

const { spec: _spec, ...SHARED_FLAGS } = FLAGS;

export default defineCommand({
  app: 'replays specs',
  options: (yargs, { name }) =>
    yargs.positional('spec', { type: 'string', describe: 'The spec to measure; also as --spec FILE' }).options({
      ...SHARED_FLAGS,
      'allow-writes': ALLOW_WRITES,
      min: flag.number('Exit 1 below this score, from 0 to 1'),
      fix: flag.toggle('Add a proved check for each survivor to the spec'),
      budget: flag.number(`The most breaks to try (default: ${DEFAULT_BUDGET})`),
      seed: flag.number(`Decides which breaks are tried (default: ${DEFAULT_SEED})`),
      workers: flag.number('How many runs go at once'),
      browser: flag.text('chromium, firefox or webkit'),
      out: flag.text('The folder for the report', { default: `${defaultOut(name)}/strength` }),
    }),

  async run(args, { cwd, name, interruption }) {
    const { spec } = args;
    const [browser, ...more] = parseBrowsers(args.browser ? [args.browser] : []);
    if (typeof spec !== 'string' || spec === '') throw new Error(`Give one spec: \`${name} strength --spec FILE\`.`);
    if (more.length > 0) throw new Error('Strength is measured in one browser at a time.');
    const workers = args.workers ?? loadConfig(cwd)?.workers;
    const options = { ...args, cwd, browser, workers, secretsFile: args.secrets, signal: interruption() };
    const measure = (allowWrites?: boolean): Promise<StrengthResult> => {
      const progress = progressReporter();
      return measureStrength(spec, { ...options, ...progress, allowWrites }).finally(progress.stop);
    };
    let result = await measure(args.allowWrites);
    if (result.writes && (await confirmWrites(result.writes))) result = await measure(true);
    console.log(args.json ? JSON.stringify(result) : formatStrength(result, cwd));
    return EXIT_CODES[result.verdict];
  },
});
