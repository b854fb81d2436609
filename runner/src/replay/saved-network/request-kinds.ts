// Sorts requests into the front end, which is always live, analytics, and the data that a saved network holds.
import { isAnalytics, isOfDevServer, isOwnSite, READING_METHODS } from '@witness/shared-schema/claims/traffic';

/** `type` is the browser's resource type. */
export interface Asked {
  method: string;
  url: string;
  type: string;
}

const DATA_TYPES = new Set(['fetch', 'xhr', 'eventsource', 'ping', 'websocket']);
/** A script may fetch these too: to preload them, to inline an icon, or to translate the page. */
const FRONT_END_FILE =
  /^(?!.*\/api\/).*(\.([cm]?js|css|wasm|map|html?|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|webmanifest)|\/(assets|static|locales?|i18n)\/.+\.\w+)$/i;
/** Next.js's pages, in the form in which its router fetches them. */
const ROUTER_FETCH = /[?&]_rsc=/;
const TELEMETRY_PATH = /\/(analytics|telemetry|envelope|rum|vitals|beacon|heartbeat|ping|[gj]\/collect)\/?$/i;

export const isDevServerProtocol = (protocol = ''): boolean => protocol.startsWith('vite-');

/** A GET for a page counts as the front end, though it may turn out to be a download or a sign-in's redirect. */
export function kindOfRequest({ method, url, type }: Asked, base = url): 'front end' | 'analytics' | 'data' {
  if (!/^(http|ws)s?:/.test(url) || isOfDevServer(url) || ROUTER_FETCH.test(url)) return 'front end';
  if (READING_METHODS.has(method) && (!DATA_TYPES.has(type) || FRONT_END_FILE.test(new URL(url).pathname)))
    return 'front end';
  return type !== 'document' && (isAnalytics(url, base) || (type === 'ping' && !isOwnSite(url, base)))
    ? 'analytics'
    : 'data';
}

/** An app's report to its own server. It is saved, but is expected to differ in each run. */
export const isTelemetry = ({ method, url }: Omit<Asked, 'type'>): boolean =>
  method === 'POST' && TELEMETRY_PATH.test(new URL(url).pathname);
