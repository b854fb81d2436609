// Finds, under the working folder, the source file that a page names. A page may name any file, so only source files are read.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { displayPath, isInside, withSlashes } from '../../support/paths.ts';

export interface ProjectFile {
  /** From the working folder. */
  name: string;
  path: string;
  text: string;
}

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|astro|mdx|html?|css|s[ac]ss|less|styl)$/;
/** Installed packages, and what tools keep in folders such as `.next`. */
const NOT_THE_APPS = /(^|\/)(node_modules\/|\.[^./])/;
/** A larger file is a build's output. */
const LARGEST_BYTES = 1024 * 1024;
/** As in `apps/web/src/features/orders/components/Row.tsx`, with room to spare. */
const DEEPEST = 9;
/** The working folder may be a whole home folder. */
const SEARCH_TIME_MS = 3000;

const normalized = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export const isLibrary = (path: string): boolean => withSlashes(path).includes('node_modules/');

export class ProjectFiles {
  readonly #root: string;
  #all: Promise<string[]> | undefined;

  constructor(cwd: string) {
    this.#root = realpathSync(cwd);
  }

  #read(given: string): ProjectFile | [] {
    if (!existsSync(given)) return [];
    const path = realpathSync(given);
    const name = displayPath(path, this.#root);
    const stats = statSync(path);
    if (!isInside(this.#root, path) || NOT_THE_APPS.test(name) || !SOURCE.test(name)) return [];
    if (!stats.isFile() || stats.size > LARGEST_BYTES) return [];
    return { name, path, text: normalized(readFileSync(path, 'utf8')) };
  }

  async #list(): Promise<string[]> {
    const { glob } = await import('tinyglobby');
    const signal = AbortSignal.timeout(SEARCH_TIME_MS);
    const ignore = ['**/node_modules/**'];
    const listing = glob('**', { cwd: this.#root, deep: DEEPEST, ignore, followSymbolicLinks: false, signal });
    return listing.catch((error: unknown) => (signal.aborted ? [] : Promise.reject(error)));
  }

  /**
   * The file at this path, which may be another machine's, a container's or a URL's. With `content`, a file of that
   * name that has it. Without, the longest end of the path that is there, with at least one folder in it.
   */
  async find(written: string, content?: string): Promise<ProjectFile | undefined> {
    const path = withSlashes(written).replace(/\?.*/s, '');
    if (isLibrary(path) || !SOURCE.test(path)) return undefined;
    const parts = path.split('/');
    const ends = parts.slice(0, content === undefined ? -1 : undefined).map((_, at) => parts.slice(at).join('/'));
    const fits = ({ text }: ProjectFile): boolean => content === undefined || text === normalized(content);
    const direct = [resolve(this.#root, path), ...ends.map((end) => join(this.#root, end))];
    const found = direct.flatMap((file) => this.#read(file)).find(fits);
    if (found) return found;
    // The app may be served from a folder inside the working one.
    const end = content === undefined ? `/${path}` : `/${basename(path)}`;
    const others = (await (this.#all ??= this.#list()))
      .filter((name) => name.endsWith(end))
      .flatMap((name) => this.#read(join(this.#root, name)))
      .filter(fits);
    return others.length === 1 ? others[0] : undefined;
  }
}
