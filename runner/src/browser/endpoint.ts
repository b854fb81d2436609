// Parses `--connect` URLs, and keeps the tokens in them out of messages.
import { escapeRegExp } from '@witness/shared-schema/secrets';

/** A shorter part of a URL is no token, and would be found in every other word. */
const SHORTEST_TOKEN = 4;

export interface Endpoint {
  /** May hold a token anywhere after the host, so it is never printed. */
  url: string;
  /** The scheme, host and port. */
  label: string;
  /** Takes every part of the URL that could be a token out of a text. */
  scrub(text: string): string;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function scrubber({ username, password, pathname, search, searchParams, hash }: URL): Endpoint['scrub'] {
  const query = [...search.slice(1).split(/[&=]/), ...searchParams.values()];
  // Services take their options, the key among them, as JSON in one parameter.
  const quoted = query.flatMap((value) => value.match(/(?<=:\s*")[^"]+/g) ?? []);
  const parts = [username, password, ...pathname.split('/'), ...query, ...quoted, hash.slice(1)]
    .flatMap((part) => [part, decoded(part)])
    .filter((part) => part.length >= SHORTEST_TOKEN)
    .sort((one, other) => other.length - one.length);
  const secret = new RegExp(['wss?://\\S+', ...parts.map(escapeRegExp)].join('|'), 'g');
  return (text) => text.replace(secret, '***');
}

/** Throws for what is no WebSocket URL, without repeating it. */
export function parseEndpoints(urls: string[]): Endpoint[] {
  const parsed = urls.map((url, at) => {
    if (/^wss?:\/\//i.test(url) && URL.canParse(url)) return new URL(url);
    const which = urls.length > 1 ? `--connect number ${at + 1}` : '--connect';
    throw new Error(`${which} is not a ws:// or wss:// URL. Give the one that \`playwright run-server\` prints.`);
  });
  return parsed.map((url, at) => {
    const hasTwin = parsed.some((other) => other !== url && other.origin === url.origin);
    return { url: urls[at]!, label: hasTwin ? `${url.origin} #${at + 1}` : url.origin, scrub: scrubber(url) };
  });
}
