// Reads the GitHub Action's inputs.
import { existsSync } from 'node:fs';
import { getInput } from '@actions/core';

/** The action's steps pass each input as `INPUT_NAME`. An empty one was not given. */
export const input = (name: string): string | undefined => getInput(name.replaceAll('-', '_')) || undefined;

export function toggle(name: string): boolean {
  const value = input(name)?.toLowerCase() ?? 'false';
  if (value !== 'true' && value !== 'false') throw new Error(`The input "${name}" must be true or false.`);
  return value === 'true';
}

/** Splits at white space outside quotes. No shell sees it, so nothing is expanded, and a backslash is itself. */
export const splitWords = (text: string): string[] =>
  (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** Paths and globs, by lines or spaces. A line that names something as it stands needs no quotes. */
export const paths = (name: string): string[] =>
  (input(name) ?? '').split('\n').flatMap((line) => (existsSync(line.trim()) ? line.trim() : splitWords(line)));

export function pullRequestInput(): number | undefined {
  const value = input('pr');
  if (value && !/^[1-9]\d*$/.test(value)) throw new Error(`The input "pr" must be a pull request's number.`);
  return value ? Number(value) : undefined;
}
