// Lists the files of a report that may be shared.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { REPORT_FILE } from '../html.ts';
import { isFileWithin } from '../read-result.ts';

/** A report writes its links as URL-encoded relative paths, and escapes every quote in a page's text. */
const LINK = /(?<= (?:href|src)=")[^"#:]+\.(?:html|png)(?=["#])/g;

function targetOf(page: string, link: string): string | undefined {
  try {
    return posix.join(posix.dirname(page), decodeURIComponent(link));
  } catch {
    return undefined;
  }
}

export const isPage = (path: string): boolean => path.endsWith('.html');

/**
 * The report in a folder, and the pages and pictures that it links to, by their paths from there. Nothing else is
 * shared: a trace holds cookies, and the folder may hold anything.
 */
export function reportFiles(folder: string): string[] {
  const found = new Set([REPORT_FILE]);
  for (const page of found) {
    if (!isPage(page)) continue;
    for (const [link] of readFileSync(join(folder, page), 'utf8').matchAll(LINK)) {
      const path = targetOf(page, link);
      if (path && !path.startsWith('../') && isFileWithin(folder, join(folder, path))) found.add(path);
    }
  }
  return [...found];
}

/** A page whose links lead to these URLs. A presigned URL opens one file, so a relative link from it would be refused. */
export const relinked = (page: string, html: string, urls: Map<string, string>): string =>
  html.replace(LINK, (link) => urls.get(targetOf(page, link) ?? '')?.replaceAll('&', '&amp;') ?? link);
