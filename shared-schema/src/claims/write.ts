// Chooses the checks of a journey's requests, and sorts its failed requests into refusals, known errors and failed writes.
import type { StepInput } from '../actions/table.ts';
import { type Circumstances, urlPattern } from '../evidence/volatile.ts';
import type { Known } from '../known.ts';
import { matchesPattern } from '../pattern.ts';
import type { Mask } from '../secrets/mask.ts';
import { type Entered, enteredIn, findEntered, type JourneyStep } from './entered-fields.ts';
import { type Body, callsOf, errorInAnswer } from './request-body.ts';
import { isOfDevServer, isOwnSite, isWrite, purposesIn, READING_METHODS } from './request-purpose.ts';

/** A request that has ended. It may hold secrets, so it is kept in memory only. */
export interface RequestEvidence {
  method: string;
  url: string;
  /** 0 when no answer came, or its status was kept from the page. */
  status: number;
  /** The id of the gesture that led to it, however much later it was sent. */
  gesture?: number;
  body?: Body;
  /** The answer's text, where it may report errors. */
  answer?: string;
  /** `status` is that of the end of a redirect. */
  isRedirected?: boolean;
  /** It is for the tab's page itself. */
  isDocument?: boolean;
  /** It is made again and again by a timer, as a poll is. */
  isRecurring?: boolean;
  /** Sent as analytics are: with `keepalive`, or so that the answer can't be read. */
  isBeacon?: boolean;
  /** The longest timer between the gesture and the request, in ms. */
  waited?: number;
}

export interface ClaimSetting {
  base: string;
  circumstances: Circumstances;
  /** Puts a wildcard for each secret. */
  mask: Mask;
}

type RequestCheck = StepInput<'expect_request'>;
export type KnownRequest = Extract<Known, { kind: 'request' }>;

export interface RequestClaims {
  checks: { gesture: number; step: RequestCheck }[];
  known: KnownRequest[];
  /** Writes that the server failed. They are never made known without the person. */
  failedWrites: { gesture?: number; request: KnownRequest }[];
}

/** A check usually waits this long, and after a longer timer than `LONG_WAIT_MS` it gets that timer's time on top. */
const USUAL_TIMEOUT_MS = 5000;
const LONG_WAIT_MS = 2000;
const MOST_CHECKS_A_GESTURE = 4;
/** A part of a path such as `p_8f3a1c2e` or `cus_N4x9Qe`. The journey may have made that record, with another id each time. */
const RECORD_ID = /(?<=[^/]\/)[a-z]{1,8}[_-](?=[a-z]*\d)[a-z\d]{6,}(?=\/|$)/gi;

/** One call that a gesture could be held to. Those with one `endpoint` differ at most in their values. */
interface Candidate {
  request: RequestEvidence;
  endpoint: string;
  step: RequestCheck;
  found: Entered[];
}

const isTyping = ({ action }: StepInput): boolean => action === 'type' || action === 'fill';
/** How often these write depends on their pace, which a replay doesn't keep. */
const isPaced = (step: StepInput): boolean =>
  isTyping(step) || /^(drag|wheel|scroll|hover)$/.test(step.action) || ('count' in step && Number(step.count) > 1);
const isAccepted = ({ status }: RequestEvidence): boolean => status > 0 && status < 400;

/** From 200 to 201, or from 302 to 303, is no fault. A refusal's status is exact, and a failure's is never asked for. */
function statusOf({ status, isRedirected }: RequestEvidence): RequestCheck['status'] {
  if (status >= 400) return status < 500 ? status : undefined;
  return isRedirected || status === 307 || status === 308 ? undefined : status < 300 ? '2xx' : '3xx';
}

function reasonOf({ method, status, errors, fields = {}, once }: RequestCheck, hasInput: boolean): string {
  if (typeof status === 'number' || errors) return 'the server refuses it';
  const hasSecret = Object.values(fields).some((value) => typeof value === 'object' && 'env' in value);
  const what =
    method === 'DELETE' ? 'the deletion' : hasSecret ? 'the form' : hasInput ? 'what was entered' : 'the change';
  return `${what} is sent${once ? ' once' : ''}`;
}

/** The checks of one gesture, from its calls in the order in which they ended. */
function checksOf({ id, step: gesture }: JourneyStep, own: Candidate[], autosaved: Set<string>): RequestCheck[] {
  const checks = new Map<string, RequestCheck>();
  for (const { request, endpoint, step, found } of own) {
    // An autosave halfway through the typing holds half the text.
    if (isTyping(gesture) && !found.some((value) => value.gesture === id)) continue;
    const isAlone = own.filter((other) => other.endpoint.startsWith(endpoint)).length === 1;
    const once = (isAlone && isAccepted(request) && !isPaced(gesture) && !autosaved.has(endpoint)) || undefined;
    const { waited = 0 } = request;
    const check = { ...step, once, timeout: waited > LONG_WAIT_MS ? waited + USUAL_TIMEOUT_MS : undefined };
    checks.set(endpoint + JSON.stringify(step.fields), { ...check, reason: reasonOf(check, found.length > 0) });
  }
  return [...checks.values()].slice(-MOST_CHECKS_A_GESTURE);
}

/** What a journey's requests, in the order in which they ended, say should be checked and known. */
export function claimRequests(
  journey: JourneyStep[],
  requests: RequestEvidence[],
  { base, circumstances, mask }: ClaimSetting,
): RequestClaims {
  const claims: RequestClaims = { checks: [], known: [], failedWrites: [] };
  const candidates: Candidate[] = [];
  const autosaved = new Set<string>();
  /** A value that a write has delivered is in later ones only by chance, as a user's name is. */
  let undelivered = journey.flatMap(enteredIn);

  for (const [at, request] of requests.entries()) {
    const { method, url, status, isRecurring } = request;
    const bare = url.replace(/[?#].*/s, '');
    if (bare.endsWith('/favicon.ico') || (isOfDevServer(bare) && isAccepted(request))) continue;
    const fullPath = mask(urlPattern(bare, base, circumstances)).replace(RECORD_ID, (id) =>
      matchesPattern(id, '{id}', { exact: true }) ? '{id}' : '*',
    );
    const withoutOrigin = fullPath.replace(/^\w+:\/\/[^/]*/, '');
    const gesture = isRecurring ? undefined : journey.find(({ id }) => id === request.gesture);
    const offered = undelivered.filter((value) => value.gesture <= (request.gesture ?? 0));
    // As after a 401, when the app refreshes its token and tries again.
    const isRetried =
      !isAccepted(request) &&
      requests
        .slice(at + 1)
        .some(
          (later) =>
            later.gesture === request.gesture && later.method === method && later.url === url && isAccepted(later),
        );
    const mayClaim =
      gesture !== undefined && (gesture.step.action !== 'goto' || request.isDocument) && status > 0 && !isRetried;
    // A script's 401 is how an app learns that nobody is signed in, and no refusal of what was asked.
    const isForbidden = (status === 403 || (status === 401 && request.isDocument)) && isOwnSite(url, base);
    let [writes, isClaimed] = [false, false];

    for (const [index, call] of callsOf(url, request.body).entries()) {
      const { expected, found } = findEntered(READING_METHODS.has(method) ? [] : call.fields, offered);
      const isWriting = isWrite(request, call, found.length > 0, base);
      const endpoint = [method, withoutOrigin, call.operation, ...purposesIn(call.fields), ''].join(' ');
      writes ||= isWriting;
      if (isRecurring || (gesture && isTyping(gesture.step))) autosaved.add(endpoint);
      if (!mayClaim || !(isWriting || isForbidden)) continue;
      const errors = (call.operation !== undefined && errorInAnswer(request.answer, index) !== undefined) || undefined;
      const fields = Object.keys(expected).length > 0 ? expected : undefined;
      const { operation } = call;
      const step = { method, path: withoutOrigin, operation, status: statusOf(request), errors, fields };
      candidates.push({ request, endpoint, found, step: { action: 'expect_request', ...step } });
      isClaimed ||= !isTyping(gesture.step);
      if (isAccepted(request) && !errors && !isTyping(gesture.step))
        undelivered = undelivered.filter((value) => !found.includes(value));
    }

    if (isAccepted(request) || (isClaimed && status < 500)) continue;
    const path = isOwnSite(url, base) ? withoutOrigin : fullPath;
    const failed: KnownRequest = { kind: 'request', method, path, ...(status > 0 && { status }) };
    if (writes && (status === 0 || status >= 500)) claims.failedWrites.push({ gesture: gesture?.id, request: failed });
    else claims.known.push(failed);
  }

  claims.checks = journey.flatMap((gesture) => {
    if (gesture.step.action === 'answer_dialog') return [];
    const own = candidates.filter(({ request }) => request.gesture === gesture.id);
    return checksOf(gesture, own, autosaved).map((step) => ({ gesture: gesture.id, step }));
  });
  return claims;
}
