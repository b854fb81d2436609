// A chat client for OpenAI-compatible endpoints, with retries.
import { setTimeout as delay } from 'node:timers/promises';
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming as Body } from 'openai/resources';
import { type Endpoint, type EndpointOptions, resolveEndpoint } from './endpoint.ts';
import { ModelError, refusalOf } from './refusal.ts';

export const MODEL_TIMEOUT_MS = 180_000;
const RETRIES = 3;
const FIRST_BACKOFF_MS = 500;
/** The longest `Retry-After` that is waited out. A longer one is reported as an error. */
const LONGEST_WAIT_MS = 60_000;

export interface ModelOptions extends EndpointOptions {
  /** How long one answer may take, in ms. */
  timeout?: number;
  /** How often a rate limit, a server error or a lost connection is tried again. Default: 3. */
  retries?: number;
}

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** A message of the chat protocol. */
export type ModelMessage =
  | { role: 'system' | 'user'; content: string }
  | { role: 'assistant'; content: string | null; tool_calls?: ToolCall[] }
  | { role: 'tool'; content: string; tool_call_id: string };

export interface ModelRequest {
  messages: ModelMessage[];
  /** More fields of the request's body, such as `tools` or `temperature`. */
  params?: Record<string, unknown>;
  signal?: AbortSignal;
  onRetry?(reason: string, waitMs: number): void;
}

export interface TokenUsage {
  input: number;
  output: number;
}

export interface ModelReply {
  text: string;
  toolCalls: ToolCall[];
  /** The model ran out of tokens. */
  isCutOff: boolean;
  /** As it came, to be added to the conversation. */
  message: ModelMessage;
  /** As the server counted; 0 if it didn't. */
  usage: TokenUsage;
}

export interface ModelClient {
  model: string;
  host: string;
  /** Throws a ModelError, or the reason of an aborted `signal`. */
  complete(request: ModelRequest): Promise<ModelReply>;
}

async function post({ baseUrl, apiKey }: Endpoint, body: object, signal: AbortSignal): Promise<ChatCompletion> {
  const [{ default: OpenAI }, { default: undici }] = await Promise.all([import('openai'), import('undici')]);
  const { fetch, getGlobalDispatcher } = undici;
  // By itself, fetch gives up on a server that is silent for 300 s, as a slow model is until its whole answer is there.
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json', accept: 'application/json' };
  const openai = new OpenAI({
    apiKey,
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    // The library adds headers from OPENAI_* variables, and would tell them to any host.
    fetch: (url, init) =>
      fetch(url as string, { ...(init as object), headers, dispatcher }) as unknown as Promise<Response>,
    logLevel: 'off',
    // Its own waits can't be cancelled or shown, and its time limit ends with the headers.
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
  });
  return openai.chat.completions.create(body as Body, { signal });
}

/** Some services give a list of parts, with the model's thinking among them. */
function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content
    .map((part: { type?: string; text?: unknown }) => (part?.type === 'text' ? textOf(part.text) : ''))
    .join('');
}

/** A gateway that has begun its answer can no longer change the status, and puts the error into the body. */
function throwIfError(answer: unknown): void {
  type Erring = { error?: string | { message?: string; code?: unknown }; choices?: Erring[] } | undefined;
  const error = (answer as Erring)?.error ?? (answer as Erring)?.choices?.[0]?.error;
  if (!error) return;
  const { message = JSON.stringify(error), code } = typeof error === 'string' ? { message: error, code: 0 } : error;
  throw Object.assign(new Error(`with an error: ${message}`), {
    code,
    status: Number(code) >= 400 ? Number(code) : 200,
  });
}

function replyOf(completion: Partial<ChatCompletion> | undefined, host: string): ModelReply {
  throwIfError(completion);
  if (!Array.isArray(completion?.choices)) {
    throw new ModelError(`${host} did not answer with a chat completion. Check the base URL; it often ends in /v1.`);
  }
  const [choice] = completion.choices;
  const { content, tool_calls: calls } = choice?.message ?? {};
  const text = textOf(content);
  return {
    text,
    toolCalls: calls?.filter((call) => call.type === 'function') ?? [],
    isCutOff: choice?.finish_reason === 'length',
    message: { content: text, ...choice?.message, role: 'assistant' } as ModelMessage,
    usage: { input: completion.usage?.prompt_tokens ?? 0, output: completion.usage?.completion_tokens ?? 0 },
  };
}

/** A client for any endpoint that speaks OpenAI's chat protocol. Throws at once if there is no key for it. */
export function createModelClient(options: ModelOptions = {}): ModelClient {
  const { timeout = MODEL_TIMEOUT_MS, retries = RETRIES } = options;
  const endpoint = resolveEndpoint(options);
  const { model } = endpoint;
  const { host } = new URL(endpoint.baseUrl);

  async function complete(request: ModelRequest, attempt = 0): Promise<ModelReply> {
    const { messages, params, signal } = request;
    const timeUp = AbortSignal.timeout(timeout);
    try {
      const either = signal ? AbortSignal.any([signal, timeUp]) : timeUp;
      return replyOf(await post(endpoint, { ...params, model, messages }, either), host);
    } catch (thrown) {
      signal?.throwIfAborted();
      if (thrown instanceof ModelError) throw thrown;
      if (timeUp.aborted) throw new ModelError(`The request to ${host} timed out after ${timeout / 1000} s.`);
      const { error, isPassing, waitMs = FIRST_BACKOFF_MS * 2 ** attempt } = refusalOf(thrown as Error, endpoint);
      if (!isPassing || attempt >= retries) throw error;
      if (waitMs > LONGEST_WAIT_MS) {
        throw new ModelError(`${error.message} Try again in ${Math.ceil(waitMs / 1000)} s.`, error.status);
      }
      request.onRetry?.(error.message, waitMs);
      await delay(waitMs, undefined, { signal });
      return complete(request, attempt + 1);
    }
  }
  return { model, host, complete: (request) => complete(request) };
}
