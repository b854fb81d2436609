// Logs the errors and unexpected dialogs of a replay's pages.
import type { Mask } from '@witness/shared-schema/secrets';
import { matchesPattern, type PageEvent } from '@witness/shared-schema';
import type { ConsoleMessage } from 'playwright-core';
import { clipped } from '../support/printable.ts';
import { type FailedRequest, KnownErrors } from './known-errors.ts';

/** Of each kind, and as many ignored ones; the rest are only counted. */
const EVENTS_KEPT = 50;
const LONGEST_MESSAGE = 1000;
const FAILED_LOAD = 'Failed to load resource';

/** What Chromium says of Witness's own init script, in a sandboxed frame that may run none. */
const SCRIPT_IN_SANDBOX = 'Blocked script execution in';

export const isFavicon = (url: string): boolean => /\/favicon\.ico(\?|$)/.test(url);

/** What went wrong in the pages of one spec: console errors, exceptions, failed requests and stray dialogs. */
export class PageLog {
  readonly events: PageEvent[] = [];
  readonly known: KnownErrors;
  /** Of exceptions and console errors. */
  readonly stacks = new WeakMap<PageEvent, string>();
  readonly #counts = new Map<string, number>();
  readonly #expectedStatuses = new Set<string>();
  readonly #ignore: string[];
  readonly #redact: Mask;

  constructor(ignore: string[], redact: Mask, known = new KnownErrors()) {
    this.known = known;
    this.#ignore = ignore;
    this.#redact = redact;
  }

  ignores(text: string): boolean {
    return this.#ignore.some((pattern) => matchesPattern(text, pattern));
  }

  /** A goto's `status` or a mock asks for this answer. With no status, for a failure. */
  expectStatus(url: string, status: number | undefined): void {
    this.#expectedStatuses.add(`${status} ${url}`);
  }

  /** Whether the spec expects this request to fail, by `ignore`, `known` or a check. */
  expects(request: FailedRequest): boolean {
    if (this.#expectedStatuses.has(`${request.status} ${request.url}`)) return true;
    return this.ignores(request.url) || this.known.hasRequest(request);
  }

  add({ kind, message, url }: PageEvent, ignored = false, stack = ''): void {
    const key = ignored ? 'ignored' : kind;
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    if (count > EVENTS_KEPT) return;
    const shortened = (text: string): string => clipped(this.#redact(text), LONGEST_MESSAGE);
    this.events.push({
      kind,
      message: shortened(message),
      ...(url && { url: shortened(url) }),
      ...(ignored && { ignored }),
    });
    this.stacks.set(this.events.at(-1)!, stack);
  }

  addConsole(message: ConsoleMessage): void {
    if (message.type() !== 'error' && message.type() !== 'assert') return;
    const text = message.text();
    if (text.startsWith(SCRIPT_IN_SANDBOX)) return;
    const { url, lineNumber, columnNumber } = message.location();
    if (!text.startsWith(FAILED_LOAD)) {
      const isKnown =
        this.known.hasMessage('console', text, url) || (message.args().length === 0 && this.known.isAboutRequest(text));
      this.add(
        { kind: 'console', message: text, url: url && `${url}:${lineNumber + 1}` },
        isKnown || this.ignores(text),
        `    at ${url}:${lineNumber + 1}:${columnNumber + 1}`,
      );
    } else if (!isFavicon(url)) {
      const status = Number(/status of (\d+)/.exec(text)?.[1]) || undefined;
      this.add({ kind: 'console', message: text, url }, this.ignores(text) || this.expects({ url, status }));
    }
  }

  addException({ name, message, stack = '' }: Error): void {
    const text = name ? `${name}: ${message}` : message;
    const url = /(?:https?|file):\/\/[^\s)]+:\d+/.exec(stack.replace(message, ''))?.[0];
    const isKnown = this.known.hasMessage('exception', text, url?.replace(/(:\d+){1,2}$/, ''));
    this.add({ kind: 'pageerror', message: text, url }, isKnown || this.ignores(text), stack.replace(message, ''));
  }

  /** Empties the log, for a page that stays open for long. */
  takeAll(): PageEvent[] {
    this.#counts.clear();
    return this.events.splice(0);
  }

  /** Leaves out the ignored. */
  count(kind: PageEvent['kind']): number {
    return this.#counts.get(kind) ?? 0;
  }

  /** Leaves out the ignored. */
  of(kind: PageEvent['kind']): PageEvent[] {
    return this.events.filter((event) => event.kind === kind && !event.ignored);
  }
}

/** An event with its place, where the message doesn't give it. */
export const describeEvent = ({ kind, message, url }: PageEvent): string =>
  url && kind !== 'network' ? `${message} (${url})` : message;
