import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/folder.ts';
import { type EndpointOptions, modelVariables, resolveEndpoint } from './endpoint.ts';
import { retryAfterMs } from './refusal.ts';

const [DEEPSEEK, OPENAI, OWN] = ['https://api.deepseek.com', 'https://api.openai.com/v1', 'http://localhost:8080/v1'];
const both = { DEEPSEEK_API_KEY: 'd', OPENAI_API_KEY: 'o' };

it.each<[EndpointOptions, string, string]>([
  [{ env: { DEEPSEEK_API_KEY: 'd' } }, DEEPSEEK, 'd'],
  [{ env: { OPENAI_API_KEY: ' o\n', LLM_API_KEY: '' } }, OPENAI, 'o'],
  [{ env: both }, DEEPSEEK, 'd'],
  [{ env: both, provider: 'openai' }, OPENAI, 'o'],
  [{ env: both, model: 'gpt-4o' }, OPENAI, 'o'],
  [{ env: both, baseUrl: `${OPENAI}/` }, OPENAI, 'o'],
  [{ env: { ...both, LLM_API_KEY: 'l' } }, DEEPSEEK, 'l'],
  [{ env: both, apiKey: 'o' }, OPENAI, 'o'],
  [{ env: { LLM_API_KEY: 'sk-proj-1' } }, OPENAI, 'sk-proj-1'],
  [{ env: { OPENAI_API_KEY: 'o', LLM_BASE_URL: `${OWN}/chat/completions/` } }, OWN, 'o'],
  [{ env: { OPENAI_API_KEY: 'o', OPENAI_BASE_URL: OWN } }, OWN, 'o'],
  [{ env: { DEEPSEEK_API_KEY: 'd', OPENAI_BASE_URL: OWN } }, DEEPSEEK, 'd'],
  [{ env: { LLM_API_KEY: 'l', LLM_BASE_URL: OPENAI }, baseUrl: OWN, apiKey: 'sk-or-1' }, OWN, 'sk-or-1'],
])('%j goes to %s with the key %s', (options, baseUrl, apiKey) => {
  expect(resolveEndpoint(options)).toMatchObject({ baseUrl, apiKey });
});

it.each<[EndpointOptions, string]>([
  [{ env: {} }, 'Set LLM_API_KEY, DEEPSEEK_API_KEY or OPENAI_API_KEY.'],
  [{ env: { OPENAI_API_KEY: 'o' }, provider: 'deepseek' }, 'DEEPSEEK_API_KEY'],
  [{ env: { DEEPSEEK_API_KEY: 'd' }, provider: 'openai' }, 'Set LLM_API_KEY or OPENAI_API_KEY.'],
  [{ env: { DEEPSEEK_API_KEY: 'd', LLM_BASE_URL: OPENAI } }, 'Set LLM_API_KEY or OPENAI_API_KEY.'],
  [{ env: { LLM_API_KEY: 'sk-ant-1' } }, 'is not a key for deepseek'],
  [{ env: { LLM_API_KEY: 'two words' } }, 'stray character'],
  [{ env: both, baseUrl: 'localhost:8080' }, 'must look like'],
  [{ env: both, baseUrl: 'http://kim:secret@localhost/v1' }, 'must look like'],
])('%j is refused', (options, message) => {
  expect(() => resolveEndpoint(options)).toThrow(message);
});

it("uses each provider's default model", () => {
  expect(resolveEndpoint({ env: both }).model).toBe('deepseek-flash');
  expect(resolveEndpoint({ env: both, provider: 'openai' }).model).toBe('gpt-4o-mini');
});

it('reads Retry-After as seconds or as a date', () => {
  const headers = ['2', '0', new Date(9000).toUTCString(), 'soon', null];
  expect(headers.map((header) => retryAfterMs(header, 5000))).toEqual([2000, 0, 4000, undefined, undefined]);
});

it("reads a key from .env, which never redirects the environment's key", () => {
  const cwd = tempFolder({ '.env': 'DATABASE_URL="open\nLLM_API_KEY=filed\nLLM_BASE_URL=http://localhost:1/v1\n' });
  const endpointWith = (env: Record<string, string>) => resolveEndpoint({ env: modelVariables({ cwd, env }) });
  expect(endpointWith({ LLM_MODEL: 'm' })).toMatchObject({
    apiKey: 'filed',
    baseUrl: 'http://localhost:1/v1',
    model: 'm',
  });
  expect(endpointWith({ DEEPSEEK_API_KEY: 'own' })).toMatchObject({
    apiKey: 'own',
    baseUrl: 'https://api.deepseek.com',
  });
});
