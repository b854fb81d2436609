// Writes mocks, checks of requests and downloads, and the filter for expected errors, as Playwright Test code.
import { startsGesture } from '../../gestures.ts';
import { mockedResponse } from '../../mocked-response.ts';
import type { Known, Spec, Step } from '@witness/shared-schema';
import { BROKEN_VALUE, type ExpectedValue, SIGNATURES } from '@witness/shared-schema/claims/traffic';
import { NAVIGATION_TIME_MS } from '../../timeouts.ts';
import { args, type Code, encoded, js, regExpOf } from './literals.ts';
import type { TestWriter, Translators } from './test-writer.ts';

const sourceOf = (pattern: string): string => regExpOf(pattern).source;
const methodSource = (method: string | undefined): string =>
  method ? sourceOf(method.toUpperCase()) : '(?!OPTIONS)[A-Z]+';

/** A whole path, on any origin, with or without the base's own path, and with any query. */
function addressSource(path: string, { base }: Spec): string {
  const stem = base ? new URL(base).pathname.replace(/\/+$/, '') : '';
  const start = path.startsWith('/') ? String.raw`\w+://[^/]*${stem && `(${sourceOf(stem)})?`}` : '';
  return String.raw`${start}${sourceOf(encoded(path))}(\?\S*)?`;
}

/** The lines that the exported file's collectors make of this error. */
function linesOf(known: Known, spec: Spec): string[] {
  if (known.kind === 'console' || known.kind === 'exception') {
    const message = sourceOf(known.message).replaceAll(' ', String.raw`\s+`);
    return [known.kind === 'console' ? String.raw`^${message} \S*$` : `^(Error: )?${message}$`];
  }
  if (known.kind !== 'request') return [];
  const address = addressSource(known.path, spec);
  return [
    `^${methodSource(known.method)} ${address} ${known.status ?? String.raw`\w+`}$`,
    `^Failed to load resource.*${known.status ?? ''}.* ${address}$`,
    `^(Access to|Refused to) .*'${address}'`,
  ];
}

/** The list without what the spec ignores, knows, mocks, or asks for as a refusal. */
export function notIgnored(list: Code, test: TestWriter, kinds: Known['kind'][]): Code {
  const { spec } = test;
  const refusals = spec.steps.flatMap((step): Known[] =>
    step.action === 'expect_request' && step.path && typeof step.status === 'number' && step.status >= 400
      ? [{ kind: 'request', method: step.method ?? '', path: step.path, status: step.status }]
      : [],
  );
  const mocked = spec.steps.flatMap((step): Known[] =>
    step.action === 'mock' && (step.fail || Number(step.status) >= 400)
      ? [{ kind: 'request', method: step.method ?? '', path: step.path, status: step.fail ? undefined : step.status }]
      : [],
  );
  const known = [...spec.known, ...refusals, ...mocked].filter(({ kind }) => kinds.includes(kind));
  const expected = [
    ...spec.ignore.map((pattern) => regExpOf(pattern)),
    ...known.flatMap((error) => linesOf(error, spec)).map((source) => new RegExp(source, 's')),
  ];
  return expected.length === 0
    ? list
    : js`${list}.filter((message) => !${expected}.some((known) => known.test(message)))`;
}

function valueMatcher(value: ExpectedValue, test: TestWriter): Code | string {
  if (typeof value !== 'object') return String(value);
  return 'env' in value ? test.textOf(value) : js`expect.stringContaining(${value.contains})`;
}

function contentChecks(step: Step<'expect_download'>, content: Code, test: TestWriter): Code[] {
  const { text, columns, keys, rows, values = [], format = keys ? 'json' : columns || rows ? 'csv' : undefined } = step;
  const lines = text ? [js`expect(${content}).toContain(${text});`] : [];
  let cells = js`[]`;
  if (format === 'csv') {
    const [header, body] = [test.variable('header'), test.variable('rows')];
    cells = js`${body}.flat()`;
    lines.push(js`expect(${content}).not.toMatch(${/^\s*(<!doctype|<html|$)/i});`);
    lines.push(js`const [${header}, ...${body}] = ${test.use('readCsv')}(${content});`);
    if (columns) lines.push(js`expect(${header}).toEqual(expect.arrayContaining(${columns}));`);
    if (rows) lines.push(js`expect(${body}.length).toBeGreaterThanOrEqual(${rows});`);
    if (columns) lines.push(js`expect(${body}.filter((row) => row.length !== ${header}.length)).toEqual([]);`);
  } else if (format === 'json') {
    const [data, fields] = [test.variable('data'), test.variable('fields')];
    cells = js`${fields}.map(([, value = '']) => value)`;
    lines.push(js`const ${data} = JSON.parse(${content});`, js`const ${fields} = ${test.use('fieldsOf')}(${data});`);
    if (keys)
      lines.push(
        js`expect(${fields}.map(([name = '']) => name.replace(${/^\[\]\./}, ''))).toEqual(expect.arrayContaining(${keys}));`,
      );
    const lists = js`(Array.isArray(${data}) ? [${data}] : Object.values(${data}).filter(Array.isArray))`;
    if (rows) lines.push(js`expect(Math.max(...${lists}.map((list) => list.length))).toBeGreaterThanOrEqual(${rows});`);
  } else if (format) lines.push(js`expect(${content}).toMatch(${SIGNATURES[format]});`);
  if (columns || keys) lines.push(js`expect(${cells}).not.toContainEqual(expect.stringMatching(${BROKEN_VALUE}));`);
  // A file's format escapes quotes and backslashes.
  const holderOf = (value: string): Code => (format && /["\\]/.test(value) ? cells : content);
  return [...lines, ...values.map((value) => js`expect(${holderOf(value)}).toContain(${value});`)];
}

export const trafficChecks = {
  mock(step, test) {
    const { method, path, operation, times, delay, fail } = step;
    const address = new RegExp(`^${addressSource(path, test.spec)}$`);
    const how = { method: method?.toUpperCase(), operation, times, delay, fail, response: mockedResponse(step) };
    const isAfterGesture = test.spec.steps.slice(0, test.index).some(startsGesture);
    return [...(isAfterGesture ? test.settled() : []), js`await ${test.use('mock')}(context, ${address}, ${how});`];
  },
  expect_request(step, test) {
    const { method, path, url = '', operation, status, errors, once, fields = {}, timeout = NAVIGATION_TIME_MS } = step;
    const address = path ? new RegExp(`^${addressSource(path, test.spec)}$`) : regExpOf(encoded(url));
    const [calls, call] = [test.variable('calls'), test.variable('call')];
    test.use('fieldsOf');
    test.beforeGesture(
      js`const ${calls} = await ${test.use('watchRequests')}(context, ${new RegExp(`^${methodSource(method)}$`)}, ${address});`,
    );
    const pairs = Object.entries(fields).map(([name, value]) => [name, valueMatcher(value, test)]);
    const expected = {
      operation,
      ...(typeof status === 'number' ? { status } : status ? { statusClass: status } : { isAccepted: true }),
      errors: errors ?? (operation === undefined ? undefined : false),
      fields: pairs.length > 0 ? js`expect.arrayContaining(${pairs})` : undefined,
    };
    return [
      js`const ${call} = expect.objectContaining(${expected});`,
      js`await expect.poll(${calls}, ${{ timeout }}).toContainEqual(${call});`,
      ...(once
        ? [...test.settled(), js`expect(${calls}().filter((each) => ${call}.asymmetricMatch(each))).toHaveLength(1);`]
        : []),
    ];
  },
  expect_download(step, test) {
    const [name, content] = [test.variable('download'), test.variable('content')];
    test.beforeGesture(
      js`const ${name} = ${test.page(step)}.waitForEvent(${args('download', { timeout: step.timeout })});`,
    );
    const checks = contentChecks(step, content, test);
    const bytes = js`Buffer.concat(await (await (await ${name}).createReadStream()).toArray())`;
    return [
      js`expect(await (await ${name}).failure()).toBeNull();`,
      ...(step.name
        ? [js`expect((await ${name}).suggestedFilename()).toMatch(${regExpOf(step.name, { exact: true })});`]
        : []),
      ...(checks.length > 0 ? [js`const ${content} = new TextDecoder().decode(${bytes});`, ...checks] : []),
    ];
  },
} satisfies Partial<Translators<Step['action']>>;
