// Records the flags that are needed to reproduce a failed run, without their secrets.
import { formatViewport } from '../spec/viewport.ts';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SpecResult } from '@witness/shared-schema';
import { createMask, isSecretName } from '@witness/shared-schema/secrets';
import { allVariables } from '../spec/secrets.ts';
import { displayPath } from '../support/paths.ts';
import type { RunOptions, RunProgress } from './run-options.ts';

type Flags = NonNullable<SpecResult['receipt']['flags']>;
type Settings = Omit<RunOptions, keyof RunProgress>;

/** A user or a query in a URL, a user with a password, a line break, or a long mix of letters and digits. */
const MAY_HOLD_SECRET = /\/\/\S*@|[?#]\S*=|(^|\s)(-u|--user)[ =]\S+:|[\r\n]|(?=[\w-]*\d)(?=[\w-]*[a-z])\w[\w-]{19,}/i;
/** A variable that is set to more than a port, a host or a mode. */
const ASSIGNMENT = /(?<![\w-])\w+=(?!([\d.]{1,15}|true|false|none|localhost|development|production|test)(\s|$))/;

/** A command is run in the whole environment, so any variable's secret may be in it. */
function holdsSecret(text: string, options: Settings): boolean {
  const inherited = Object.entries(options.env ?? process.env).flatMap(([name, value]): [string, string][] =>
    value && name !== 'PWD' && isSecretName(name) ? [[name, value]] : [],
  );
  const mask = createMask([...allVariables(options), ...inherited]);
  return (
    text.split(/[\s=]/).some(isSecretName) || MAY_HOLD_SECRET.test(text) || ASSIGNMENT.test(text) || mask(text) !== text
  );
}

/** The flags that can decide a verdict. A value that may hold a secret is null: masking a part could miss the rest. */
export function decidingFlags(
  options: Settings,
  { browser, viewport }: Pick<SpecResult, 'browser' | 'viewport'>,
): Flags {
  const guarded = (text: string | undefined): string | null | undefined =>
    text && holdsSecret(text, options) ? null : text;
  const flags = {
    url: guarded(options.url),
    browser: options.browsers?.length ? browser : undefined,
    'browser-path': options.browserPath,
    connect: options.connect?.length ? null : undefined,
    start: guarded(options.start || undefined),
    reuse: options.reuse || undefined,
    reset: guarded(options.reset || undefined),
    'start-timeout': options.startTimeout,
    origin: guarded(
      Object.entries(options.origins ?? {})
        .map((entry) => entry.join('='))
        .join() || undefined,
    ),
    secrets: options.secretsFile,
    viewport: viewport ?? options.viewports?.map(formatViewport)[0],
    timeout: options.timeout,
    repeat: options.repeat,
    offline: options.offline || undefined,
    strict: options.strict || undefined,
    'ignore-https-errors': options.ignoreHttpsErrors || undefined,
    headed: options.headed || undefined,
  };
  return Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)) as Flags;
}

/** A spec that didn't pass gets the run's flags, so that its fix request repeats that run. `folder` holds its report. */
export function noteFlags(result: SpecResult, folder: string, options: RunOptions): void {
  const flags = decidingFlags(options, result);
  // Under another --out, a baseline that is kept there would be made anew.
  if (existsSync(join(folder, 'baselines'))) flags.out = displayPath(folder, resolve(options.cwd ?? '.'));
  if (Object.keys(flags).length > 0) result.receipt.flags = flags;
}
