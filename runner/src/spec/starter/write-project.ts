// `init --project`: writes the config into an existing app. It overwrites nothing.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { CONFIG_FILE, CONFIG_VERSION, type ConfigInput, formatInline } from '@witness/shared-schema';
import { addToGitIgnore } from '../../support/git-ignore.ts';
import { isTaken } from '../../support/new-file.ts';
import { withSlashes } from '../../support/paths.ts';
import { makeFolder, writeAtomically } from '../../support/write-file.ts';
import { DEFAULT_SPECS, loadConfig, specFolderOf } from '../config.ts';
import { normaliseUrl } from '../target.ts';
import { detectApp } from './detect-app.ts';

const SOURCE_FOLDERS = ['src', 'app', 'pages', 'components'];

export interface ProjectOptions {
  cwd: string;
  /** `witness` or `dsh-verify`. */
  name: string;
  url?: string;
  start?: string;
}

function writeConfig({ cwd, name, url, start }: ProjectOptions): string[] {
  const app = detectApp(cwd, start);
  if (!app.start && !url) {
    throw new Error(
      'There is no package.json here with a dev or start script. Run this in the folder of the app, or add --start COMMAND and --url URL.',
    );
  }
  const address = url ? normaliseUrl(url) : app.url;
  if (!address.startsWith('http')) throw new Error('--url takes an http or https address.');
  const watch = SOURCE_FOLDERS.filter((folder) => existsSync(join(cwd, folder)));
  const config: ConfigInput = {
    $schema: './node_modules/witness-verify/dist/config.schema.json',
    version: CONFIG_VERSION,
    specs: isTaken(join(cwd, DEFAULT_SPECS)) ? `${name}-specs` : DEFAULT_SPECS,
    url: address,
    ...(app.start && { start: app.start, reuse: false }),
    out: `${name}-out`,
    // Dev servers neither serve nor load a file of this name.
    secrets: `.env.${name}`,
    saveSecrets: true,
    ...(watch.length > 0 && { watch }),
  };
  const fields = Object.entries(config).map(([field, value]) => `  "${field}": ${formatInline(value)}`);
  writeAtomically(join(cwd, CONFIG_FILE), `{\n${fields.join(',\n')}\n}\n`);
  return [
    `Wrote ${CONFIG_FILE}: ${app.start ? `"${app.start}" starts the app` : 'the app is'} at ${address}.`,
    ...(url || app.isPortKnown ? [] : ['That port is a guess. If it is wrong, change "url" there.']),
    `The passwords that you type while recording go into ${config.secrets}, unless you remove "saveSecrets".`,
  ];
}

/** Gives what was done, a sentence each. */
export function writeProject(options: ProjectOptions): string[] {
  const { cwd, name } = options;
  const done = isTaken(join(cwd, CONFIG_FILE))
    ? [`${CONFIG_FILE} exists already, and is left as it is.`]
    : writeConfig(options);
  const config = loadConfig(cwd)!;
  makeFolder(join(cwd, specFolderOf(config, cwd)));
  const own = [`${config.out ?? `${name}-out`}/`, config.secrets ?? []]
    .flat()
    .map((path) => posix.normalize(withSlashes(path)));
  const ignored = addToGitIgnore([...own, '*.auth.json'], cwd);
  return ignored.length > 0 ? [...done, `Added ${ignored.join(', ')} to .gitignore.`] : done;
}
