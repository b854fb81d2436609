// `witness validate`: checks specs without a browser.
import { formatNotice } from '@witness/shared-schema';
import { colorsFor, formatError, formatWarning } from '../../report/terminal.ts';
import { loadConfig } from '../../spec/config.ts';
import { validateSpecs } from '../../spec/validate-specs.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, SPECS_ARGUMENT, specsOf } from '../flags.ts';

const { spec, url, secrets, json } = FLAGS;

export default defineCommand({
  options: (yargs) =>
    yargs
      .positional('specs', SPECS_ARGUMENT)
      .options({ spec, url, secrets, json, strict: flag.toggle('Count a warning as an error') }),

  async run(args, { cwd, name }) {
    const patterns = specsOf(args);
    if (patterns.length === 0) throw new Error(`No spec was given. Try \`${name} validate "specs/*.json"\`.`);
    const validation = await validateSpecs(patterns, {
      cwd,
      url: args.url ?? loadConfig(cwd)?.url,
      secretsFile: args.secrets,
      strict: args.strict,
    });
    const { specs, passed, total, verdict } = validation;
    const colors = colorsFor(process.stdout);
    const lines = specs.flatMap(({ errors, warnings }) => [
      ...errors.map((error) => formatError(formatNotice(error), colors)),
      ...warnings.map((warning) => formatWarning(warning, colors)),
    ]);
    lines.push(`${passed} of ${total} ${total === 1 ? 'spec is' : 'specs are'} valid.`);
    console.log(args.json ? JSON.stringify(validation) : lines.join('\n'));
    return EXIT_CODES[verdict];
  },
});
