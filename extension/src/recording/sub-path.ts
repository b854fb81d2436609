// Makes the sub-path under which an app was recorded, such as `/preview/pr-7`, part of the base, so that `--url` moves it.
import { matchesPattern, type SpecInput } from '@witness/shared-schema';
import { mapStrings } from '@witness/shared-schema/secrets';

/** Folders that name a deployment, and no part of a site. */
const DEPLOYMENT = /\b(previews?|reviews?|pr|mr|pull|branch|deploy|staging)\b/i;

/** Folders that name a part of a site, which has the same place on every host. */
const SITE_PART = /^(admin|administration|backoffice|console|dashboard|manage|account|settings|docs|ui)$/i;

/** A path's folders; and with `all`, its last segment too. */
const foldersOf = (path: string, all = false): string[] =>
  path
    .replace(/[?#].*/s, '')
    .split('/')
    .slice(1, all ? undefined : -1);

/** How many of the folders a path or pattern begins with. */
function sharedDepth(folders: string[], segments: string[]): number {
  const depth = folders.findIndex((folder, at) => !matchesPattern(folder, segments[at] ?? '', { exact: true }));
  return depth < 0 ? folders.length : depth;
}

/**
 * The folder that holds a page and all that it loads and links to. An address that names a file is one page of a site
 * at the root, unless its folders name a deployment.
 */
export function subPathOf(page: string, others: string[]): string | undefined {
  const folders = foldersOf(page);
  if (/\.\w+$/.test(page) && !DEPLOYMENT.test(folders.join('/'))) return undefined;
  const depths = others.map((path) => sharedDepth(folders, foldersOf(path, true)));
  const part = folders.findIndex((folder) => SITE_PART.test(folder));
  const shared = folders.slice(0, Math.min(part < 0 ? folders.length : part, ...depths));
  return shared.length > 0 ? `/${shared.join('/')}` : undefined;
}

/** Only as much of the sub-path as the whole journey stayed under. */
export function underSubPath(spec: SpecInput, subPath: string | undefined): SpecInput {
  if (!subPath || !spec.base) return spec;
  const all = foldersOf(subPath, true);
  const visited = spec.steps.flatMap((step) =>
    step.action === 'goto'
      ? (step.path ?? [])
      : step.action === 'expect_url' && step.url.startsWith('/')
        ? step.url
        : [],
  );
  const folders = all.slice(0, Math.min(...visited.map((path) => sharedDepth(all, foldersOf(path, true)))));
  if (folders.length === 0) return spec;
  const prefix = `/${folders.join('/')}`;
  const relative = (text: string, field?: string): string => {
    if (!/^(path|url|source)$/.test(field ?? '')) return text.replaceAll(`[href="${prefix}/`, '[href$="/');
    if (!text.startsWith('/') || sharedDepth(folders, foldersOf(text, true)) < folders.length) return text;
    return text.replace(new RegExp(`^(/[^/?#]*){${folders.length}}/?`), '/');
  };
  return { ...mapStrings(spec, relative), base: spec.base + prefix };
}
