// Keeps a file that holds secrets, or output, out of git.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { appendLines } from './append-lines.ts';

/** False too where there is no repository, or no git. */
export const gitWouldCommit = (path: string, cwd: string): boolean =>
  spawnSync('git', ['check-ignore', '--quiet', '--', path], { cwd, windowsHide: true }).status === 1;

/** Adds the patterns that the working folder's .gitignore lacks, and gives them. */
export const addToGitIgnore = (patterns: string[], cwd: string): string[] =>
  appendLines(join(cwd, '.gitignore'), patterns);
