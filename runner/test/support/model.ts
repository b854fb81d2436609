// A loopback stand-in for a model's chat API.
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { ModelMessage } from '../../src/index.ts';
import { startSite } from './site.ts';

/** A reply's text, a draft to send as JSON, or a function that answers by itself. */
export type Answer = string | { steps: unknown[]; [more: string]: unknown } | ((response: ServerResponse) => void);

const send = (response: ServerResponse, status: number, body: object, headers = {}) =>
  void response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

export const completion =
  (message: object, reason = 'stop') =>
  (response: ServerResponse) =>
    send(response, 200, {
      id: 'chatcmpl-1',
      object: 'chat.completion',
      created: 0,
      model: 'scripted',
      choices: [{ index: 0, finish_reason: reason, message: { role: 'assistant', ...message } }],
      usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
    });

export const refusal = (status: number, error: object, headers?: object) => (response: ServerResponse) =>
  send(response, status, { error }, headers);

/** A loopback server that speaks the chat protocol. It gives the answers in turn, and then the last again. */
export async function startModel() {
  let answers: Answer[] = [];
  const requests: { headers: IncomingHttpHeaders; body: { model: string; messages: ModelMessage[] } }[] = [];
  const site = await startSite({
    '/v1/chat/completions': async (request, response) => {
      const count = requests.push({ headers: request.headers, body: (await json(request)) as never });
      const answer = answers[count - 1] ?? answers.at(-1)!;
      if (typeof answer === 'function') return answer(response);
      completion({ content: typeof answer === 'string' ? answer : JSON.stringify(answer) })(response);
    },
  });
  function script(...next: Answer[]) {
    answers = next;
    requests.length = 0;
  }
  return { baseUrl: `${site.url}/v1`, requests, script, close: site.close };
}
