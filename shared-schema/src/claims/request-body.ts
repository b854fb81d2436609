// Reads a request's body and query into named fields: JSON, forms, GraphQL, JSON-RPC and server actions.

/** Browsers and Node both have it, and this package loads the types of neither. */
declare const URLSearchParams: new (query: string) => Iterable<Field>;

export type Field = [name: string, value: string];
/** Text as it was sent, or the fields of a form, in which a file stands as its name. */
export type Body = string | Field[];

/** What one request asks for. A batch of GraphQL or JSON-RPC has several. */
export interface Call {
  operation?: string;
  /** For GraphQL that comes with its text. */
  isMutation?: boolean;
  fields: Field[];
}

/** A body that is nested deeper is no form's. */
const DEEPEST_FIELD = 20;
/** A place in a list, or a record's id as a key. Both depend on the data, so both are written `[]`. */
const POSITION = /^(\d+|(?=(.*\d){3})[\w-]{8,})$/;
const GRAPHQL_OPERATION = /(?:^|\})\s*(?:(query|mutation|subscription)\b\s*(\w*)[^{]*)?\{\s*(?:\w+\s*:\s*)?(\w+)/g;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Undefined when the text is not JSON. */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each value under its path, such as `items[].name`. */
export function flatten(value: unknown, name = '', depth = 0): Field[] {
  if (!isObject(value)) return value === undefined ? [] : [[name || 'body', String(value)]];
  if (depth > DEEPEST_FIELD) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    flatten(inner, POSITION.test(key) ? `${name}[]` : name ? `${name}.${key}` : key, depth + 1),
  );
}

function operationIn(json: unknown): Call | undefined {
  if (!isObject(json)) return undefined;
  const { query, operationName, variables, jsonrpc, method, params } = json;
  if (jsonrpc && typeof method === 'string') return { operation: method, fields: flatten(params) };
  const named = typeof operationName === 'string' && operationName ? operationName : undefined;
  const text = typeof query === 'string' ? query.replace(/^\s*#.*/gm, '') : '';
  const defined = [...text.matchAll(GRAPHQL_OPERATION)];
  const [, type, name, firstField] = defined.find((match) => match[2] === named) ?? defined[0] ?? [];
  const operation = named ?? (name || firstField);
  if (!operation) return undefined;
  return { operation, isMutation: firstField ? type === 'mutation' : undefined, fields: flatten(variables ?? {}) };
}

function callsInJson(json: unknown): Call[] {
  const operations = [json].flat().map(operationIn);
  const isRpc = operations.length > 0 && operations.every((call) => call !== undefined);
  return isRpc ? operations : [{ fields: flatten(json) }];
}

function callsInForm(form: Field[]): Call[] {
  const jsonIn = (field: string): unknown => readJson(form.find(([name]) => name === field)?.[1] ?? '');
  if (isObject(jsonIn('operations'))) return callsInJson(jsonIn('operations')); // GraphQL with files.
  // React's server actions list their arguments in the field 0, and put a number before the names of a form's fields.
  const isAction = Array.isArray(jsonIn('0'));
  const fields = form.flatMap(([name, value]): Field[] => {
    if (isAction && name === '0') return flatten(jsonIn('0'));
    return [[(isAction ? name.replace(/^_?\d+_/, '') : name).replace(/\[\d+\]/g, '[]'), value.replace(/\r\n/g, '\n')]];
  });
  return [{ fields }];
}

function callsInBody(body: Body): Call[] {
  if (typeof body !== 'string') return callsInForm(body);
  const json = readJson(body);
  if (json !== undefined) return callsInJson(json);
  if (/^[^\s=<]+=\S*$/.test(body)) return callsInForm([...new URLSearchParams(body)]);
  return [{ fields: body ? [['body', body]] : [] }];
}

/** The query's parameters count among the fields. */
export function callsOf(url: string, body: Body = ''): Call[] {
  const query = [...new URLSearchParams(/^[^#?]*\?([^#]*)/.exec(url)?.[1] ?? '')];
  return callsInBody(body).map((call) => ({ ...call, fields: [...call.fields, ...query] }));
}

/** The error that the answer to a GraphQL or JSON-RPC call reports, whatever its status. `index` is its place in a batch. */
export function errorInAnswer(answer: string | undefined, index: number): string | undefined {
  const result = [readJson(answer ?? '')].flat()[index];
  const [error] = isObject(result) ? [result.errors ?? result.error ?? []].flat() : [];
  if (error === undefined) return undefined;
  return isObject(error) && typeof error.message === 'string' ? error.message : JSON.stringify(error);
}
