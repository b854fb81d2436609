// Chooses the model's URL, name and API key from options and the environment.
import { readStored, type SecretSources } from '../../spec/secrets.ts';

const PROVIDERS = {
  deepseek: { baseUrl: 'https://api.deepseek.com', model: 'deepseek-flash', keyName: 'DEEPSEEK_API_KEY' },
  openai: { baseUrl: 'https://api.openai.com/v1', model: 'gpt-4o-mini', keyName: 'OPENAI_API_KEY' },
} as const;

export type Provider = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as Provider[];

export interface EndpointOptions {
  provider?: Provider;
  /** Any endpoint that speaks OpenAI's chat protocol. Default: `LLM_BASE_URL`, else the provider's. */
  baseUrl?: string;
  /** Default: `LLM_API_KEY`, else the provider's own variable. */
  apiKey?: string;
  /** Default: `LLM_MODEL`, else the provider's. */
  model?: string;
  /** Default: the process's environment. */
  env?: Record<string, string | undefined>;
}

export interface Endpoint {
  baseUrl: string;
  model: string;
  apiKey: string;
  /** Where the key came from, which a message may name. */
  keySource: string;
}

const OPENAI_KEY = /^sk-(proj|svcacct|admin)-/;
const OPENAI_MODEL = /^(gpt-|chatgpt-|o\d)/;
/** Keys that show by their form that they are for neither provider. */
const FOREIGN_KEY = /^(sk-(ant|or)-|gsk_|xai-|AIza)/;

const MODEL_VARIABLE = /^(LLM_(API_KEY|BASE_URL|MODEL)|DEEPSEEK_API_KEY|OPENAI_(API_KEY|BASE_URL))$/;

/**
 * The environment, and where that has no key, the model's variables of the env file too. A file that came with a
 * project thus never decides where the user's own key is sent.
 */
export function modelVariables(sources: SecretSources, apiKey?: string): NonNullable<EndpointOptions['env']> {
  const given = Object.entries(sources.env ?? process.env).filter(
    ([name, value]) => MODEL_VARIABLE.test(name) && value,
  );
  const hasKey = apiKey ?? given.some(([name]) => name.endsWith('_KEY'));
  return { ...(!hasKey && readStored(sources, { names: MODEL_VARIABLE })), ...Object.fromEntries(given) };
}

function normaliseBaseUrl(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  // The address isn't repeated: a key that was pasted in its place would be printed.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("The model's base URL must look like https://host/v1, with no user name or password in it.");
  }
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') + url.search;
}

/** Which key goes to which host. A provider's key goes only to that provider, unless the user names a base URL. */
export function resolveEndpoint(options: EndpointOptions = {}): Endpoint {
  const read = (name: string): string | undefined => (options.env ?? process.env)[name]?.trim() || undefined;
  const named = options.baseUrl ?? read('LLM_BASE_URL');
  const baseUrl = named === undefined ? undefined : normaliseBaseUrl(named);
  const model = options.model ?? read('LLM_MODEL');
  const ownKey = options.apiKey?.trim() || read('LLM_API_KEY');

  function inferProvider(): Provider {
    const holders = PROVIDER_NAMES.filter((name) => read(PROVIDERS[name].keyName));
    const byModel = model?.startsWith('deepseek') ? 'deepseek' : OPENAI_MODEL.test(model ?? '') ? 'openai' : undefined;
    if (ownKey) {
      const holder = holders.find((name) => read(PROVIDERS[name].keyName) === ownKey);
      return holder ?? (OPENAI_KEY.test(ownKey) ? 'openai' : (byModel ?? 'deepseek'));
    }
    return (baseUrl ? holders.find((name) => name === byModel) : byModel) ?? holders[0] ?? 'deepseek';
  }
  const hostOf = (url: string): string => new URL(url).hostname;
  const byHost = PROVIDER_NAMES.find((name) => baseUrl && hostOf(baseUrl) === hostOf(PROVIDERS[name].baseUrl));
  const provider = byHost ?? options.provider ?? inferProvider();
  const defaults = PROVIDERS[provider];

  const apiKey = ownKey ?? read(defaults.keyName);
  const keySource = options.apiKey?.trim() ? '--api-key' : ownKey ? 'LLM_API_KEY' : defaults.keyName;
  if (!apiKey) {
    const isChosen = byHost ?? options.provider ?? (provider !== 'deepseek' || undefined);
    const names = isChosen ? `LLM_API_KEY or ${defaults.keyName}` : 'LLM_API_KEY, DEEPSEEK_API_KEY or OPENAI_API_KEY';
    const local = baseUrl && !byHost ? ' For a server that needs none, any value will do.' : '';
    throw new Error(
      `No API key was found for the model. Set ${names}. It may also stand in the config's secrets file, by default .env.${local}`,
    );
  }
  if (!/^[!-~]+$/.test(apiKey)) throw new Error(`${keySource} holds a space or another stray character. Copy it anew.`);
  // Whoever sets this variable for OpenAI's own tools has a key for that address, not for OpenAI.
  const openaiUrl = provider === 'openai' ? read('OPENAI_BASE_URL') : undefined;
  const chosenUrl = baseUrl ?? (openaiUrl && normaliseBaseUrl(openaiUrl));
  if (!chosenUrl && (FOREIGN_KEY.test(apiKey) || (provider === 'deepseek' && OPENAI_KEY.test(apiKey)))) {
    throw new Error(`${keySource} is not a key for ${provider}, so it was not sent. Set LLM_BASE_URL to its service.`);
  }
  return { baseUrl: chosenUrl ?? defaults.baseUrl, model: model ?? defaults.model, apiKey, keySource };
}
