// `witness init`: writes a starter page and specs.
import { writeStarter } from '../../spec/starter/write-starter.ts';
import { printable } from '../../support/printable.ts';
import { asTyped, defineCommand } from '../command.ts';

export default defineCommand({
  options: (yargs, { name }) =>
    yargs.positional('dir', { type: 'string', default: `${name}-starter`, describe: 'A folder that is not there yet' }),

  async run({ dir }, { cwd, name }) {
    const files = writeStarter(dir, { cwd, name });
    const command = asTyped(name);
    const lines = [
      `Wrote ${files.join(', ')} in ${dir}. Next:`,
      '',
      `  cd ${/^[\w./-]+$/.test(dir) ? dir : `"${dir}"`}`,
      `  ${command} run --spec ${name}.spec.json    # passes`,
      `  ${command} run --spec ${name}.fail.json    # fails on purpose, and says why`,
    ];
    console.log(printable(lines.join('\n')));
    return 0;
  },
});
