// Turns a request that the page's script made into plain data. It only reads copies, so the page notices nothing.
import type { Body, Field, RequestEvidence } from '@witness/shared-schema/claims/traffic';
import type { RequestOutcome } from '../page/activity/track.ts';

/** A larger body is a file, and holds no typed values. In characters or bytes. */
const LARGEST_BODY = 500_000;

/** Taken before requests are tracked, so that reading a copy doesn't count as the page's work. */
const { text: readText } = Response.prototype;

const isForm = (body: unknown): body is FormData | URLSearchParams =>
  body instanceof FormData || body instanceof URLSearchParams;

async function bodyOf(body: unknown): Promise<Body | undefined> {
  if (isForm(body))
    return [...body].map(([name, value]): Field => [name, typeof value === 'string' ? value : value.name]);
  if (body instanceof Request)
    return bodyOf(
      await (body.headers.get('content-type')?.startsWith('multipart/form-data') ? body.formData() : body.text()),
    );
  if (body instanceof Blob) return body.size <= LARGEST_BODY && !(body instanceof File) ? body.text() : undefined;
  const text = body instanceof ArrayBuffer || body instanceof Uint8Array ? new TextDecoder().decode(body) : body;
  return typeof text === 'string' && text.length <= LARGEST_BODY ? text : undefined;
}

/** GraphQL and JSON-RPC report errors in an answer of status 200. */
async function answerWithErrors(response: RequestOutcome['response']): Promise<string | undefined> {
  let text = '';
  if (response instanceof XMLHttpRequest) {
    if (response.responseType === 'json') text = JSON.stringify(response.response);
    else if (typeof response.response === 'string') text = response.response;
  } else if (/[/+]json/.test(response?.headers.get('content-type') ?? ''))
    text = await readText.call(response!.clone());
  return text.length <= LARGEST_BODY && /"errors?"/.test(text) ? text : undefined;
}

/** Undefined for a request that says nothing: one that was called off, or that only read and went well. */
export async function evidenceOf(outcome: RequestOutcome): Promise<RequestEvidence | undefined> {
  const { method, url, status, aborted, origin, recurring, waited, isBeacon, response } = outcome;
  if (aborted || !url.startsWith('http') || (method === 'GET' && status > 0 && status < 400)) return undefined;
  const isRedirected =
    response instanceof XMLHttpRequest
      ? response.responseURL !== url.replace(/#.*/s, '')
      : response?.redirected || response?.type === 'opaqueredirect';
  // A body may be malformed, and the page may call off an answer halfway. Then there is less to claim.
  const [body, answer] = await Promise.all([
    bodyOf(outcome.body).catch(() => undefined),
    answerWithErrors(response).catch(() => undefined),
  ]);
  return { method, url, status, gesture: origin, body, answer, isRedirected, isRecurring: recurring, isBeacon, waited };
}
