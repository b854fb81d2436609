// `witness import`: makes a spec from a Chrome DevTools Recorder flow.
import { resolve } from 'node:path';
import { formatSpec } from '@witness/shared-schema';
import { importFlow } from '../../spec/convert/import-flow.ts';
import { decodeText, readBytes } from '../../support/read-text.ts';
import { asTyped } from '../../support/as-typed.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { flag, FLAGS, FORCE } from '../flags.ts';
import { writeConversion } from '../write-conversion.ts';

export default defineCommand({
  options: (yargs) =>
    yargs
      .positional('flow', {
        type: 'string',
        demandOption: true,
        describe: "A JSON file from Chrome DevTools' Recorder",
      })
      .options({
        out: flag.text('The spec to write (default: standard output)'),
        force: FORCE,
        json: FLAGS.json,
      }),

  async run(args, { cwd, name }) {
    const { flow: file } = args;
    const { spec, leftOut, warnings } = importFlow(decodeText(readBytes(resolve(cwd, file), file), file), { file });
    writeConversion(formatSpec(spec), { leftOut, warnings }, { ...args, cwd });
    if (args.out && !args.json)
      console.log(
        `A flow holds few checks. \`${asTyped(name)} enrich ${args.out}\` writes them from what each gesture does.`,
      );
    return EXIT_CODES.PASS;
  },
});
