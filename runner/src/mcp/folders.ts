// Output folders for concurrent MCP calls.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeFileError } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { makeFolder } from '../support/write-file.ts';

const CALLS = 'calls';
const CALLS_KEPT = 100;
const CALL_NAME = /^\d{8}T\d{9}-\w{6}$/;
export const BASELINES = 'baselines';

/** Baselines that dsh-verify left in the output folder, or in a spec's folder there, count for every call. */
function carryBaselines(out: string, folder: string): void {
  for (const name of ['.', ...readdirSync(out)]) {
    const from = join(out, name, BASELINES);
    if (existsSync(from)) cpSync(from, join(folder, name, BASELINES), { recursive: true });
  }
}

/** Gives each call a folder that no other is writing to. */
export class CallFolders {
  readonly #inUse = new Set<string>();

  /** `out` itself if it was asked for and is free; otherwise a new folder in it. */
  take(out: string, { isAskedFor }: { isAskedFor: boolean }): string {
    const folder = isAskedFor && !this.#inUse.has(out) ? out : this.#create(out);
    this.#inUse.add(folder);
    return folder;
  }

  release(folder: string): void {
    this.#inUse.delete(folder);
  }

  #create(out: string): string {
    const calls = join(out, CALLS);
    try {
      makeFolder(calls);
      this.#prune(calls);
      const folder = mkdtempSync(join(calls, `${new Date().toISOString().replace(/[^\dT]/g, '')}-`));
      carryBaselines(out, folder);
      return folder;
    } catch (error) {
      const message = `Can't write to the output folder ${out}. ${describeFileError(error)} Name another with "out".`;
      throw new Error(message, { cause: error });
    }
  }

  #prune(calls: string): void {
    const names = readdirSync(calls).filter((name) => CALL_NAME.test(name));
    for (const name of names.sort().slice(0, 1 - CALLS_KEPT)) {
      const old = join(calls, name);
      if (![...this.#inUse].some((folder) => isInside(old, folder))) rmSync(old, { recursive: true, force: true });
    }
  }
}
