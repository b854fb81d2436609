// The response that a `mock` step gives, for a replay and for an exported test.
import type { Step } from '@witness/shared-schema';

interface MockedResponse {
  status: number;
  contentType: string;
  headers?: Record<string, string>;
  body: string;
}

/** Undefined for a mock that only delays the real response, or that fails the request. */
export function mockedResponse({ status, body, headers, delay, fail }: Step<'mock'>): MockedResponse | undefined {
  if (fail || (delay !== undefined && [status, body, headers].every((given) => given === undefined))) return undefined;
  const isText = body === undefined || typeof body === 'string';
  const given = Object.entries(headers ?? {}).find(([name]) => name.toLowerCase() === 'content-type')?.[1];
  return {
    status: status ?? 200,
    contentType: given ?? (isText ? 'text/plain; charset=utf-8' : 'application/json'),
    ...(headers && { headers }),
    body: isText ? (body ?? '') : JSON.stringify(body),
  };
}
