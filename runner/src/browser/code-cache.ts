// A V8 code cache on disk, which makes the command line, the report and Playwright load faster.
import { isAscii } from 'node:buffer';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { builtPath } from '../support/assets.ts';
import { makeFolder, writeAtomically } from '../support/write-file.ts';

/** Each install and Node version has entries of its own, a few megabytes each. */
const MOST_ENTRIES = 48;
const EXTENSION = '.v8cache';
/** An entry begins with the checksums of the source and of the compiled code, since V8 verifies neither. */
const HEADER_BYTES = 8;

function cacheHome(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === 'win32' && LOCALAPPDATA) return LOCALAPPDATA;
  return XDG_CACHE_HOME || join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** Witness's folder in the user's cache. What is read from here is trusted, so nobody else may be able to write to it. */
export function privateFolder(): string | undefined {
  try {
    const folder = join(cacheHome(), 'witness');
    makeFolder(folder, 0o700);
    const { uid, mode } = statSync(folder);
    return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0) ? folder : undefined;
  } catch {
    return undefined;
  }
}

function header(source: Buffer, code: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(crc32(source), crc32(code)).buffer);
}

function readEntry(entry: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(entry);
    const code = bytes.subarray(HEADER_BYTES);
    return header(source, code).equals(bytes.subarray(0, HEADER_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeEntry(entry: string, source: Buffer, script: Script): void {
  try {
    const code = script.createCachedData();
    writeAtomically(entry, Buffer.concat([header(source, code), code]));
    const folder = dirname(entry);
    const entries = readdirSync(folder).flatMap((name) => (name.endsWith(EXTENSION) ? join(folder, name) : []));
    const newestFirst = entries.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const old of newestFirst.slice(MOST_ENTRIES)) rmSync(old);
  } catch {
    // The cache is optional: without the entry, the next start is only slower.
  }
}

/**
 * One character outside ASCII makes V8 decode and keep megabytes of source at two bytes a character.
 * An escape means the same in a string, a regular expression and a comment.
 */
function asAscii(source: Buffer): string {
  if (isAscii(source)) return source.toString('latin1');
  // Few lines have such a character, and halving finds them sooner than a search does.
  const middle = source.indexOf('\n', source.length >> 1) + 1;
  if (middle > 0 && middle < source.length)
    return asAscii(source.subarray(0, middle)) + asAscii(source.subarray(middle));
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return source.toString().replace(/[\x80-\uffff]/g, escape);
}

/**
 * Loads a large CommonJS file into `require`'s cache from V8's compiled code, as Node 22's `enableCompileCache` would.
 * The code is saved at exit, when it also holds the functions that a run has compiled lazily. So each `use` that
 * runs other functions has an entry of its own.
 */
export function preloadCompiled(file: string, use = ''): void {
  const require = createRequire(file);
  const folder = process.env.WITNESS_NO_CACHE || require.cache[file] ? undefined : privateFolder();
  if (!folder) return;
  const entry = join(folder, `${basename(file)}-${crc32(file + use + process.version + process.arch)}${EXTENSION}`);
  const source = readFileSync(file);
  const cachedData = readEntry(entry, source);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${asAscii(source)}\n})`;
  const script = new Script(wrapped, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => writeEntry(entry, source, script));

  const module = Object.assign(new Module(file), { filename: file, loaded: true });
  require.cache[file] = module;
  script.runInThisContext().call(module.exports, module.exports, require, module, file, dirname(file));
}

/** Requires one of Witness's own bundles in `dist/`. */
export function loadBundle<Exports>(name: string, use?: string): Exports {
  const file = builtPath(name);
  preloadCompiled(file, use);
  return createRequire(file)(file) as Exports;
}
