// Loads a spec for replay, with its includes, address and secrets.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { formatNotice, type Notice, type Place, type Spec } from '@witness/shared-schema';
import { variablesIn, variablesOf } from '@witness/shared-schema/secrets';
import { messageOf } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { afterBase, withoutCredentials } from './address.ts';
import { type ExpandedSpec, expandSpec } from './expand-spec.ts';
import { findSpecs } from './find-specs.ts';
import type { LoadedSpec } from './loaded-spec.ts';
import { allVariables, DEFAULT_SECRETS_FILE, secretReader, withSecretsInAddresses } from './secrets.ts';
import { firstGoto, normaliseUrl, retargetSpec } from './target.ts';

export interface LoadOptions {
  /** The working folder. Default: the process's. */
  cwd?: string;
  /** Replaces each spec's `serve` and `base`. */
  url?: string;
  /** A dotenv file with `WITNESS_*` secrets. Default: `.env`, if it exists. */
  secretsFile?: string;
  /** Where secrets are looked up first. Default: the process's environment. */
  env?: Record<string, string | undefined>;
}

export interface LoadOutcome {
  name: string;
  /** There only when the spec can be replayed. */
  loaded?: LoadedSpec;
  /** What is wrong with the file. */
  errors: Notice[];
  /** What a sound spec needs and doesn't have here and now: an address, its folder, a secret. */
  unmet: Notice[];
  warnings: Notice[];
  /** The files and the folder whose change could change the verdict. */
  sources: string[];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function unmetTarget(spec: Spec, { placeOf, places }: ExpandedSpec, cwd: string): Notice[] {
  if (spec.serve) {
    const message = `There is no folder ${spec.serve} to serve in ${cwd}. Build the app first, or run from the folder that holds it.`;
    return isFolder(resolve(cwd, spec.serve)) ? [] : [{ message, place: placeOf?.(['serve']) }];
  }
  if (spec.base) {
    const message = `"base" is not a valid URL: ${spec.base}. Write it like http://localhost:3000.`;
    return URL.canParse(spec.base) ? [] : [{ message, place: placeOf?.(['base']) }];
  }
  const goto = firstGoto(spec);
  if (goto?.url && URL.canParse(goto.url)) return [];
  const message = `The spec doesn't say where the app is. Add "base" or "serve", or pass --url.`;
  return [{ message, place: goto ? places[spec.steps.indexOf(goto)] : placeOf?.([]) }];
}

/** A spec whose every goto names another address would give a verdict that is not about `url`. */
function unusedUrl(spec: Spec, url: string, places: Place[]): Notice[] {
  const opened = spec.steps.flatMap((step) => (step.action === 'goto' ? (step.url ?? '') : []));
  const isElsewhere = (address: string): boolean =>
    URL.canParse(address) &&
    afterBase(withoutCredentials(address), withoutCredentials(url)) === withoutCredentials(address);
  if (opened.length === 0 || !opened.every(isElsewhere)) return [];
  const message = `No step opens --url: this goto names ${new URL(opened[0]!).origin}, which is not the spec's "base". Give it a "path" in place of its "url".`;
  return [{ message, place: places[spec.steps.indexOf(firstGoto(spec)!)] }];
}

/** Reads one spec and all that it needs. Whatever is wrong with it is in the outcome; only a bad `url` throws. */
export function loadSpec(path: string, options: LoadOptions = {}): LoadOutcome {
  const cwd = resolve(options.cwd ?? '.');
  const url = options.url === undefined ? undefined : normaliseUrl(options.url);
  const file = resolve(cwd, path);
  const name = displayPath(file, cwd);
  const expanded = expandSpec(file, cwd);
  const { errors, warnings, places, sha256, files } = expanded;
  if (!expanded.spec) return { name, errors, unmet: [], warnings, sources: files };

  const spec = retargetSpec(expanded.spec, url);
  const unmet = unmetTarget(spec, expanded, cwd);
  if (url !== undefined) unmet.push(...unusedUrl(spec, url, places));
  const sources = spec.serve ? [...files, resolve(cwd, spec.serve)] : files;
  const secrets: Record<string, string> = {};
  const readSecret = secretReader({ ...options, cwd });
  const asked = new Set<string>();
  try {
    for (const [index, step] of spec.steps.entries()) {
      for (const variable of [...variablesIn(spec.base), ...variablesOf(step)]) {
        if (asked.has(variable)) continue;
        asked.add(variable);
        const value = readSecret(variable);
        const message = `The secret ${variable} is not set. Set that variable, or add it to ${options.secretsFile ?? DEFAULT_SECRETS_FILE}.`;
        if (value === undefined) unmet.push({ message, place: places[index] });
        else secrets[variable] = value;
      }
    }
  } catch (error) {
    unmet.push({ message: messageOf(error) });
  }
  const variables = allVariables({ ...options, cwd });
  const loaded =
    unmet.length === 0
      ? { name, file, sha256, spec: withSecretsInAddresses(spec, secrets), places, warnings, secrets, variables }
      : undefined;
  return { name, loaded, errors, unmet, warnings, sources };
}

/** Loads every spec that the files, folders and globs name. A pattern that names none gets an outcome too. */
export async function loadSpecs(
  patterns: string[],
  options: LoadOptions & { out?: string } = {},
): Promise<LoadOutcome[]> {
  const cwd = resolve(options.cwd ?? '.');
  const found = await findSpecs(patterns, { cwd, out: options.out && resolve(cwd, options.out) });
  return found.map((entry) =>
    'file' in entry
      ? loadSpec(entry.file, options)
      : { name: entry.name, errors: [{ message: entry.error }], unmet: [], warnings: [], sources: [] },
  );
}

/** Why an outcome has no spec, a problem a line. */
export const whyNotLoaded = ({ errors, unmet }: LoadOutcome): string =>
  [...errors, ...unmet].map(formatNotice).join('\n');

/** For a command that works on exactly one spec: gives it, or throws its problems. */
export async function loadOneSpec(pattern: string, options: LoadOptions = {}): Promise<LoadedSpec> {
  const outcomes = await loadSpecs([pattern], options);
  const [outcome] = outcomes;
  if (!outcome || outcomes.length > 1) throw new Error(`${pattern} names ${outcomes.length} specs. Give one.`);
  if (!outcome.loaded) throw new Error(whyNotLoaded(outcome));
  return outcome.loaded;
}
