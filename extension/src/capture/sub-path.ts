// Finds the sub-path under which a page's app is served.
import { subPathOf } from '../recording/sub-path.ts';

export function subPathOfPage(): string | undefined {
  const linked = document.querySelectorAll('script[src], link[rel=stylesheet], a[href], form[action]');
  const paths = [...linked].flatMap((element) => {
    const written = element.getAttribute('src') ?? element.getAttribute('href') ?? element.getAttribute('action');
    const url = URL.parse(written ?? '', document.baseURI);
    return url?.origin === location.origin ? url.pathname : [];
  });
  return subPathOf(location.pathname, paths);
}
