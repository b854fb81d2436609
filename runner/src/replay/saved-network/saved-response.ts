// Builds the response that a page gets from saved entries.
import type { Fulfilment } from '../network/cdp-interceptor.ts';
import { type Body, isObject, readJson } from '@witness/shared-schema/claims/traffic';
import { FIRST_STATUS_HEADER } from '../network/traffic.ts';
import { type Entry, eventText, linesOf, locationOf, startOf } from './har.ts';
import type { MadeUpValues } from './made-up-values.ts';
import { SHIM_NAMES } from './page-shims.ts';
import type { Timeline } from './timeline.ts';

/** These describe the saved connection, or name the saved origin. Playwright allows the page's own. */
const STALE_HEADER =
  /^(:|content-(length|encoding)$|transfer-encoding|connection|keep-alive|alt-svc|strict-transport|nel$|report-to|access-control-allow-(origin|credentials))/;
const [OK, SEE_OTHER, NOT_MODIFIED] = [200, 303, 304];

export const inJson = (value: string): string => JSON.stringify(value).slice(1, -1);

/** A cookie's expiry is judged by the browser's real clock, and its domain by the present address. */
function renewedCookie(cookie: string, savedAt: number, host: string): string {
  const lifetime = (all: string, date: string): string =>
    /;\s*max-age=/i.test(cookie) ? all : `; Max-Age=${Math.round((Date.parse(date) - savedAt) / 1000)}`;
  return cookie
    .replace(/;\s*expires=([^;]*)/i, lifetime)
    .replace(/;\s*domain=\.?([^;]*)/i, (all, domain: string) => (host.endsWith(domain) ? all : ''));
}

/** A JSON-RPC response repeats the number of its call. */
function withCallId(text: string, sent: Body | undefined): string {
  const call = typeof sent === 'string' && readJson(sent);
  const result = isObject(call) && call.jsonrpc && readJson(text);
  return isObject(call) && isObject(result) && result.id !== call.id
    ? JSON.stringify({ ...result, id: call.id })
    : text;
}

/**
 * One response for a request and its redirects: the browser would send a redirected request past every route, to the
 * live server. Only a navigation is really redirected, to its page.
 */
export function responseFrom(
  hops: Entry[],
  sent: { url: string; body?: Body; isNavigation: boolean },
  values: MadeUpValues,
): Fulfilment {
  const [first, last] = [hops[0]!, hops.at(-1)!];
  const headers: Record<string, string> = {};
  for (const hop of hops) {
    for (const header of hop.response.headers) {
      const [name, value] = [header.name.toLowerCase(), values.carriedInto(header.value)];
      const isCookie = name === 'set-cookie';
      if (STALE_HEADER.test(name) || (hop !== last && !isCookie)) continue;
      const kept = isCookie ? renewedCookie(value, startOf(hop), new URL(sent.url).hostname) : value;
      headers[name] = name in headers ? `${headers[name]}${isCookie ? '\n' : ', '}${kept}` : kept;
    }
  }
  const { text = '', encoding, mimeType } = last.response.content;
  if (mimeType) headers['content-type'] ??= mimeType;
  let status = last.response.status === NOT_MODIFIED && text ? OK : last.response.status;
  const location = locationOf(last);
  if (location && sent.isNavigation) [status, headers.location] = [SEE_OTHER, values.carriedInto(location)];
  else if (location) delete headers.location;
  if (last !== first && !sent.isNavigation) {
    headers[SHIM_NAMES.redirect] = values.carriedInto(last.request.url);
    if (first.response.status <= SEE_OTHER) headers[FIRST_STATUS_HEADER] = String(first.response.status);
  }
  const exposed = [headers['access-control-expose-headers'] ?? [], SHIM_NAMES.redirect, SHIM_NAMES.stream];
  headers['access-control-expose-headers'] = exposed.flat().join(', ');
  const body =
    encoding === 'base64'
      ? Buffer.from(text, 'base64')
      : Buffer.from(withCallId(values.carriedInto(text, /json/.test(mimeType) ? inJson : undefined), sent.body));
  return { status, headers, body };
}

export const isStream = ({ response, _witness }: Entry): boolean =>
  _witness?.lineTimes !== undefined || (response.status === OK && response.content.mimeType.includes('event-stream'));

/** Gives each piece of a stream when it is due. */
export async function* piecesOf(entry: Entry, timeline: Timeline, values: MadeUpValues): AsyncGenerator<string, void> {
  const { response, _witness, _eventSourceMessages: events } = entry;
  const times = _witness?.lineTimes ?? [];
  const pieces = events?.length
    ? events.map((event) => ({ text: eventText(event), at: event.time * 1000 }))
    : linesOf(response.content.text ?? '').map((text, index) => ({
        text,
        at: startOf(entry) + (times[index] ?? times.at(-1) ?? 0),
      }));
  let previous = startOf(entry);
  for (const { text, at } of pieces) {
    await timeline.due(at, previous);
    previous = at;
    yield values.carriedInto(text, inJson);
  }
  // An export doesn't say whether the server ended an EventSource's stream, and most never do.
  if (_witness ? _witness.isOpen : entry._resourceType === 'eventsource') await timeline.until(() => false);
}
