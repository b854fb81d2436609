// Removes API keys and local paths from what goes into a record.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { stripVTControlCharacters } from 'node:util';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** A placeholder key such as `none` or `password` is a word that an app may need. */
const SECRET_VALUE = /^(.{16,}|(?=.*\d)(?=.*\D).{8,})$/s;
/** Keys that an agent may have read from a file of its own. */
const KEY_FORM = /\b(sk-(?=[\w-]*\d)[\w-]{20,}|(gsk_|xai-|ghp_|hf_|AIza)\w[\w-]{29,})/g;
const KEY_ARGUMENT = /([\w-]*(?:key|token|secret|password)(?:=|\s+))("[^"]*"|'[^']*'|[^\s-]\S*)/gi;
const POSIX_PATH = /(?<=^|[\s"'`=:(<>[,]|file:\/\/)(\/[\w.@+-]+)(?:\/[^\s"'`:)<>\],/]+)*/g;
const WINDOWS_PATH = /\b[A-Z]:[\\/][^\s"'`:)<>]+/g;

export interface Redactor {
  /** For an app or a reply, which must keep working: only what is known to be a key or a local folder. */
  code(text: string): string;
  /** For output and messages: any path of this machine too. */
  words(text: string): string;
  /** For a command line: the value of an argument such as `--api-key` too. */
  command(text: string): string;
}

export function createRedactor(env: NodeJS.ProcessEnv, folders: string[] = []): Redactor {
  const longestFirst = (texts: string[]): string[] => texts.toSorted((one, other) => other.length - one.length);
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && SECRET_VALUE.test(value.trim()) ? value.trim() : [],
  );
  // A folder such as /app could as well be the start of the app's own URLs.
  const deepFolders = [...folders, homedir(), process.cwd()].filter((folder) => /[\\/].+[\\/]./.test(folder));

  function code(text: string): string {
    let clean = text;
    for (const secret of longestFirst(secrets)) clean = clean.replaceAll(secret, '[key]');
    for (const folder of longestFirst(deepFolders)) clean = clean.replaceAll(folder, '[path]');
    return clean.replace(KEY_FORM, '[key]');
  }
  const words = (text: string): string =>
    code(stripVTControlCharacters(text))
      .replace(POSIX_PATH, (path, top: string) => (existsSync(top) ? '[path]' : path))
      .replace(WINDOWS_PATH, '[path]');
  return { code, words, command: (text) => words(text).replace(KEY_ARGUMENT, '$1[key]') };
}
