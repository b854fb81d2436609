// Loads a spec for replay, with its includes, address and secrets.
import type { SettingsInput } from '@witness/shared-schema';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { formatNotice, type Notice, type Place, type Spec } from '@witness/shared-schema';
import { variablesIn, variablesOf } from '@witness/shared-schema/secrets';
import { messageOf } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { afterBase, withoutCredentials } from './address.ts';
import { type ExpandedSpec, expandSpec } from './expand-spec.ts';
import { loadConfig } from './config.ts';
import { findSpecs } from './find-specs.ts';
import type { LoadedSpec } from './loaded-spec.ts';
import type { Roles } from './roles.ts';
import { allVariables, secretReader, secretsFileOf, withSecretsInAddresses } from './secrets.ts';
import { firstGoto, normaliseUrl, retargetSpec } from './target.ts';

/** Who is signed in as a page opens, and on what screen. */
export type PageSettings = Pick<SettingsInput, 'setup' | 'storageState' | 'device' | 'viewport'>;

export interface LoadOptions {
  /** @internal In place of each spec's own. Its set-ups keep theirs. */
  pageSettings?: PageSettings;
  /** The working folder. Default: the process's. */
  cwd?: string;
  /** Replaces each spec's `serve` and `base`. */
  url?: string;
  /** A dotenv file with `WITNESS_*` secrets. Default: the config's, or `.env`, if it exists. */
  secretsFile?: string;
  /** Where secrets are looked up first. Default: the process's environment. */
  env?: Record<string, string | undefined>;
  /** Other addresses by name, in place of the config's. */
  origins?: Record<string, string>;
  /** @internal A text that is not saved yet, which is read in the place of this file's. */
  draft?: { file: string; text: string };
}

export interface LoadOutcome {
  name: string;
  title?: string;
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

/** The outcomes of one load, by file. A spec that is still being loaded has none yet. */
type Loading = Map<string, LoadOutcome | undefined>;

/** Loads the set-ups that a spec names. Their problems are added to its `outcome`. */
function loadSetUps(
  { spec, placeOf, places }: ExpandedSpec,
  outcome: LoadOutcome,
  options: LoadOptions,
  loading: Loading,
): Map<string, LoadedSpec> {
  const named = [
    ...(spec!.setup ? [{ name: spec!.setup, place: placeOf?.(['setup']) }] : []),
    ...spec!.steps.flatMap((step, at) =>
      step.action === 'switch_role' ? { name: step.setup, place: places[at] } : [],
    ),
  ];
  const setUps = new Map<string, LoadedSpec>();
  for (const { name, place } of named.filter((one, at) => named.findIndex((other) => other.name === one.name) === at)) {
    const file = resolve(options.cwd ?? '.', name);
    if (loading.has(file) && !loading.get(file)) {
      outcome.errors.push({ message: `The set-ups go round in a circle, back to ${name}. Remove one.`, place });
      continue;
    }
    // A set-up that is given for a spec may have been recorded at another address.
    const url = options.url ?? (options.pageSettings?.setup && setUpAddress(spec!.base, options.cwd));
    const setUp = loadSpec(file, { ...options, url, pageSettings: undefined }, loading);
    outcome.errors.push(...setUp.errors.map((error) => ({ ...error, place: error.place ?? place })));
    outcome.unmet.push(...setUp.unmet);
    outcome.sources.push(...setUp.sources);
    if (setUp.loaded) setUps.set(name, Object.assign(setUp.loaded, { isSetUp: true }));
  }
  return setUps;
}

/** Reads one spec and all that it needs. Whatever is wrong with it is in the outcome; only a bad `url` or config throws. */
export function loadSpec(path: string, options: LoadOptions = {}, loading: Loading = new Map()): LoadOutcome {
  const file = resolve(options.cwd ?? '.', path);
  if (!loading.has(file)) loading.set(file, undefined).set(file, readSpec(file, options, loading));
  return loading.get(file)!;
}

function readSpec(file: string, options: LoadOptions, loading: Loading): LoadOutcome {
  const cwd = resolve(options.cwd ?? '.');
  const url = options.url === undefined ? undefined : normaliseUrl(options.url);
  const name = displayPath(file, cwd);
  const config = loadConfig(cwd);
  const project = { known: config?.known, ignore: config?.ignore, origins: { ...config?.origins, ...options.origins } };
  const draft = options.draft?.file === file ? options.draft.text : undefined;
  const expanded = expandSpec(file, cwd, project.origins, draft);
  const { errors, warnings, places, sha256, files } = expanded;
  if (!expanded.spec) return { name, errors, unmet: [], warnings, sources: files };

  const { setup } = options.pageSettings ?? {};
  if (!setup || resolve(cwd, setup) !== file) Object.assign(expanded.spec, options.pageSettings);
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
        const message = `The secret ${variable} is not set. Set that variable, or add it to ${secretsFileOf(options)}.`;
        if (value === undefined) unmet.push({ message, place: places[index] });
        else secrets[variable] = value;
      }
    }
  } catch (error) {
    unmet.push({ message: messageOf(error) });
  }
  const variables = allVariables({ ...options, cwd });
  const outcome: LoadOutcome = { name, title: spec.title, errors, unmet, warnings, sources };
  const setUps = loadSetUps(expanded, outcome, options, loading);
  if (errors.length + unmet.length > 0) return outcome;
  const ready = withSecretsInAddresses(spec, secrets);
  return {
    ...outcome,
    loaded: { name, file, sha256, spec: ready, places, warnings, secrets, variables, project, setUps, draft },
  };
}

/** Loads every spec that the files, folders and globs name. A pattern that names none gets an outcome too. */
export async function loadSpecs(
  patterns: string[],
  options: LoadOptions & { out?: string } = {},
): Promise<LoadOutcome[]> {
  const cwd = resolve(options.cwd ?? '.');
  const found = await findSpecs(patterns, { cwd, out: options.out && resolve(cwd, options.out) });
  const loading: Loading = new Map();
  const outcomes = found.map((entry): LoadOutcome =>
    'file' in entry
      ? loadSpec(entry.file, options, loading)
      : { name: entry.name, errors: [{ message: entry.error }], unmet: [], warnings: [], sources: [] },
  );
  let reading: Promise<Roles> | undefined;
  const roles = (): Promise<Roles> =>
    (reading ??= import('./roles.ts').then(({ readRoles }) => readRoles(patterns, cwd, options.origins)));
  for (const { loaded } of outcomes) if (loaded) loaded.roles = roles;
  return outcomes;
}

/** Why an outcome has no spec, a problem a line. */
export const whyNotLoaded = ({ errors, unmet }: LoadOutcome): string =>
  [...errors, ...unmet].map(formatNotice).join('\n');

/** For a command that works on exactly one spec: gives it, or throws its problems. */
export async function loadOneSpec(pattern: string, options: LoadOptions = {}): Promise<LoadedSpec> {
  const outcomes = options.draft ? [loadSpec(pattern, options)] : await loadSpecs([pattern], options);
  const [outcome] = outcomes;
  if (!outcome || outcomes.length > 1) throw new Error(`${pattern} names ${outcomes.length} specs. Give one.`);
  if (!outcome.loaded) throw new Error(whyNotLoaded(outcome));
  return outcome.loaded;
}

/** The set-up of a spec that has no file. `url` is the page that it signs in for. */
export function loadSetUp(name: string, { cwd, url }: { cwd?: string; url?: string }): LoadedSpec {
  const outcome = loadSpec(name, { cwd, url: setUpAddress(url, cwd) });
  if (!outcome.loaded) throw new Error(whyNotLoaded(outcome));
  return outcome.loaded;
}

/** Where a set-up signs in for a page: at the config's address if the page is of that app, and else at the page's origin. */
function setUpAddress(page: string | undefined, cwd?: string): string | undefined {
  const [own, origin] = [loadConfig(cwd)?.url, page?.startsWith('http') ? new URL(page).origin : undefined];
  return own && new URL(own).origin === origin ? own : origin;
}
