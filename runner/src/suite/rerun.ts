// Records the flags that are needed to reproduce a failed run, without their secrets.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SpecResult } from '@witness/shared-schema';
import { DEFAULT_SECRETS_FILE, parseSecrets } from '../spec/secrets.ts';
import { displayPath } from '../support/paths.ts';
import { decodeText, readBytes } from '../support/read-text.ts';
import { createRedactor } from '../support/redact.ts';
import type { RunOptions, RunProgress } from './run-options.ts';

type Flags = NonNullable<SpecResult['receipt']['flags']>;
type Settings = Omit<RunOptions, keyof RunProgress>;

const SECRET_WORD = /secret|token|passw|passphrase|credential|bearer|(?<![a-z])(auth|(api)?key|pass|pwd)(?![a-z])/i;
/** A user or a query in a URL, a user with a password, a line break, or a long mix of letters and digits. */
const SECRET_SHAPE = /\/\/\S*@|[?#]\S*=|(^|\s)(-u|--user)[ =]\S+:|[\r\n]|(?=[\w-]*\d)(?=[\w-]*[a-z])\w[\w-]{19,}/i;
/** A variable that is set to more than a port, a host or a mode. */
const ASSIGNMENT = /(?<![\w-])\w+=(?!([\d.]{1,15}|true|false|none|localhost|development|production|test)(\s|$))/;
/** A shorter value would be found in any command by chance. */
const SHORTEST_SECRET = 4;

function knownSecrets({ cwd = '.', secretsFile, env = process.env }: Settings): Record<string, string> {
  let stored: Record<string, string> = {};
  try {
    stored = parseSecrets(decodeText(readBytes(resolve(cwd, secretsFile ?? DEFAULT_SECRETS_FILE), ''), ''), '');
  } catch {
    // A spec that needs the file says what is wrong with it.
  }
  const inherited = Object.entries(env).filter(
    ([name]) => name !== 'PWD' && (name.startsWith('WITNESS_') || SECRET_WORD.test(name)),
  );
  const values = [...Object.values(stored), ...inherited.map(([, value]) => value ?? '')];
  return Object.fromEntries(values.filter(({ length }) => length >= SHORTEST_SECRET).entries());
}

/** The flags that can decide a verdict. A value that may hold a secret is null: masking a part could miss the rest. */
export function decidingFlags(options: Settings, { browser }: Pick<SpecResult, 'browser'>): Flags {
  const redact = createRedactor(knownSecrets(options));
  const guarded = (text: string | undefined): string | null | undefined =>
    text && ([SECRET_WORD, SECRET_SHAPE, ASSIGNMENT].some((sign) => sign.test(text)) || redact(text) !== text)
      ? null
      : text;
  const flags = {
    url: guarded(options.url),
    browser: options.browsers?.length ? browser : undefined,
    'browser-path': options.browserPath,
    connect: options.connect?.length ? null : undefined,
    start: guarded(options.start),
    reset: guarded(options.reset),
    'start-timeout': options.startTimeout,
    secrets: options.secretsFile,
    timeout: options.timeout,
    repeat: options.repeat,
    strict: options.strict || undefined,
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
