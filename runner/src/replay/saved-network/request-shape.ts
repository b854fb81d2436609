// Reduces a request to what is compared with saved ones: its method, path, operation, and the fields of query and body.
import { type Body, callsOf, type Field, isObject, readJson } from '@witness/shared-schema/claims/traffic';
import { afterBase } from '../../spec/address.ts';

export interface Shape {
  method: string;
  /** Empty for the app's own. */
  host: string;
  path: string;
  /** Of GraphQL or JSON-RPC; a batch has several, by commas. */
  operation: string;
  /** Absent where the browser doesn't show the body. */
  fields?: Field[];
}

const CACHE_BUSTER = /^(_+|_?(t|ts|dc|cb|r|rnd|rand|random|no_?cache|cache_?bust(er)?))$/i;
/** Arguments that are written into a GraphQL query, and not given as variables. */
const INLINE_ARGUMENTS = /\([^$()]*\)/g;

const isCacheBuster = ([name, value]: Field): boolean =>
  value === '' ? /^[\d.]{8,}$/.test(name) : CACHE_BUSTER.test(name) && /^(?=.*\d)[\w.-]{6,}$/.test(value);

/** A field that holds JSON counts by its own fields. */
function expanded([name, value]: Field): Field[] {
  if (!isObject(readJson(value))) return [[name, value]];
  return callsOf('', value).flatMap(({ fields }) => fields.map(([inner, held]): Field => [`${name}.${inner}`, held]));
}

function inlineArguments(body: Body): Field[] {
  const queries = [typeof body === 'string' ? readJson(body) : []].flat().map((call) => isObject(call) && call.query);
  return queries.flatMap((query) =>
    (typeof query === 'string' ? (query.match(INLINE_ARGUMENTS) ?? []) : []).map((written): Field => [
      'the arguments',
      written.replace(/[\s,]+/g, ' '),
    ]),
  );
}

export function shapeOf(method: string, address: string, sent: Body | undefined, base: string | undefined): Shape {
  const url = new URL(address.replace(/^ws/, 'http'));
  let [query, body] = [[...url.searchParams], sent];
  const { query: text, operationName, variables = '{}' } = Object.fromEntries(query);
  if (method === 'GET' && (operationName || /^\s*(query\b.*)?\{[^"]/s.test(text ?? ''))) {
    body = JSON.stringify({ query: text, operationName, variables: readJson(variables) });
    query = query.filter(([name]) => !/^(query|operationName|variables|extensions)$/.test(name));
  }
  const calls = callsOf('', body);
  const operation = calls.flatMap((call) => call.operation ?? []).join(', ');
  const fields = [
    ...calls.flatMap((call) => call.fields),
    ...(operation ? inlineArguments(body ?? '') : []),
    ...query.filter((field) => !isCacheBuster(field)),
  ];
  return {
    method,
    host: url.host === URL.parse(base ?? '')?.host ? '' : url.host,
    path: afterBase(url.origin + url.pathname, base).replace(url.origin, ''),
    operation,
    fields: body === undefined ? undefined : fields.flatMap(expanded),
  };
}

/** A WebSocket message. Socket.IO puts a number before its JSON, and a subscription's text may change like a query's. */
export function shapeOfMessage(url: string, text: string, base: string | undefined): Shape {
  const shape = shapeOf('A message to', url.replace(/\?.*/s, ''), text.replace(/^\d+(?=[[{])/, ''), base);
  return { ...shape, fields: shape.fields?.filter(([name]) => name !== 'payload.query') };
}

export const describeShape = ({ method, host, path, operation }: Shape): string =>
  `${method} ${host}${path}${operation && ` (${operation})`}`;
