// Fits a recording into its project: its file's name, the config's named origins, and the file of secrets.
import { resolve } from 'node:path';
import { fileStem, formatSpec, type SpecInput, type Step } from '@witness/shared-schema';
import { isTotpVariable } from '@witness/shared-schema/secrets';
import type { Config } from '../spec/config.ts';
import { secretReader, secretsFileOf } from '../spec/secrets.ts';
import { moveSteps } from '../spec/target.ts';
import { appendLines } from '../support/append-lines.ts';
import { gitWouldCommit } from '../support/git-ignore.ts';

const OWNER_ONLY = 0o600;

export const fileNameFor = (spec: string): string =>
  `${fileStem((JSON.parse(spec) as SpecInput).title ?? '', 'recording')}.json`;

/** The spec's text, with `{$name}` for each of the config's origins that a step names. */
export function withNamedOrigins(spec: string, origins: Config['origins']): string {
  if (!origins) return spec;
  const written = JSON.parse(spec) as SpecInput;
  const named = (steps: Step[], [name, url]: [string, string]): Step[] => moveSteps(steps, url, `{$${name}}`);
  return formatSpec({ ...written, steps: Object.entries(origins).reduce(named, written.steps as Step[]) });
}

/**
 * Sees to the secrets that a spec names and that are not set yet. With `saveSecrets`, those that were typed are added to
 * the file of secrets. Gives what to tell the person.
 */
export function settleSecrets(
  names: string[],
  typed: Record<string, string>,
  config: Config | undefined,
  cwd: string,
): string[] {
  const [file, read] = [secretsFileOf({ cwd }), secretReader({ cwd })];
  const codes = names.filter((name) => isTotpVariable(name) && !read(name));
  const texts = names.filter((name) => !isTotpVariable(name));
  const isExposed = config?.saveSecrets && gitWouldCommit(file, cwd);
  const saved = config?.saveSecrets && !isExposed ? texts.filter((name) => !read(name) && typed[name]) : [];
  const missing = texts.filter((name) => !read(name) && !saved.includes(name));
  const differing = texts.filter((name) => read(name) && typed[name] && read(name) !== typed[name]);
  const quoted = (value: string): string => `"${value.replace(/["\\]/g, '\\$&').replace(/\r?\n/g, '\\n')}"`;
  appendLines(
    resolve(cwd, file),
    saved.map((name) => `${name}=${quoted(typed[name]!)}`),
    OWNER_ONLY,
  );
  const notes: [string[], string][] = [
    [saved, `Added ${saved.join(', ')} to ${file}, as "saveSecrets" asks.`],
    [
      missing,
      `Secrets were not kept${isExposed ? `, since git would commit ${file}` : ''}. Set ${missing.join(', ')} in the environment or in ${file}.`,
    ],
    [differing, `warning: ${differing.join(', ')} is set to another value than the one that was typed.`],
    [codes, `Set ${codes.join(', ')} in ${file} to the account's TOTP key, or to the test server's fixed code.`],
  ];
  return notes.flatMap(([about, note]) => (about.length > 0 ? note : []));
}
