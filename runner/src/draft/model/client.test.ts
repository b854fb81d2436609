import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { type Answer, completion, refusal, startModel } from '../../../test/support/model.ts';
import { freePort } from '../../../test/support/site.ts';
import { createModelClient, type ModelOptions, type ModelRequest } from './client.ts';

const KEY = 'test-key-481516';
const model = await startModel();
afterAll(model.close);

const ask = (options: ModelOptions = {}, request: Partial<ModelRequest> = {}) =>
  createModelClient({ env: {}, baseUrl: model.baseUrl, apiKey: KEY, model: 'm', ...options }).complete({
    messages: [{ role: 'user', content: 'Hello' }],
    ...request,
  });

it('sends the key and the parameters, and gives the text, the tool calls and the tokens', async () => {
  const call = { id: '1', type: 'function', function: { name: 'look', arguments: '{}' } };
  model.script(completion({ content: 'Hi', tool_calls: [call] }));
  const reply = await ask({}, { params: { temperature: 0 } });
  expect(reply).toMatchObject({ text: 'Hi', toolCalls: [call], isCutOff: false, usage: { input: 100, output: 10 } });
  expect(model.requests).toMatchObject([
    { headers: { authorization: `Bearer ${KEY}` }, body: { model: 'm', temperature: 0 } },
  ]);
});

it('takes the text from a content that is a list', async () => {
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] };
  model.script(completion({ content: [thinking, { type: 'text', text: 'H' }, { type: 'text', text: 'i' }] }));
  expect((await ask()).text).toBe('Hi');
});

it("outwaits fetch's own time limit", async () => {
  const usual = getGlobalDispatcher();
  onTestFinished(() => setGlobalDispatcher(usual));
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  // A request without the client is the clock: the answer comes once that one has given up.
  const limit = () => fetch(`${model.baseUrl}/chat/completions`, { method: 'POST', body: '{}' }).catch(() => {});
  model.script(
    (response) => void limit().then(() => completion({ content: 'Late' })(response)),
    () => {},
  );
  expect((await ask({ retries: 0 })).text).toBe('Late');
});

it('waits as long as Retry-After says, and backs off by itself after a server error', async () => {
  model.script(refusal(503, {}), refusal(429, {}, { 'retry-after': '0.05' }), 'Hi');
  const waits: number[] = [];
  expect((await ask({}, { onRetry: (_reason, ms) => waits.push(ms) })).text).toBe('Hi');
  expect(waits).toEqual([500, 50]);
});

it.each<[string, Answer, number]>([
  ['refused the API key', refusal(401, { message: `Incorrect key ${KEY}` }), 1],
  ['Bad header: [key]', refusal(400, { message: `Bad header: ${KEY}` }), 1],
  ['the model "m"', refusal(404, { message: 'No such model' }), 1],
  ['out of credit', refusal(429, { code: 'insufficient_quota' }), 1],
  ['Try again in 3600 s', refusal(429, {}, { 'retry-after': '3600' }), 1],
  ['limiting the rate', refusal(429, {}, { 'retry-after': '0' }), 4],
  ['with an error: No such deployment', refusal(200, { message: 'No such deployment' }), 1],
  ['out of credit', refusal(200, { message: 'Pay up', code: 402 }), 1],
  ['not answer with a chat completion', (response) => response.end('<html>'), 1],
  ['not answer with JSON', (response) => response.setHeader('content-type', 'application/json').end('{"a'), 1],
])('says: %s', async (message, answer, requests) => {
  model.script(answer);
  const error = await ask().catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain(KEY);
  expect(model.requests).toHaveLength(requests);
});

it('gives up on an answer that never ends, and on a server that is not there', async () => {
  model.script((response) => response.setHeader('content-type', 'application/json').write('{'));
  await expect(ask({ timeout: 300 })).rejects.toThrow('timed out after 0.3 s');
  const baseUrl = `http://127.0.0.1:${await freePort()}`;
  await expect(ask({ baseUrl, retries: 0 })).rejects.toThrow(/can't be reached \(.*ECONNREFUSED/);
});

it('can be cancelled while it waits', async () => {
  model.script(refusal(429, {}, { 'retry-after': '50' }));
  const cancel = new AbortController();
  await expect(ask({}, { signal: cancel.signal, onRetry: () => cancel.abort() })).rejects.toThrow(/abort/);
});
