// Logs the errors and unexpected dialogs of a replay's pages.
import { matchesPattern, type PageEvent } from '@witness/shared-schema';
import type { ConsoleMessage } from 'playwright-core';
import { clipped } from '../support/printable.ts';
import type { Redact } from '../support/redact.ts';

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
  readonly #counts = new Map<string, number>();
  readonly #ignore: string[];
  readonly #redact: Redact;

  constructor(ignore: string[], redact: Redact) {
    this.#ignore = ignore;
    this.#redact = redact;
  }

  ignores(text: string): boolean {
    return this.#ignore.some((pattern) => matchesPattern(text, pattern));
  }

  /** `subjects` are what the `ignore` patterns are matched against. */
  add({ kind, message, url }: PageEvent, subjects: string[] = []): void {
    const ignored = subjects.some((subject) => this.ignores(subject));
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
  }

  addConsole(message: ConsoleMessage): void {
    if (message.type() !== 'error') return;
    const text = message.text();
    if (text.startsWith(SCRIPT_IN_SANDBOX)) return;
    const { url, lineNumber } = message.location();
    if (!text.startsWith(FAILED_LOAD)) {
      this.add({ kind: 'console', message: text, url: url && `${url}:${lineNumber + 1}` }, [text]);
    } else if (!isFavicon(url)) this.add({ kind: 'console', message: text, url }, [text, url]);
  }

  addException({ name, message, stack = '' }: Error): void {
    const text = name ? `${name}: ${message}` : message;
    this.add(
      {
        kind: 'pageerror',
        message: text,
        url: /(?:https?|file):\/\/[^\s)]+:\d+/.exec(stack.replace(message, ''))?.[0],
      },
      [text],
    );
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
