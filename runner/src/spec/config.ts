// Reads the project's witness.config.json, and applies it under the flags.
import { dirname, relative, resolve } from 'node:path';
import { CONFIG_FILE, type ConfigInput, formatNotice, parseConfig, type Spec } from '@witness/shared-schema';
import { isTaken } from '../support/new-file.ts';
import { decodeText, readBytes } from '../support/read-text.ts';
import { appendPath } from './address.ts';
import { rootOf } from './find-specs.ts';
import { normaliseUrl } from './target.ts';
import { parseViewport, type Viewport } from './viewport.ts';

export const DEFAULT_SPECS = 'specs';

export interface Config extends Omit<ConfigInput, '$schema' | 'version' | 'specs' | 'viewports'> {
  specs: string[];
  viewports?: Viewport[];
}

/** The config in a working folder, if it has one. Throws its problems, a line each, with their places. */
export function loadConfig(cwd = '.'): Config | undefined {
  const file = resolve(cwd, CONFIG_FILE);
  if (!isTaken(file)) return undefined;
  const { config, errors } = parseConfig(decodeText(readBytes(file, CONFIG_FILE), CONFIG_FILE));
  if (!config) throw new Error(errors.map(formatNotice).join('\n'));
  const { $schema: _schema, version: _version, specs = DEFAULT_SPECS, viewports, ...rest } = config;
  return { ...rest, specs: [specs].flat(), viewports: viewports?.map(parseViewport) };
}

/** Where a new spec goes, from the working folder: the folder of the config's first pattern. It may not exist yet. */
export function specFolderOf({ specs }: Config, cwd = '.'): string {
  const root = rootOf(specs[0]!, cwd);
  return relative(cwd, /\.jsonc?$/i.test(root) ? dirname(root) : root) || '.';
}

/** An address as it is given, or for a path such as `/projects`, that page under the config's `url`. */
export const pageUnder = (config: Config | undefined, given: string | undefined): string | undefined =>
  config?.url && given?.startsWith('/') ? appendPath(config.url, given) : given;

export type ProjectSettings = Pick<Config, 'known' | 'ignore' | 'origins'>;

/** The spec with the project's known errors, and with its origins as variables. */
export function withProjectSettings(spec: Spec, { known = [], ignore = [], origins = {} }: ProjectSettings = {}): Spec {
  const named = Object.entries(origins).map(([name, url]) => [name, url.replace(/\/+$/, '')]);
  const variables = named.length > 0 && { variables: { ...spec.variables, ...Object.fromEntries(named) } };
  return { ...spec, known: [...spec.known, ...known], ignore: [...spec.ignore, ...ignore], ...variables };
}

/** How the app is reached, started and reset. */
export type AppOptions = Pick<Config, 'url' | 'start' | 'reuse' | 'startTimeout' | 'reset' | 'ignoreHttpsErrors'>;

/**
 * The options, with the config's for those that are not given. Its commands are for its own `url`: its `reset` would
 * not undo the writes that go to another address. `allowWrites` and `offline` take the place of its `reset` too.
 */
export function withConfig<Given extends AppOptions & { allowWrites?: boolean; offline?: boolean }>(
  given: Given,
  config: Config | undefined,
): Given & AppOptions {
  if (!config) return given;
  const url = given.url ?? config.url;
  const isOwnApp = !config.url || URL.parse(normaliseUrl(url!))?.origin === new URL(config.url).origin;
  return {
    ...given,
    url,
    start: given.start ?? (isOwnApp ? config.start : undefined),
    reset: given.reset ?? (isOwnApp && !given.allowWrites && !given.offline ? config.reset : undefined),
    reuse: given.reuse ?? config.reuse,
    startTimeout: given.startTimeout ?? config.startTimeout,
    ignoreHttpsErrors: given.ignoreHttpsErrors ?? config.ignoreHttpsErrors,
  };
}
