// Words a console error or an exception as Playwright will report it in a replay.
import { type LoggedError, UNKNOWN_PART } from './protocol.ts';

const isNativeError = (value: unknown): value is Error =>
  value instanceof Error && /Error|DOMException/.test(Object.prototype.toString.call(value));

function wordsOf(value: unknown): string {
  if (isNativeError(value)) {
    // Where the two differ, it depends on the browser which of them it shows.
    const name = value.name === value.constructor.name ? value.name : UNKNOWN_PART;
    return value.message ? `${name}: ${value.message}` : name;
  }
  if (Array.isArray(value)) return `[${UNKNOWN_PART}`;
  if (Object(value) !== value) return String(value);
  return Object.getPrototypeOf(value) === Object.prototype ? `{${UNKNOWN_PART}` : UNKNOWN_PART;
}

/** The page's own script that stands first in a stack. */
function scriptIn({ stack, message }: Error): string | undefined {
  return /https?:\/\/[^\s)]+?(?=:\d+:\d+)/.exec(String(stack).replace(message, ''))?.[0];
}

/** Call it from within the page's call to the console. */
export const consoleError = (values: unknown[]): LoggedError => ({
  kind: 'console',
  message: values.map(wordsOf).join(' '),
  script: scriptIn(new Error()),
});

export function exception(thrown: unknown): LoggedError {
  if (isNativeError(thrown)) return { kind: 'exception', message: wordsOf(thrown), script: scriptIn(thrown) };
  return { kind: 'exception', message: Object(thrown) === thrown ? UNKNOWN_PART : String(thrown) };
}
