// The project's specs, as a paired panel lists, opens and saves them. It can name no other file.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Draft, ListedSpec, Project } from '@witness/extension/pair';
import { formatNotice, parseSpec, type Verdict } from '@witness/shared-schema';
import { readResult } from '../report/read-result.ts';
import { DEFAULT_SPECS, loadConfig, specFolderOf } from '../spec/config.ts';
import { editAndMigrate } from '../spec/edit-spec.ts';
import { expandSpec } from '../spec/expand-spec.ts';
import { findSpecs } from '../spec/find-specs.ts';
import { openSpecFile } from '../spec/spec-file.ts';
import { DEFAULT_OUT } from '../suite/run-options.ts';
import { freePath } from '../support/new-file.ts';
import { displayPath } from '../support/paths.ts';
import { writeAtomically } from '../support/write-file.ts';
import { sha256 } from './pairing.ts';
import { editsBetween, writtenSpec } from './spec-edits.ts';

/** Where `witness record` puts specs in a project without a config. */
const LOOSE_SPECS = '*.spec.json';
/** One part of a path, on any system. */
const FILE_NAME = /^(?!\.)[^\p{Cc}\\/:*?"<>|]{1,120}\.jsonc?$/iu;

export interface Judged {
  name: string;
  specSha256?: string;
  verdict: Verdict;
  startedAt: string;
  /** For a draft: its text. */
  text?: string;
}

function requireSpec(text: string, file: string): void {
  const { errors } = parseSpec(text, { file, included: true });
  if (errors.length > 0) throw new Error(errors.map(formatNotice).join('\n'));
}

export class SpecFolder {
  readonly #cwd: string;
  readonly #recorded: string[];
  /** The last of the panel's replays, by name. */
  readonly #judged = new Map<string, Judged>();

  constructor(cwd: string, recordedFile?: string) {
    this.#cwd = cwd;
    this.#recorded = recordedFile ? [recordedFile] : [];
  }

  /** The specs' names, and the folder for new ones. */
  async #find(): Promise<{ names: string[]; folder: string }> {
    const cwd = this.#cwd;
    const config = loadConfig(cwd);
    const found = await findSpecs([...(config?.specs ?? [DEFAULT_SPECS, LOOSE_SPECS]), ...this.#recorded], { cwd });
    const names = found.flatMap((entry) => ('file' in entry ? entry.name : []));
    const areLoose = names.length > 0 && names.every((name) => !name.includes('/'));
    return { names, folder: config ? specFolderOf(config, cwd) : areLoose ? '.' : DEFAULT_SPECS };
  }

  noteVerdict(judged: Judged): void {
    this.#judged.set(judged.name, judged);
  }

  /** Those of the last run on the command line, and of the panel's replays, oldest first. */
  #verdicts(out: string): Judged[] {
    let stored: Judged[] = [];
    try {
      stored = readResult(out, this.#cwd).run.specs.map(({ name, verdict, receipt }) => ({
        name,
        verdict,
        ...receipt,
      }));
    } catch {
      // There has been no run, or none whose result can be read.
    }
    // A run has a result for each browser, and the worst counts.
    const worstLast = stored.toSorted(
      (one, other) => Number(other.verdict === 'PASS') - Number(one.verdict === 'PASS'),
    );
    const ofRun = new Map(worstLast.map((judged) => [judged.name, judged]));
    return [...ofRun.values(), ...this.#judged.values()].toSorted((one, other) =>
      one.startedAt.localeCompare(other.startedAt),
    );
  }

  async list(): Promise<Project> {
    const { names, folder } = await this.#find();
    const { out = DEFAULT_OUT, origins } = loadConfig(this.#cwd) ?? {};
    const verdicts = this.#verdicts(out);
    const specs = names.map((file): ListedSpec => {
      const { spec, sha256: now } = expandSpec(resolve(this.#cwd, file), this.#cwd, origins);
      const own = verdicts.filter(({ name }) => name === file);
      const last = own.findLast(({ specSha256 = now }) => specSha256 === now) ?? own.at(-1);
      const isOutdated = (last?.specSha256 ?? now) !== now;
      return { file, title: spec?.title, last: last && { verdict: last.verdict, at: last.startedAt, isOutdated } };
    });
    return { root: this.#cwd, folder, specs };
  }

  async open(file: string): Promise<{ text: string; revision: string }> {
    if (!(await this.#find()).names.includes(file)) throw new Error(`${file} is not one of the project's specs.`);
    const { text } = openSpecFile(resolve(this.#cwd, file), file);
    requireSpec(text, file);
    return { text, revision: sha256(text) };
  }

  /** Where a draft is or would be, and its text there. `isInPlace`: that is its own file, as the panel last had it. */
  async place({ text, name, file, revision }: Draft): Promise<{ file: string; text: string; isInPlace: boolean }> {
    requireSpec(text, file ?? name);
    const { names, folder } = await this.#find();
    if (file === undefined || !names.includes(file)) {
      if (!FILE_NAME.test(name)) throw new Error(`${JSON.stringify(name)} is no name for a spec's file.`);
      return { file: freePath(resolve(this.#cwd, folder, name)), text, isInPlace: false };
    }
    const path = resolve(this.#cwd, file);
    const present = openSpecFile(path, file).text;
    const isInPlace = sha256(present) === revision;
    return { file: path, text: isInPlace ? editAndMigrate(present, editsBetween(present, text)) : text, isInPlace };
  }

  /** A file that has changed since the panel had it stays as it is, and the draft gets a name beside it. */
  async save(draft: Draft): Promise<{ file: string; revision: string }> {
    const { file, text, isInPlace } = await this.place(draft);
    const path = isInPlace ? file : freePath(file);
    const name = displayPath(path, this.#cwd);
    if (isInPlace) {
      const present = openSpecFile(path, name);
      present.save(editsBetween(present.text, draft.text));
    } else writeAtomically(path, text);
    // The verdict of the same spec holds for the file, whatever its layout.
    const judged = this.#judged.get(name);
    if (judged?.text && isDeepStrictEqual(writtenSpec(judged.text), writtenSpec(text)))
      judged.specSha256 = expandSpec(path, this.#cwd, loadConfig(this.#cwd)?.origins).sha256;
    return { file: name, revision: sha256(text) };
  }
}
