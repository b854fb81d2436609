// Decides whether a request or a socket message changes an app's data. In doubt it does: that costs only a flag.
import { asWords, saysItDestroys, saysItSignsOut } from '../../support/destructive-words.ts';

export interface SentRequest {
  method: string;
  url: string;
  body: string;
  /** Whether it holds the value of a secret that the spec types. */
  hasSecret?: boolean;
  /** The address of the page that sent it, and the selector of the gesture that led to it. */
  circumstances?: string;
}

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const READING_PATH = /\/_?(m?search|quer(y|ies)|autocomplete|suggest(ions)?)\/?$/i;
const TELEMETRY_PATH = /\/(analytics|telemetry|envelope|rum|vitals|[gj]\/collect|__nextjs[\w-]*)(\/|$)/i;
const SIGN_IN = /\b(sign ?in|log ?(in|on)|authenticate)\b/;
const SESSION_PATH = /\/(o?auth2?\/(\w+\/)?(token|refresh|session)|(token|session)\/refresh|refresh[_-]?token)\/?$/i;
const SECOND_FACTOR = /\/(2fa|mfa|t?otp|two[_-]?factor)(\/(verify|challenge))?\/?$/i;
/** What else a password is sent for. */
const ACCOUNT_CHANGE =
  /\b(sign ?up|regist\w+|join|create|invit\w+|change|reset|update|settings|profile|security)\b|\/(users|accounts|members|customers)\/?( |$)/;
const PASSWORD_FIELD = /(pass(word|wd)?|pwd)[\w%\]]*"?\s*[:=\r]/gi;
const SOCKET_UPKEEP = /^\d*(probe)?$|\b(ping|pong|heartbeat|(un)?subscribe|connection_init|phx_join)\b/i;

/** GraphQL reads by POST too. An operation that is sent by its hash alone can't be told from a mutation. */
function isGraphqlQuery(body: string): boolean {
  const operations = [...body.matchAll(/"query"\s*:\s*"((?:[^"\\]|\\.)*)"/g)].map(([, text]) => text!);
  return operations.length > 0 && operations.every((text) => text.includes('{') && !/(\b|\\n)mutation\b/.test(text));
}

function isSignIn({ method, body, hasSecret, circumstances = '' }: SentRequest, path: string): boolean {
  if (method === 'DELETE') return path.endsWith('/session') || saysItSignsOut(path);
  if (method !== 'POST') return false;
  const lastPart = asWords(path.split('/').findLast(Boolean) ?? '');
  if (SIGN_IN.test(lastPart) || saysItSignsOut(lastPart) || SESSION_PATH.test(path)) return true;
  const passwords = body.match(PASSWORD_FIELD)?.length ?? 0;
  const words = asWords(`${path} ${circumstances}`);
  if (passwords > 1 || ACCOUNT_CHANGE.test(words) || saysItDestroys(words)) return false;
  if (SECOND_FACTOR.test(path)) return true;
  // A secret may as well be a card's number.
  return passwords === 1 || (hasSecret === true && SIGN_IN.test(`${words} ${asWords(body)}`));
}

export function isWrite(request: SentRequest): boolean {
  const { pathname, searchParams } = new URL(request.url);
  if (READING_METHODS.has(request.method))
    return saysItDestroys([pathname, ...['action', 'do'].map((name) => searchParams.get(name))].join(' '));
  if (request.method === 'POST' && (READING_PATH.test(pathname) || TELEMETRY_PATH.test(pathname))) return false;
  return !isGraphqlQuery(request.body) && !isSignIn(request, pathname);
}

export const isSocketWrite = (message: string): boolean => !SOCKET_UPKEEP.test(message) && !isGraphqlQuery(message);
