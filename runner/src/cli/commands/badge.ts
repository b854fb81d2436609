// `witness badge`: draws a result as an SVG badge.
import { refuseForeign } from '../../support/own-files.ts';
import { join, resolve } from 'node:path';
import { readResult } from '../../report/read-result.ts';
import { drawBadge } from '../../report/share/badge.ts';
import { displayPath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { defineCommand } from '../command.ts';
import { flag, outputFolder } from '../flags.ts';

export default defineCommand({
  options: (yargs, { name }) =>
    yargs.positional('dir', outputFolder(name)).options({
      out: flag.text('The SVG file (default: badge.svg beside the result)'),
      label: flag.text('The words on the left', { default: 'witness' }),
    }),

  async run({ dir, out, label }, { cwd }) {
    const { run, folder } = readResult(dir, cwd);
    const file = out ? resolve(cwd, out) : join(folder, 'badge.svg');
    refuseForeign(file, 'badge', '--out');
    writeAtomically(file, drawBadge(run, { label }));
    console.log(`Wrote ${printable(displayPath(file, cwd))}: ${run.verdict} ${run.passed}/${run.total}`);
    return 0;
  },
});
