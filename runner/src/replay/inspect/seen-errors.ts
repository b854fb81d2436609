// Writes the errors of a replay as entries of `known`, for the specs that `probe` and `gen` write.
import { isSameKnown, type Known, type SpecResult } from '@witness/shared-schema';
import { generalize, urlPattern } from '@witness/shared-schema/evidence';

const FAILED_REQUEST = /^([A-Z]+) (\S+) (?:was answered with (\d+)|failed)/;

/** Failed requests and console errors. An exception is never among them. */
export function errorsSeenIn({ steps, receipt }: SpecResult): Known[] {
  const base = (receipt.url ?? '').replace(/\/$/, '');
  const circumstances = { now: new Date(), locale: 'en-US', host: URL.parse(base)?.host ?? '', typed: [] };
  const events = steps.flatMap((step) => step.events ?? []).filter(({ ignored }) => !ignored);
  const entries = events.flatMap(({ kind, message }): Known | [] => {
    const [, method, url, status] = (kind === 'network' && FAILED_REQUEST.exec(message)) || [];
    if (method && url) {
      const path = urlPattern(url.replace(/[?#].*/, ''), base, circumstances);
      return { kind: 'request', method, path, ...(status && { status: Number(status) }) };
    }
    // The browser's own line about a failed request is excused with that request.
    if (kind !== 'console' || message.startsWith('Failed to load resource')) return [];
    const words = message
      .replace(/\n +at .*/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    return words ? { kind, message: generalize(words, circumstances).replace(/…$/, '*') } : [];
  });
  return entries.filter((entry, at) => entries.findIndex((other) => isSameKnown(entry, other)) === at);
}
