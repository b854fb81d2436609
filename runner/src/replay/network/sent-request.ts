// Reads what a request of the browser's sent and got, and what a download holds, as plain data.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Body, Field } from '@witness/shared-schema/claims/traffic';
import type { Download, Request } from 'playwright-core';
import { withinTime } from '../../support/time-limit.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { hiddenBodyOf } from './hidden-bodies.ts';

/** Undefined when the request has a body that the browser doesn't hand over, as Firefox never does. */
export async function bodyOf(request: Request): Promise<Body | undefined> {
  const bytes = request.postDataBuffer() ?? (await hiddenBodyOf(request));
  if (!bytes?.length) {
    const headers = request.existingResponse() ? await request.allHeaders().catch(ignoreIfPageGone) : undefined;
    return Number(headers?.['content-length'] ?? 0) > 0 ? undefined : '';
  }
  const type = request.headers()['content-type'] ?? '';
  if (!type.startsWith('multipart/form-data')) return bytes.toString();
  // A body that is not what its type says is read as plain text, in which no field is found.
  return new Response(new Uint8Array(bytes), { headers: { 'content-type': type } }).formData().then(
    (form) => [...form].map(([name, value]): Field => [name, typeof value === 'string' ? value : value.name]),
    () => bytes.toString(),
  );
}

/** The browser hands an answer over only once the page has read it, which a page may never do. */
const ANSWER_LIMIT_MS = 2000;

/** Undefined also when the browser no longer has it, as after the page was left. */
export async function answerTo(request: Request): Promise<string | undefined> {
  const reading = request.existingResponse()?.text();
  return (
    reading &&
    withinTime(
      ANSWER_LIMIT_MS,
      reading.catch(() => undefined),
    )
  );
}

/** A 307 or a 308 has the browser send the same request again, so the answer to that one counts. */
export function lastHopOf(request: Request): Request {
  const status = request.existingResponse()?.status();
  const next = status === 307 || status === 308 ? request.redirectedTo() : null;
  return next ? lastHopOf(next) : request;
}

/** Read as a stream, which also works with a browser on another machine. */
export async function contentOf(download: Download): Promise<string> {
  return legacyHookDecode(Buffer.concat(await (await download.createReadStream()).toArray()));
}
