// Tells what a request is for. Many POSTs change nothing of the user's: searches, analytics, heartbeats.
import type { Call, Field } from './request-body.ts';

export const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** How the last part of a path, or an operation's name, says that it only reads. */
const READS =
  /^(get|find|fetch|lookup|validate|count|filter)\b|\b([a-z]?search|query|queries|suggest(ions?)?|autocomplete|preview|validate|lint)$|^(search|list|load|read) | (list|get|search read)$/;
/** A persisted GraphQL operation comes without its text, so only its name can tell. */
const WRITES = /\b(create|add|update|edit|save|set|delete|remove|send|submit|toggle|mutation)\b/;
/** Reports about the visit, and the upkeep of a session. */
const REPORTS =
  /\b(analytics|telemetry|tracking|collect|beacon|rum|vitals|sentry|heartbeat|ping|keep ?alive|presence|typing|csrf|socket io|sockjs|negotiate)\b|\b(refresh token|token refresh|(auth|session) refresh)\b|^(api )?refresh$/;
/** Also the names of an app's own records, such as a calendar's events, so they count only if nothing typed is sent. */
const MAY_REPORT =
  /\b(events?|logs?|metrics?|stats|tracks?|traces|activity|errors?|views?|visits?|impressions?|token)$/;
const ANALYTICS_HOSTS =
  /analytics|segment|mixpanel|amplitude|posthog|sentry|hotjar|datadog|fullstory|logrocket|clarity|intercom|hubspot|klaviyo|doubleclick/;
/** Hot reloading, and what an error overlay asks for. */
const OF_DEV_SERVER =
  /\/(__vite|@vite\/|__nextjs|_next\/(webpack-)?hmr|__webpack_hmr|sockjs-node|ng-cli-ws)|\.hot-update\./;
const NAMES_PURPOSE = /^(_method|_?action|_?task|intent|do|op|call|cmd|route|controller)$/;
const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

const hostOf = (url: string): string => /^\w+:\/\/(?:[^/@]*@)?(\[[^\]]*\]|[^/:?#]*)/.exec(url)?.[1] ?? '';
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

/** The domain that was registered, near enough: `api.shop.co.uk` gives `shop.co.uk`. */
function siteOf(url: string): string {
  const host = hostOf(url);
  if (LOOPBACK.test(host)) return 'localhost';
  return /[^.]+\.(?:(?:com?|org|net|ac|gov)\.[a-z]{2}|[a-z]+)$/.exec(host)?.[0] ?? host;
}

/** An app's API often has a port or a subdomain of its own. */
export const isOwnSite = (url: string, base: string): boolean => siteOf(url) === siteOf(base);

export const isAnalytics = (url: string, base: string): boolean =>
  !isOwnSite(url, base) && ANALYTICS_HOSTS.test(hostOf(url));

export const isOfDevServer = (url: string): boolean => OF_DEV_SERVER.test(url);

/** The fields by which one address serves many purposes, as in Rails, Remix and WordPress. */
export const purposesIn = (fields: Field[]): Field[] =>
  fields.filter(([name, value]) => NAMES_PURPOSE.test(name) && /^[a-z/][a-z_./-]{0,39}$/i.test(value));

interface Sent {
  method: string;
  url: string;
  status: number;
  isBeacon?: boolean;
}

/** Whether the call changes the user's data, as far as can be told from outside. `carriesInput`: a typed value is in it. */
export function isWrite(
  { method, url, status, isBeacon }: Sent,
  call: Call,
  carriesInput: boolean,
  base: string,
): boolean {
  if (READING_METHODS.has(method) || call.isMutation === false) return false;
  const purposes = purposesIn(call.fields).map(([, value]) => value);
  const path = [url.replace(/^\w+:\/\/[^/]*|[?#].*/gs, ''), ...purposes].join('/');
  const name = wordsOf(call.operation ?? path.replace(/(\.(json|php)|\/)$/, '').replace(/.*\//, ''));
  if (REPORTS.test(call.operation ? name : wordsOf(path)) && !(carriesInput && method !== 'POST')) return false;
  const isOwn = isOwnSite(url, base);
  if (!isOwn && (isBeacon || ANALYTICS_HOSTS.test(hostOf(url)))) return false;
  if (method !== 'POST' || call.isMutation) return true;
  if (READS.test(name) && status !== 201) return false;
  if (carriesInput) return true;
  return call.operation ? WRITES.test(name) : isOwn && !isBeacon && !MAY_REPORT.test(name);
}
