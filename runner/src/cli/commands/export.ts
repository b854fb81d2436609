// `witness export`: writes a spec as a Playwright Test file.
import { loadConfig } from '../../spec/config.ts';
import { formatNotice } from '@witness/shared-schema';
import { exportSpec } from '../../spec/convert/export-spec.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, FORCE } from '../flags.ts';
import { writeConversion } from '../write-conversion.ts';

export default defineCommand({
  options: (yargs) =>
    yargs.positional('spec', { type: 'string', describe: 'The spec to export; also as --spec FILE' }).options({
      out: flag.text('The file to write, .ts or .js (default: standard output)'),
      force: FORCE,
      partial: flag.toggle("Leave out the steps that can't be exported, instead of refusing"),
      url: FLAGS.url,
      json: FLAGS.json,
    }),

  async run(args, { cwd, name }) {
    const { spec } = args;
    if (typeof spec !== 'string' || spec === '')
      throw new Error(`Give one spec: \`${name} export SPEC --out FILE.spec.ts\`.`);
    const language = /\.m?js$/.test(args.out ?? '') ? 'javascript' : 'typescript';
    const { code, refused, warnings } = exportSpec(spec, { cwd, url: args.url ?? loadConfig(cwd)?.url, language });
    if (refused.length > 0 && !args.partial) {
      const advice = '--partial exports the rest, as a test that checks less than the spec.';
      throw new Error([`These steps can't be exported:`, ...refused.map(formatNotice), advice].join('\n'));
    }
    writeConversion(code, { refused, warnings }, { ...args, cwd });
    return EXIT_CODES.PASS;
  },
});
