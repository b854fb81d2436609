// Explains a failed model request, and says whether to retry it.
import { clipped } from '../../support/printable.ts';
import type { Endpoint } from './endpoint.ts';

/** A model could not be asked, or gave no answer. Its message never holds the key. */
export class ModelError extends Error {
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** The parts of the client library's errors that matter here. */
interface Thrown {
  status?: number;
  code?: string | null;
  headers?: Headers;
  message?: string;
  cause?: unknown;
}

export interface Refusal {
  error: ModelError;
  /** Whether the same request may succeed later. */
  isPassing: boolean;
  /** How long the server asked us to wait before a retry. */
  waitMs?: number;
}

/** `Retry-After` holds seconds or a date. */
export function retryAfterMs(header: string | null | undefined, now = Date.now()): number | undefined {
  if (!header?.trim()) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const rootOf = (thrown: Thrown): Thrown => (thrown.cause ? rootOf(thrown.cause as Thrown) : thrown);

export function refusalOf(thrown: Thrown, { baseUrl, model, apiKey, keySource }: Endpoint): Refusal {
  const { status, code, headers } = thrown;
  const { host } = new URL(baseUrl);
  const said = clipped((rootOf(thrown).message ?? '').replaceAll(apiKey, '[key]').replace(/\s+/g, ' '));
  const refusal = (message: string, isPassing = false): Refusal => ({
    error: new ModelError(message, status),
    isPassing,
    waitMs: retryAfterMs(headers?.get('retry-after')),
  });
  if (thrown instanceof SyntaxError) return refusal(`${host} did not answer with JSON. Check the base URL.`);
  if (status === undefined) return refusal(`${host} can't be reached (${said}). Check the base URL.`, true);
  // Such an answer quotes part of the key, so it isn't repeated.
  if (status === 401) return refusal(`${host} refused the API key in ${keySource} (401). Check the key.`);
  if (status === 402 || code === 'insufficient_quota') return refusal(`The account at ${host} is out of credit.`);
  if (status === 404) return refusal(`${host} answered ${said}. Check the base URL, and the model "${model}".`);
  if (status === 429) return refusal(`${host} is limiting the rate of requests (429).`, true);
  return refusal(`${host} answered ${said}`, status === 408 || status >= 500);
}
