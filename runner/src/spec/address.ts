// Resolves and compares the URLs and file paths that a spec names.
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { matchesPattern, type Step } from '@witness/shared-schema';
import { NoVerdict } from '../support/errors.ts';
import { isInside, withSlashes } from '../support/paths.ts';

/** The base without its query, hash and last slash. */
const stemOf = (base: string): string => new URL(base).href.replace(/[?#].*/, '').replace(/\/+$/, '');

/** A page whose address holds a password can't fetch by a relative URL, so the browser is given the two apart. */
export const withoutCredentials = (address: string): string =>
  Object.assign(new URL(address), { username: '', password: '' }).href;

export function appendPath(base: string, path: string): string {
  const url = new URL(stemOf(base) + (/^([/?#]|$)/.test(path) ? path : `/${path}`));
  // A preview's access token stands in the base's query.
  for (const [name, value] of new URL(base).searchParams) {
    if (!url.searchParams.has(name)) url.searchParams.append(name, value);
  }
  return url.href;
}

/** The real path of a file that a spec names. A spec may come from anyone, so it reaches nothing outside `cwd`. */
export async function fileUnder(cwd: string, written: string): Promise<string> {
  const path = await realpath(resolve(cwd, withSlashes(written))).catch(() => undefined);
  if (!path) throw new NoVerdict(`The file ${written} does not exist in ${cwd}.`);
  if (!isInside(await realpath(cwd), path)) {
    throw new NoVerdict(`The file ${written} is outside the working folder. Move it under ${cwd}.`);
  }
  return path;
}

export async function addressOf({ url, path }: Step<'goto'>, base: string | undefined, cwd: string): Promise<string> {
  const written = url ?? path;
  if (url === undefined || !URL.canParse(url)) {
    if (!base) throw new NoVerdict(`There is no base for ${written}. Give the spec "serve" or "base", or pass --url.`);
    if (!URL.canParse(url ?? '', base)) throw new NoVerdict(`${url ?? base} is not a URL.`);
  }
  const address = new URL(url === undefined ? appendPath(base!, path) : new URL(url, base && `${stemOf(base)}/`));
  if (address.protocol === 'file:') await fileUnder(cwd, fileURLToPath(address));
  else if (!/^https?:$/.test(address.protocol) && address.href !== 'about:blank') {
    throw new NoVerdict(`${written} can't be opened: a URL must begin with http://, https:// or file://.`);
  }
  return withoutCredentials(address.href);
}

/** A URL as the browser writes it, and as a person would. */
export function spellingsOf(url: string): string[] {
  try {
    return [url, decodeURI(url), decodeURIComponent(url)];
  } catch {
    return [url];
  }
}

/** What follows the base; the whole URL if it isn't under the base. */
export function afterBase(url: string, base: string | undefined): string {
  const stem = base && stemOf(base);
  if (!stem || !url.startsWith(stem) || /^[^/?#]/.test(url.slice(stem.length))) return url;
  return url.slice(stem.length).replace(/^\/?/, '/');
}

export function urlMatches(url: string, pattern: string, base: string | undefined): boolean {
  const compared = pattern.startsWith('/') ? afterBase(url, base) : url;
  return spellingsOf(compared).some((spelling) => matchesPattern(spelling, pattern, { exact: true }));
}

/** Whether a URL's whole path fits. A pattern that begins with / fits on any origin, since an API may move with its app. */
export function pathMatches(url: string, pattern: string, base: string | undefined): boolean {
  const bare = url.replace(/[?#].*/s, '');
  const paths = pattern.startsWith('/') ? [afterBase(bare, base), bare.replace(/^\w+:\/\/[^/]*/, '')] : [bare];
  return paths.flatMap(spellingsOf).some((path) => matchesPattern(path, pattern, { exact: true }));
}

/** Files have no origin to share, so a file is its own. */
export function isOnOrigin(address: string, target: string): boolean {
  const [one, other] = [new URL(address), new URL(target)];
  if (one.protocol !== other.protocol) return false;
  return other.protocol === 'file:' ? one.pathname === other.pathname : one.origin === other.origin;
}
