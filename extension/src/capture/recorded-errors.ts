// Reports the app's console errors and failed requests during a recording, so that the spec can list them as known.
import { escapePattern } from '@witness/shared-schema/pattern';
import type { RequestOutcome } from '../page/activity/track.ts';
import { type Circumstances, generalize } from '@witness/shared-schema/evidence';
import type { PageReport } from '../recording/messages.ts';

const LONGEST_PATTERN = 120;
/** A shorter message would be found in too many others. */
const SHORTEST_PATTERN = 3;

/** A request as a pattern: without the app's origin, which may move, and without its query, which may vary. */
export function requestPattern(url: string, base: string, circumstances: Circumstances): string {
  const [path = ''] = url.split(/[?#]/);
  const relative = path.startsWith(`${base}/`) && path.length > base.length + 1 ? path.slice(base.length) : path;
  return generalize(relative, circumstances).replace(/(?<=[a-z]\/)\d+(?=$|\/)/g, '*');
}

/** Errors seen while recording are the app's known ones: the spec ignores them, and the person is told. */
export class RecordedErrors {
  readonly #send: (report: PageReport) => void;
  readonly #place: () => { base: string; circumstances: Circumstances };

  constructor(
    send: (report: PageReport) => void,
    place: () => { base: string; circumstances: Circumstances },
    signal: AbortSignal,
  ) {
    this.#send = send;
    this.#place = place;
    const observer = new PerformanceObserver((list) => {
      for (const { name, responseStatus } of list.getEntries() as PerformanceResourceTiming[]) {
        if (responseStatus >= 400) this.#failed(name, `got ${responseStatus}`);
      }
    });
    for (const type of ['resource', 'navigation']) observer.observe({ type, buffered: true });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  logged(source: 'console' | 'exception', message: string): void {
    // A format specifier stands for an argument, and a stack follows the first line.
    const [line = ''] = message
      .trim()
      .split(/\n|%[sdifoOc]/)
      .filter((part) => part.trim().length >= SHORTEST_PATTERN);
    const words = line.trim().slice(0, LONGEST_PATTERN);
    if (!words)
      return this.#send({
        type: 'warning',
        warning: {
          kind: 'page-error',
          message: 'The page logged an error without words, which "ignore" cannot name. A replay will fail on it.',
        },
      });
    const description = `The page ${source === 'console' ? 'logged the error' : 'threw'} "${words}"`;
    this.#send({ type: 'known-error', pattern: generalize(words, this.#place().circumstances), description });
  }

  requested({ url, status, aborted }: RequestOutcome): void {
    if (!aborted && (status === 0 || status >= 400)) this.#failed(url, status === 0 ? 'failed' : `got ${status}`);
  }

  /** An image, script or style sheet that did not load. */
  unloaded(element: Element): void {
    const { currentSrc, src, href } = element as HTMLImageElement & HTMLLinkElement;
    const url = currentSrc || src || href;
    if (typeof url === 'string' && /^https?:/.test(url) && url !== location.href) this.#failed(url, 'failed');
  }

  violated({ effectiveDirective }: SecurityPolicyViolationEvent): void {
    const description = `The page broke its own content security policy (${effectiveDirective})`;
    this.#send({ type: 'known-error', pattern: escapePattern('Content Security Policy'), description });
  }

  #failed(url: string, how: string): void {
    const { base, circumstances } = this.#place();
    const pattern = requestPattern(url, base, circumstances);
    if (pattern !== '/favicon.ico')
      this.#send({ type: 'known-error', pattern, description: `A request to ${pattern} ${how}` });
  }
}
