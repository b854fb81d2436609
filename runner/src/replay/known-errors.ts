// Tells whether an error is one that the spec expects, by its `known` or by a check.
import { collapseSpace, type Known, matchesPattern, type Step } from '@witness/shared-schema';
import type { KnownRequest } from '@witness/shared-schema/claims/traffic';
import { pathMatches } from '../spec/address.ts';

/** Bounds memory on a page that loads scripts without end. */
const SCRIPTS_KEPT = 5000;
const ANY_METHOD = '*';

/** A request that was refused, or with no `status`, got no answer. */
export interface FailedRequest {
  /** Absent where the browser doesn't tell. */
  method?: string;
  url: string;
  status?: number;
}

export class KnownErrors {
  /** The refusals that the checks of the current gesture ask for. */
  #claimed: KnownRequest[] = [];
  readonly #known: Known[];
  readonly #base: string | undefined;
  readonly #scripts = new Set<string>();

  constructor(known: Known[] = [], base?: string) {
    this.#known = known;
    this.#base = base;
  }

  /** Takes the steps that follow a gesture, before it is made. */
  beginGesture(followers: Step[]): void {
    this.#claimed = followers.flatMap((step) => {
      if (step.action !== 'expect_request') return [];
      const { method = ANY_METHOD, path, status } = step;
      return path && typeof status === 'number' ? { kind: 'request', method, path, status } : [];
    });
  }

  /** A script or a document was asked for. */
  noteScript(url: string): void {
    if (this.#known.length > 0 && this.#scripts.size < SCRIPTS_KEPT) this.#scripts.add(url);
  }

  #requestsTo(url: string): KnownRequest[] {
    return [...this.#known, ...this.#claimed].flatMap((known) =>
      known.kind === 'request' && pathMatches(url, known.path, this.#base) ? known : [],
    );
  }

  hasRequest({ method, url, status }: FailedRequest): boolean {
    return this.#requestsTo(url).some(
      (known) =>
        (method === undefined || [method, ANY_METHOD].includes(known.method.toUpperCase())) &&
        (known.status === undefined || known.status === status),
    );
  }

  /** Whether the browser's own message, such as one about CORS or a MIME type, is about a known request. */
  isAboutRequest(text: string): boolean {
    const url = /'(https?:[^']+)'/.exec(text)?.[1];
    return url !== undefined && this.#requestsTo(url).length > 0;
  }

  hasMessage(kind: 'console' | 'exception', text: string, script: string | undefined): boolean {
    const message = collapseSpace(text.replace(/\n +at .*/g, ''));
    // A build renames and merges scripts, and the error stays the same one.
    const isFrom = (source: string): boolean =>
      !script ||
      pathMatches(script, source, this.#base) ||
      ![...this.#scripts].some((loaded) => pathMatches(loaded, source, this.#base));
    return this.#known.some(
      (known) =>
        known.kind === kind &&
        matchesPattern(message, known.message, { exact: true }) &&
        (known.source === undefined || isFrom(known.source)),
    );
  }
}
