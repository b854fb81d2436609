// `witness init`: writes a starter page and specs, or with `--project` sets up an existing app.
import { type ProjectOptions, writeProject } from '../../spec/starter/write-project.ts';
import { workflowFile, writeWorkflow } from '../../spec/starter/write-workflow.ts';
import { isTaken } from '../../support/new-file.ts';
import { writeStarter } from '../../spec/starter/write-starter.ts';
import { displayPath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { asTyped } from '../../support/as-typed.ts';
import { defineCommand } from '../command.ts';
import { confirm } from '../confirm.ts';
import { flag } from '../flags.ts';

async function initProject(options: ProjectOptions, wantsWorkflow: boolean | undefined): Promise<void> {
  const say = (lines: string[]): void => console.log(printable(lines.join('\n')));
  say(writeProject(options));
  const command = asTyped(options.name);
  const file = workflowFile(options.cwd);
  const isThere = isTaken(file);
  if (
    wantsWorkflow ??
    (!isThere && (await confirm(`Write ${displayPath(file, options.cwd)}, to run the suite on pull requests?`)))
  )
    say(writeWorkflow(options));
  else if (!isThere) say([`For a GitHub workflow: ${command} init --project --workflow`]);
  say([
    '',
    'Next:',
    `  ${command} record    # starts the app; use it, then close the window`,
    `  ${command} run       # replays every recording`,
  ]);
}

export default defineCommand({
  options: (yargs, { name }) =>
    yargs
      .positional('dir', { type: 'string', describe: `A folder that is not there yet (default: ${name}-starter)` })
      .options({
        project: { ...flag.toggle('Write witness.config.json for the app in this folder'), conflicts: 'dir' },
        start: flag.text('With --project: the command that starts the app', { implies: 'project' }),
        url: flag.text("With --project: the app's address", { implies: 'project' }),
        workflow: { ...flag.toggle('With --project: also write a GitHub workflow'), implies: 'project' },
      }),

  async run({ project, url, start, workflow, dir: given }, { cwd, name }) {
    if (project) return initProject({ cwd, name, url, start }, workflow).then(() => 0);
    const dir = given ?? `${name}-starter`;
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
