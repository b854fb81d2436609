// Reports the page's own errors while it is recorded, so that the spec can list them as known.
import { type Circumstances, generalize, urlPattern } from '@witness/shared-schema/evidence';
import { collapseSpace } from '@witness/shared-schema/pattern';
import { type LoggedError, UNKNOWN_PART } from '../hooks/protocol.ts';
import type { PageReport } from '../recording/messages.ts';

/** The rest of a longer message is a dump of data or of components, and is left open. */
const LONGEST_MESSAGE = 200;
/** The hooks report these, with their methods. */
const MADE_BY_SCRIPT = /^(fetch|xmlhttprequest)$/;

type Place = () => { base: string; circumstances: Circumstances };

export class RecordedErrors {
  readonly #send: (report: PageReport) => void;
  readonly #place: Place;

  constructor(send: (report: PageReport) => void, place: Place, signal: AbortSignal) {
    this.#send = send;
    this.#place = place;
    const observer = new PerformanceObserver((list) => {
      for (const { name, responseStatus, initiatorType } of list.getEntries() as PerformanceResourceTiming[]) {
        if (responseStatus < 400 || MADE_BY_SCRIPT.test(initiatorType)) continue;
        const isBeacon = /^(beacon|ping)$/.test(initiatorType);
        const isDocument = initiatorType === 'navigation' && window === top;
        const request = { method: isBeacon ? 'POST' : 'GET', url: name, status: responseStatus, isBeacon, isDocument };
        send({ type: 'request', request });
      }
    });
    for (const type of ['resource', 'navigation']) observer.observe({ type, buffered: true });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  logged({ kind, message: whole, script }: LoggedError): void {
    const words = collapseSpace(whole.replace(/\n +at .*/g, ''));
    if (!/[\p{L}\d]/u.test(words)) {
      const message = 'The page had an error without words, which "known" cannot name. A replay will fail on it.';
      return this.#send({ type: 'warning', warning: { kind: 'page-error', message } });
    }
    const { base, circumstances } = this.#place();
    // Cut between words, since half a secret or half an id would not be recognised.
    const start =
      words.length > LONGEST_MESSAGE ? words.slice(0, LONGEST_MESSAGE).replace(/\S*$/, UNKNOWN_PART) : words;
    const message = generalize(start, circumstances).replaceAll(UNKNOWN_PART, '*');
    const source = script && urlPattern(script.replace(/[?#].*/s, ''), base, circumstances);
    this.#send({ type: 'known-error', known: { kind, message, ...(source && { source }) } });
  }

  /** An image, script or style sheet that did not load. Another site's status is kept from the page. */
  unloaded(element: Element): void {
    const { currentSrc, src, href } = element as HTMLImageElement & HTMLLinkElement;
    const url = currentSrc || src || href;
    if (typeof url !== 'string' || !/^https?:/.test(url) || url === location.href) return;
    const timing = performance.getEntriesByName(url).at(-1) as PerformanceResourceTiming | undefined;
    if (!timing?.responseStatus) this.#send({ type: 'request', request: { method: 'GET', url, status: 0 } });
  }

  /** The browser words this error, and doesn't tell the page how. */
  violated(): void {
    this.#send({ type: 'known-error', known: { kind: 'console', message: '*Content Security Policy*' } });
  }
}
