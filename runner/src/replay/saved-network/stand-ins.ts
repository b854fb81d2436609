// Replaces the secrets in captured requests. A typed secret becomes its variable's name. Any other becomes a stand-in,
// the same one wherever it occurs, so that a page can still take a token from one response and send it with the next.
import { readJson } from '@witness/shared-schema/claims/traffic';
import {
  isCommonValue,
  isLikelySecret,
  isSecretField,
  isSecretName,
  type Mask,
  secretKindOf,
} from '@witness/shared-schema/secrets';
import { NoVerdict } from '../../support/errors.ts';
import { BINARY_MESSAGE, type Entry, type Header, linesOf } from './har.ts';

/** Gives the run's mask, extended by these values under these variables' names. */
export type MaskWith = (more: [name: string, value: string][]) => Mask;
/** Is given each text of a request or a response, with the name of its field, header or cookie. */
type Change = (text: string, name: string, isCookie?: boolean) => string;

const JSON_VALUE = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*/g;
/** In an event stream, NDJSON or a Socket.IO message. */
const LINE_OF_JSON = /^(data: ?|\d*)([[{].*)(\s*)$/;
const JWT = /\b(eyJ[\w-]{8,})\.([\w-]{8,})\.[\w-]*/g;
const LABEL = /\[WITNESS_STAND_IN_(\d+)\]/g;
const KEPT_REQUEST_HEADER = /^(content-type|accept)$/i;
/** A page may read a setting from a cookie: `theme=dark`, `lang=en-GB`, `consent=1`. */
const SETTING = /^([a-z-]{0,11}|\d)$/i;

function changeJson(json: string, change: Change): string {
  let name = '';
  return json.replace(JSON_VALUE, (written, quoted?: string, colon?: string) => {
    const text = quoted ? (JSON.parse(quoted) as string) : written;
    if (colon) name = text;
    // A field's name may be a token, but is not the password "password".
    if (colon ? isCommonValue(text) : !quoted && !/^(PASSWORD|PIN|CODE|TOTP|CARD|SSN)/.test(secretKindOf(name) ?? ''))
      return written;
    const changed = change(text, colon ? '' : name);
    return changed === text ? written : JSON.stringify(changed) + (colon ?? '');
  });
}

const changeQuery = (query: string, change: Change): string =>
  query.replace(/([^&=]*)=([^&]*)/g, (written, key: string) => {
    const [[name, value] = ['', '']] = new URLSearchParams(written);
    const changed = change(value, name);
    return changed === value ? written : `${key}=${encodeURIComponent(changed).replace(/%5[BD]/g, decodeURIComponent)}`;
  });

function changeBody(text: string, change: Change): string {
  if (readJson(text) !== undefined) return changeJson(text, change);
  if (/^[\w.%[\]-]+=\S*$/.test(text)) return changeQuery(text, change);
  const lines = linesOf(text).map((line) => [line, ...(LINE_OF_JSON.exec(line)?.slice(1) ?? [])] as const);
  if (!lines.some(([, , json]) => json && readJson(json))) return change(text, '');
  return lines
    .map(([line, start, json, end]) =>
      json && readJson(json) ? start + changeJson(json, change) + end : change(line, ''),
    )
    .join('');
}

function changeAddress(address: string, change: Change): string {
  const [, start = '', query = ''] = /^([^?#]*)(.*)$/s.exec(address.replace(/(?<=^\w+:\/\/)[^/@]*@/, ''))!;
  const [, origin = '', path = ''] = /^(\w+:\/\/[^/]*)?(.*)$/s.exec(start)!;
  const changePart = (part: string): string => (part.includes('=') ? changeQuery(part, change) : change(part, ''));
  return origin + change(path, '') + query.replace(/[^?#]+/g, changePart);
}

function changeHeader({ name, value }: Header, change: Change): Header {
  const cookie = (_all: string, key: string, held: string): string => `${key}=${change(held, key.trim(), true)}`;
  if (/^cookie$/i.test(name)) return { name, value: value.replace(/([^;=]*)=([^;]*)/g, cookie) };
  if (/^set-cookie$/i.test(name)) return { name, value: value.replace(/^([^;=]*)=([^;\n]*)/gm, cookie) };
  if (/^location$/i.test(name)) return { name, value: changeAddress(value, change) };
  // These list the names of other headers.
  if (/^(access-control-|vary$|content-type$)/i.test(name)) return { name, value };
  const [, scheme = '', rest = ''] = /^((?:Bearer|Basic|Token) )?(.*)$/is.exec(value)!;
  return { name, value: scheme + change(rest, name) };
}

function changeEntry(entry: Entry, change: Change): Entry {
  const { request, response, _webSocketMessages: messages } = entry;
  const { postData } = request;
  const { text, encoding } = response.content;
  const params = postData?.params?.map(({ name, value = '' }) => ({
    name,
    value: readJson(value) instanceof Object ? changeJson(value, change) : change(value, name),
  }));
  return {
    ...entry,
    request: {
      ...request,
      url: changeAddress(request.url, change),
      headers: request.headers.map((header) => changeHeader(header, change)),
      postData: postData && { ...postData, text: postData.text && changeBody(postData.text, change), params },
    },
    response: {
      ...response,
      headers: response.headers.map((header) => changeHeader(header, change)),
      content: { ...response.content, text: text && !encoding ? changeBody(text, change) : text },
      _error: response._error && change(response._error, ''),
    },
    _webSocketMessages: messages?.map((message) =>
      message.opcode === BINARY_MESSAGE ? message : { ...message, data: changeBody(message.data, change) },
    ),
  };
}

/** It has the secret's form, which a page may check, and ends in its number. A password's form is not given away. */
function standInFor(secret: string, name: string, number: number): string {
  const letter = /^[\da-f-]+$/i.test(secret) ? 'a' : 'x';
  const form = secretKindOf(name) === 'PASSWORD' ? '' : secret.replace(/%[\dA-F]{2}|[^\w.:|-]/g, '-');
  const filled = form.replace(/[a-z]/gi, letter).replace(/\d/g, '0').padEnd(8, letter);
  return filled.slice(0, -4) + String(number).padStart(4, '0');
}

/** Binary data can't be changed without breaking them. */
function refuseBinarySecrets({ request, response, _webSocketMessages = [] }: Entry, mask: Mask): void {
  const messages = _webSocketMessages.filter(({ opcode }) => opcode === BINARY_MESSAGE).map(({ data }) => data);
  const texts = [...messages, ...(response.content.encoding ? [response.content.text ?? ''] : [])].map((data) =>
    Buffer.from(data, 'base64').toString(),
  );
  if (texts.every((text) => mask(text) === text)) return;
  throw new NoVerdict(
    `The network was not saved: the binary data of ${new URL(request.url).pathname} hold a secret, which can't be replaced. Use --reset, or a mock step for that request.`,
  );
}

export function withStandIns(captured: Entry[], maskWith: MaskWith): { entries: Entry[]; standIns: string[] } {
  const numbers = new Map<string, number>();
  const standIns: string[] = [];
  function labelFor(secret: string, make: (number: number) => string): string {
    if (!numbers.has(secret)) numbers.set(secret, standIns.push(make(standIns.length + 1)));
    return `WITNESS_STAND_IN_${numbers.get(secret)}`;
  }

  const known = maskWith([]);
  const isTyped = (text: string): boolean => known(text).includes('[WITNESS_');
  const everywhere = new Map<string, string>();
  const collect: Change = (text, name, isCookie) => {
    const isSecret = isCookie ? isLikelySecret(name, text) : isSecretField(name, text) && !isCommonValue(text);
    if (isSecret && !isTyped(text) && text.search(JWT) < 0) {
      const label = labelFor(text, (number) => standInFor(text, name, number));
      // A page decodes a cookie before it sends its value in a header.
      for (const form of isCookie ? [text, unescape(text)] : [text]) everywhere.set(form, label);
    }
    return text;
  };
  for (const entry of captured) changeEntry(entry, collect);

  const mask = maskWith([...everywhere].map(([secret, label]) => [label, secret]));
  /** Pages read a JWT's claims, such as its expiry. Without its signature it gives no access. */
  const unsigned = (token: string, header: string, claims: string): string => {
    const kept = Buffer.from(changeBody(Buffer.from(claims, 'base64url').toString(), hide)).toString('base64url');
    return `[${labelFor(token, (number) => `${header}.${kept}.stand-in-${number}`)}]`;
  };
  const hide: Change = (text, name, isCookie) => {
    let masked = mask(text.replace(JWT, unsigned));
    const isSetting = SETTING.test(text) && !isSecretName(name) && !/sess|sid|auth/i.test(name);
    // `"token": "ETH"` is no secret.
    const isWord = /^\p{L}{1,5}$/u.test(text) && secretKindOf(name) === 'TOKEN';
    const isSecret = text !== '' && (isCookie ? !isSetting : isSecretField(name, text) && !isWord);
    if (isSecret && !/^\[WITNESS_\w+\]$/.test(masked))
      masked = `[${labelFor(text, (number) => standInFor(text, name, number))}]`;
    return masked.replace(LABEL, (_label, number: string) => standIns[Number(number) - 1] ?? '');
  };
  const entries = captured.map((entry) => {
    const headers = entry.request.headers.filter(({ name }) => KEPT_REQUEST_HEADER.test(name));
    const hidden = changeEntry({ ...entry, request: { ...entry.request, headers } }, hide);
    refuseBinarySecrets(hidden, mask);
    return hidden;
  });
  return { entries, standIns };
}
