// Reads `WITNESS_*` secrets from the environment or a dotenv file.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Spec } from '@witness/shared-schema';
import { mapStrings, splitAddress } from '@witness/shared-schema/secrets';
import { decodeText, readBytes } from '../support/read-text.ts';
import { loadConfig } from './config.ts';

const DEFAULT_SECRETS_FILE = '.env';

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+|set[ \t]+|\$env:)?([\w.-]+)[ \t]*(?:=|:[ \t])[ \t]*/gim;
/** A quoted value may span lines; only a comment may follow it. */
const QUOTED = /(?:"((?:[^"\\]|\\[^])*)"|'([^']*)'|`([^`]*)`)[ \t]*(?:#.*)?$/my;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', '"': '"', '\\': '\\' };

/**
 * Reads the `WITNESS_*` variables of a dotenv file. Node's own `parseEnv` cuts `pa#ss` at the `#`, and accepts
 * an unclosed quote in silence; either would type a wrong password into the app.
 */
export function parseSecrets(
  written: string,
  name: string,
  { isLenient = false, names = /^WITNESS_/ } = {},
): Record<string, string> {
  const text = written.replace(/\r\n?/g, '\n');
  const secrets: Record<string, string> = {};
  const assignment = new RegExp(ASSIGNMENT);
  for (let match = assignment.exec(text); match; match = assignment.exec(text)) {
    const [, variable = ''] = match;
    const start = (QUOTED.lastIndex = assignment.lastIndex);
    const quoted = QUOTED.exec(text);
    if (quoted) assignment.lastIndex = QUOTED.lastIndex;
    if (!names.test(variable)) continue;

    const line = text.slice(start).split('\n', 1)[0] ?? '';
    if (!quoted && !isLenient && /^["'`“”‘’]/.test(line)) {
      const place = `${name}:${text.slice(0, start).split('\n').length}`;
      throw new Error(`${place}  The quotes around ${variable} don't pair up. Put straight quotes around its value.`);
    }
    const unescaped = quoted?.[1]?.replace(/\\(.)/g, (all, letter: string) => ESCAPES[letter] ?? all);
    const bare = `${match[0].at(-1)}${line}`.replace(/[ \t]#.*/, '').slice(1);
    secrets[variable] = unescaped ?? quoted?.[2] ?? quoted?.[3] ?? bare.trim();
  }
  return secrets;
}

export interface SecretSources {
  cwd?: string;
  secretsFile?: string;
  env?: Record<string, string | undefined>;
}

/** The file that is given, or else the config's, or else `.env`. */
export const secretsFileOf = ({ cwd, secretsFile }: SecretSources): string =>
  secretsFile ?? loadConfig(cwd)?.secrets ?? DEFAULT_SECRETS_FILE;

export function readStored(
  { cwd = '.', secretsFile }: SecretSources,
  how?: Parameters<typeof parseSecrets>[2],
): Record<string, string> {
  const name = secretsFileOf({ cwd, secretsFile });
  const file = resolve(cwd, name);
  // A Python project's .env may be its virtual environment.
  const isThere = statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  return secretsFile || isThere ? parseSecrets(decodeText(readBytes(file, name), name), name, how) : {};
}

/** Looks a secret up in the environment, then in the file, which is read at the first need. May throw a sentence. */
export function secretReader(sources: SecretSources): (variable: string) => string | undefined {
  const { env = process.env } = sources;
  let stored: Record<string, string> | undefined;
  // Empty counts as missing: that is how CI passes on a secret that a fork may not see.
  return (variable) => env[variable] || (stored ??= readStored(sources))[variable] || undefined;
}

export function requireSecret(variable: string, cwd: string): string {
  const value = secretReader({ cwd })(variable);
  if (value) return value;
  throw new Error(`The secret ${variable} is not set. Set that variable, or add it to ${secretsFileOf({ cwd })}.`);
}

/** Every `WITNESS_*` variable of the environment and of the file, whether or not a spec names it. */
export function allVariables(sources: SecretSources): [name: string, value: string][] {
  const inherited = Object.entries(sources.env ?? process.env).flatMap(([name, value]): [string, string][] =>
    name.startsWith('WITNESS_') && value ? [[name, value]] : [],
  );
  try {
    return [...inherited, ...Object.entries(readStored(sources, { isLenient: true }))];
  } catch {
    // A spec that needs the file says what is wrong with it.
    return inherited;
  }
}

/** The spec with each `[WITNESS_NAME]` of its addresses replaced. A value may be given percent-encoded, or not. */
export function withSecretsInAddresses(spec: Spec, secrets: Record<string, string>): Spec {
  const encoded = (name: string): string =>
    (secrets[name] ?? '').replace(/[^\w%+=]/gu, (each) => encodeURIComponent(each));
  const filled = (address: string): string =>
    splitAddress(address)
      .map((part, at) => (at % 2 === 1 ? encoded(part) : part))
      .join('');
  const steps = spec.steps.map((step) => (/^(goto|expect_json)$/.test(step.action) ? mapStrings(step, filled) : step));
  return { ...spec, base: spec.base && filled(spec.base), steps };
}
