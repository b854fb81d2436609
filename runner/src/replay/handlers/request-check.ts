// Replays `expect_request`.
import { matchesPattern, type Step } from '@witness/shared-schema';
import {
  type Call,
  callsOf,
  errorInAnswer,
  type ExpectedValue,
  fitsValue,
  READING_METHODS,
} from '@witness/shared-schema/claims/traffic';
import type { Request } from 'playwright-core';
import { afterBase, pathMatches, spellingsOf } from '../../spec/address.ts';
import { StepFailure } from '../failure.ts';
import { answerTo, bodyOf, lastHopOf } from '../network/sent-request.ts';
import type { Exchange } from '../network/traffic.ts';
import { retry } from '../retry.ts';
import type { StepRun } from '../step-run.ts';
import { quoted } from '../../support/printable.ts';
import { shown } from './text-checks.ts';

const EXCHANGES_NAMED = 5;
const FIELDS_NAMED = 12;

type Check = Step<'expect_request'>;

/** One call to the step's address. Without `call`, the browser kept the body to itself. */
interface Sent extends Exchange {
  request: Request;
  call?: Call;
  /** The call's place in its batch. */
  index: number;
}

function describeExchanges(run: StepRun, exchanges: (Exchange & { call?: Call })[]): string {
  const lines = exchanges.map(({ method, url, call, status, failure }) =>
    [method, shown(run, url), call?.operation, `(${status ?? failure ?? 'no answer'})`].filter(Boolean).join(' '),
  );
  return [...new Set(lines)].slice(0, EXCHANGES_NAMED).join(', ');
}

async function sentToAddress({ path, url = '', operation, fields }: Check, run: StepRun): Promise<Sent[]> {
  const { traffic, setup } = run.session;
  const sent: Sent[] = [];
  for (const [first, exchange] of traffic.exchanges) {
    const isThere = path
      ? pathMatches(exchange.url, path, setup.base)
      : spellingsOf(exchange.url).some((spelling) => matchesPattern(spelling, url));
    const request = path ? lastHopOf(first) : first;
    if (!isThere || (path && sent.some((earlier) => earlier.request === request))) continue;
    const isReadable = !setup.isStockFirefox || READING_METHODS.has(exchange.method) || first.postDataBuffer() !== null;
    const body = !operation && !fields ? '' : isReadable ? await run.guard(bodyOf(first)) : undefined;
    const calls = body === undefined ? [undefined] : callsOf(exchange.url, body);
    const { status, failure } = traffic.exchanges.get(request) ?? exchange;
    sent.push(...calls.map((call, index) => ({ ...exchange, status, failure, request, call, index })));
  }
  return sent;
}

function describeValue(value: ExpectedValue): string {
  if (typeof value !== 'object') return quoted(String(value));
  return 'env' in value ? `the secret ${value.env}` : `a text that contains ${quoted(value.contains)}`;
}

/** How a call's fields differ from the step's, a phrase each. */
function faultsInFields({ fields = {} }: Check, { call }: Sent, run: StepRun): string[] {
  if (!call) return [];
  return Object.entries(fields).flatMap(([name, expected]) => {
    const holders = call.fields.filter(([, value]) => fitsValue(value, expected, (env) => run.textOf({ env })));
    if (holders.some(([holder]) => holder === name)) return [];
    const found = call.fields.find(([holder]) => holder === name)?.[1];
    const moved = holders[0] ? ` (that is sent as "${shown(run, holders[0][0])}")` : '';
    if (found === undefined) {
      const names = [...new Set(call.fields.map(([holder]) => holder))].slice(0, FIELDS_NAMED).join(', ');
      return `it has no field "${name}" with ${describeValue(expected)}${moved || ` (it has ${names || 'no fields'})`}`;
    }
    // A wrong secret is most likely another secret, or a part of this one.
    const isSecret = typeof expected === 'object' && 'env' in expected && found !== '';
    return `its field "${name}" is ${isSecret ? 'another value' : `"${shown(run, found)}"`}, not ${describeValue(expected)}${moved}`;
  });
}

function hasStatus({ status: expected }: Check, { status }: Sent): boolean {
  if (status === undefined) return false;
  if (typeof expected === 'string') return Math.floor(status / 100) === Number(expected[0]);
  return expected === undefined ? status < 400 : status === expected;
}

function notSent(step: Check, toAddress: Sent[], run: StepRun): StepFailure {
  const { method = 'a request to', path = step.url, operation, status = 'a status below 400' } = step;
  const all = [...run.session.traffic.exchanges.values()];
  const alike = all.filter((one) => one.method === step.method?.toUpperCase());
  const expected = `${method} ${path}${operation ? ` (${operation})` : ''} answered with ${status}`;
  const found = describeExchanges(run, [toAddress, alike].find(({ length }) => length > 0) ?? all) || 'no request';
  return new StepFailure({
    detail: `Expected ${expected}; since the last gesture there was ${found}.`,
    expected,
    found,
  });
}

async function checkAnswer({ errors = false }: Check, sent: Sent, label: string, run: StepRun): Promise<void> {
  const answer = await run.guard(answerTo(sent.request));
  if (answer === undefined)
    return run.session.warn(`The answer to ${label} could not be read, so it was not checked for errors.`, run.place);
  const error = errorInAnswer(answer, sent.index);
  if ((error !== undefined) === errors) return;
  const outcome =
    error === undefined ? 'without the errors that the step expects' : `but with the error "${shown(run, error)}"`;
  throw new StepFailure({ detail: `${label} was answered with ${sent.status}, ${outcome}.` });
}

async function attempt(step: Check, run: StepRun): Promise<string> {
  const { method, operation, once } = step;
  const toAddress = await sentToAddress(step, run);
  const meant = toAddress
    .filter((one) => (method ? one.method === method.toUpperCase() : one.method !== 'OPTIONS'))
    .filter(({ call }) => !operation || !call || call.operation === operation);
  const fitting = meant.filter((one) => faultsInFields(step, one, run).length === 0);
  const answered = fitting.filter((one) => hasStatus(step, one));
  const last = answered.at(-1) ?? fitting.at(-1) ?? meant.at(-1);
  if (!last || (fitting.length > 0 && answered.length === 0)) throw notSent(step, toAddress, run);
  const address = shown(run, afterBase(last.url.replace(/\?.*/s, ''), run.session.setup.base));
  const label = [last.method, address, operation && `(${operation})`].filter(Boolean).join(' ');
  if (fitting.length === 0)
    throw new StepFailure({ detail: `${label} was sent, but ${faultsInFields(step, last, run).join('; ')}.` });

  if (!last.call) {
    const unchecked = operation ? 'operation, fields and count were' : 'fields were';
    run.session.warn(`This browser doesn't show the body of ${label}, so its ${unchecked} not checked.`, run.place);
    if (operation) return describeExchanges(run, answered);
  }
  // A try that was turned away, as for an expired token, did nothing. Server actions share their page's address.
  const actionOf = ({ request }: Sent): string | undefined => request.headers()['next-action'];
  const isDelivered = (one: Sent): boolean =>
    hasStatus(step, one) || (one.status === undefined ? !one.failure : one.status < 400);
  const { length: times } = fitting.filter((one) => isDelivered(one) && actionOf(one) === actionOf(last));
  if (once && times > 1) {
    const found = times === 2 ? 'twice' : `${times} times`;
    const causes = ['A handler may be attached twice, or both a click and a submit may send it.'];
    throw new StepFailure({
      detail: `${label} was sent ${found}; expected once.`,
      expected: 'once',
      found,
      causes,
      final: true,
    });
  }
  if (operation || step.errors !== undefined) await checkAnswer(step, last, label, run);
  return describeExchanges(run, answered);
}

/** That no second request comes is an absence, so the page must have settled first. */
export const expectRequest = (step: Check, run: StepRun): Promise<string> =>
  retry(run, () => attempt(step, run), { isAbsence: step.once });
