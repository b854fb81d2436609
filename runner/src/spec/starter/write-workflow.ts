// `init --project --workflow`: writes a GitHub workflow that runs the suite. It overwrites nothing.
import { spawnSync } from 'node:child_process';
import { join, posix, resolve } from 'node:path';
import { gitWouldCommit } from '../../support/git-ignore.ts';
import { isTaken } from '../../support/new-file.ts';
import { displayPath, isInside, withSlashes } from '../../support/paths.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { loadConfig } from '../config.ts';
import { detectApp } from './detect-app.ts';
import type { ProjectOptions } from './write-project.ts';

/** The top folder of the repository, if there is one. */
function repositoryOf(cwd: string): string | undefined {
  const { status, stdout } = spawnSync('git', ['rev-parse', '--show-cdup'], {
    cwd,
    encoding: 'utf8',
    windowsHide: true,
  });
  return status === 0 ? resolve(cwd, stdout.trim()) : undefined;
}

/** GitHub reads workflows only at the top of a repository, which may be above the app. */
export const workflowFile = (cwd: string): string => join(repositoryOf(cwd) ?? cwd, '.github/workflows/witness.yml');

/** `folder` is the app's, from the top of the repository. */
const workflow = (install: string, folder: string, out: string): string => `name: Witness
on: pull_request
permissions:
  contents: read
${folder === '.' ? '' : `defaults:\n  run:\n    working-directory: ${JSON.stringify(folder)}\n`}jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      # Witness must be among the dependencies.
      - run: ${install}
      - run: npx --no -- witness install
      - run: npx --no -- witness run
        # Each secret that the specs name:
        # env:
        #   WITNESS_PASSWORD_KIM: \${{ secrets.WITNESS_PASSWORD_KIM }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: witness
          path: ${JSON.stringify(posix.join(folder, withSlashes(out)))}
`;

/** Whether Witness was installed from a file or a clone that a checkout of the repository would lack. */
function isOnlyHere(source: string, cwd: string): boolean {
  if (source.startsWith('git+file:')) return true;
  const path = /^(?:file|link):(.+)/.exec(source)?.[1];
  return !!path && !(repositoryOf(cwd) ? gitWouldCommit(path, cwd) : isInside(cwd, resolve(cwd, path)));
}

/** Gives what was done, and what would keep the workflow from running. */
export function writeWorkflow({ cwd, name }: ProjectOptions): string[] {
  const file = workflowFile(cwd);
  if (isTaken(file)) return [`${displayPath(file, cwd)} exists already, and is left as it is.`];
  const { install, witnessSource } = detectApp(cwd);
  const folder = displayPath(cwd, repositoryOf(cwd) ?? cwd);
  writeAtomically(file, workflow(install, folder, loadConfig(cwd)?.out ?? `${name}-out`));
  const warning = `warning: package.json takes Witness from ${witnessSource}, which CI will not have. Install a tarball that you commit with the app, or a git URL that CI can reach.`;
  return [`Wrote ${displayPath(file, cwd)}.`, ...(isOnlyHere(witnessSource, cwd) ? [warning] : [])];
}
