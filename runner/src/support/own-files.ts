// Witness replaces only what it wrote. This file says how it knows.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { withSlashes } from './paths.ts';
import { writeAtomically } from './write-file.ts';

export const REPORT_FILE = 'report.html';
export const RESULT_FILE = 'result.json';

/** These kinds of file show by their text that Witness wrote them, whichever version it was. */
const SIGNATURES = {
  report: /^<!doctype html>.{0,500}<title>[^<]* · Witness<\/title><link rel="icon"/s,
  result: /^\{\s*"version":\s*\d+,\s*"verdict":\s*"(PASS|FAIL|ERROR)",[^]*"specs":/,
  'JUnit file': /^<\?xml [^>]*>\s*<testsuites name="witness" /,
  'saved network': /^\{\s*"log":\s*\{\s*"version":\s*"1\.2",\s*"creator":\s*\{\s*"name":\s*"Witness"/,
  badge: /^<svg [^>]*aria-label="[^"]*(PASS|FAIL|ERROR) \d+\/\d+/,
};
export type FileKind = keyof typeof SIGNATURES;
const KINDS_BY_NAME: Record<string, FileKind | undefined> = { [REPORT_FILE]: 'report', [RESULT_FILE]: 'result' };

/** In an output folder, lists the other files that Witness wrote: a line of JSON, then a hash and a path a line. */
const LIST_FILE = '.witness-files';
const LIST_VERSION = 1;
const HASH_LENGTH = 64;

/** An empty file holds nothing to lose: it is `mktemp`'s, or a shell's `> result.json`. */
function isFreeOr(file: string, isOwn: (content: Buffer) => boolean): boolean {
  // Where a file stands in the place of its folder, writing fails, and says so.
  const there = existsSync(`${dirname(file)}/.`) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
  return !there || (there.isFile() && (there.size === 0 || isOwn(readFileSync(file))));
}

export const mayReplace = (file: string, kind: FileKind): boolean =>
  isFreeOr(file, (content) => SIGNATURES[kind].test(content.toString()));

const refusal = (file: string, what: string, flag: string): Error =>
  new Error(`${file} is not ${what}, and would be replaced. Move it, or name another ${flag}.`);

/** Throws unless the place is free, or holds a file of this kind that Witness wrote. */
export function refuseForeign(file: string, kind: FileKind, flag: string): void {
  if (!mayReplace(file, kind)) throw refusal(file, `a ${kind} of Witness`, flag);
}

/** The folder's list, or the one that it would begin with. */
function listOf(folder: string): string {
  if (existsSync(join(folder, LIST_FILE))) return readFileSync(join(folder, LIST_FILE), 'utf8');
  // Witness 0.1.0 and dsh-verify kept no list, so what their output folder holds by now counts as theirs.
  const isEarlierOutput =
    basename(folder) === 'dsh-verify-out' ||
    Object.entries(KINDS_BY_NAME).some(([name, kind]) => {
      const file = join(folder, name);
      return existsSync(file) && statSync(file).size > 0 && mayReplace(file, kind!);
    });
  return `${JSON.stringify({ version: LIST_VERSION, adoptedAt: isEarlierOutput ? Date.now() + 1 : 0 })}\n`;
}

/** Begins the folder's list, or drops the lines that later ones have outdated. */
export function renewList(folder: string): void {
  const [head, ...lines] = listOf(folder).trimEnd().split('\n');
  const latest = new Map(lines.map((line) => [line.slice(HASH_LENGTH), line]));
  writeAtomically(join(folder, LIST_FILE), `${[head, ...latest.values()].join('\n')}\n`);
}

/** The nearest folder above the file that has a list, or that is `out`. */
function outputFolderOf(file: string, out?: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (folder === out || existsSync(join(folder, LIST_FILE))) return folder;
  }
  return dirname(file);
}

const lineFor = (folder: string, file: string, content: string | Uint8Array): string =>
  `${createHash('sha256').update(content).digest('hex')} ${JSON.stringify(withSlashes(relative(folder, file)))}\n`;

/** The files in the folder's list that are still as Witness wrote them. */
export function listedFiles(folder: string): string[] {
  const [, ...lines] = listOf(folder).split(/(?<=\n)/);
  return lines.flatMap((line) => {
    const file = join(folder, JSON.parse(line.slice(HASH_LENGTH)) as string);
    const isPlain = lstatSync(file, { throwIfNoEntry: false })?.isFile();
    return isPlain && line === lineFor(folder, file, readFileSync(file)) ? file : [];
  });
}

/** Throws unless this place in an output folder is free, or holds what Witness wrote there. */
export function refuseForeignOutput(file: string, out?: string): void {
  const folder = outputFolderOf(file, out);
  const kind = KINDS_BY_NAME[basename(file)];
  const mayGo = isFreeOr(file, (content) => {
    const list = listOf(folder);
    const isAdopted = statSync(file).ctimeMs <= Number(/"adoptedAt":(\d+)/.exec(list)?.[1]);
    if (!kind) return isAdopted || list.includes(lineFor(folder, file, content));
    return SIGNATURES[kind].test(content.toString()) || (isAdopted && basename(folder) === 'dsh-verify-out');
  });
  if (!mayGo) throw refusal(file, kind ? `a ${kind} of Witness` : 'a file that Witness wrote', '--out');
}

/** The one way to write into an output folder. */
export function writeOutput(file: string, content: string | Uint8Array): void {
  refuseForeignOutput(file);
  const folder = outputFolderOf(file);
  if (!existsSync(join(folder, LIST_FILE))) renewList(folder);
  writeAtomically(file, content);
  if (!KINDS_BY_NAME[basename(file)]) appendFileSync(join(folder, LIST_FILE), lineFor(folder, file, content));
}
