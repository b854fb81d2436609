// Writes checks of the page and its requests as Playwright Test code.
import { escapePattern, literalsOf, type Step } from '@witness/shared-schema';
import { NAVIGATION_TIME_MS } from '../../timeouts.ts';
import { args, type Code, js, regExpOf } from './literals.ts';
import type { TestWriter, Translators } from './test-writer.ts';

/** Playwright gives a URL as the browser writes it. */
const encoded = (pattern: string): string =>
  pattern.replace(/[^!-~]+/gu, (run) => encodeURI(Buffer.from(run).toString()));

const urlContains = (step: Step, part: string, test: TestWriter): Code =>
  js`await expect(${test.page(step)}).toHaveURL(${args(regExpOf(encoded(escapePattern(part))), { timeout: step.timeout })});`;

/** The list without what the spec ignores. */
export function notIgnored(list: Code, test: TestWriter): Code {
  if (test.spec.ignore.length === 0) return list;
  const ignored = test.prepare('ignored', js`const ignored = ${test.spec.ignore.map((pattern) => regExpOf(pattern))};`);
  return js`${list}.filter((message) => !${ignored}.some((known) => known.test(message)))`;
}

const expectErrors = (
  list: Code,
  { present, timeout }: Step<'expect_console_errors' | 'expect_network_errors'>,
  test: TestWriter,
): Code[] =>
  present
    ? [js`await expect.poll(${args(js`() => ${notIgnored(list, test)}`, { timeout })}).not.toEqual([]);`]
    : [...test.settled(), js`expect(${notIgnored(list, test)}).toEqual([]);`];

export const pageChecks = {
  expect_url(step, test) {
    const isRelative = step.url.startsWith('/');
    const stem = isRelative && test.spec.base ? new URL(test.spec.base).pathname.replace(/\/+$/, '') : '';
    const pattern = escapePattern(stem) + encoded(step.url);
    const [plain, ...rest] = literalsOf(pattern);
    const { source } = regExpOf(pattern);
    const matcher = rest.length === 0 ? plain : new RegExp(`^${isRelative ? String.raw`\w+://[^/]*` : ''}${source}$`);
    return js`await expect(${test.page(step)}).toHaveURL(${args(matcher, { timeout: step.timeout })});`;
  },
  expect_url_contains: (step, test) => urlContains(step, String(step.text), test),
  expect_navigation: (step, test) => urlContains(step, step.to, test),
  expect_request({ url, method, status, timeout = NAVIGATION_TIME_MS }, test) {
    const name = test.variable('answered');
    const isMeant = method
      ? js`response.request().method() === ${method.toUpperCase()}`
      : js`response.request().method() !== 'OPTIONS'`;
    const isGood = status ? js`response.status() === ${status}` : js`response.status() < 400`;
    const predicate = js`(response) => ${regExpOf(encoded(url))}.test(response.url()) && ${isMeant} && ${isGood}`;
    test.beforeGesture(js`const ${name} = context.waitForEvent('response', ${{ predicate, timeout }});`);
    return js`await ${name};`;
  },
  expect_download(step, test) {
    const name = test.variable('download');
    test.beforeGesture(
      js`const ${name} = ${test.page(step)}.waitForEvent(${args('download', { timeout: step.timeout })});`,
    );
    return [
      js`expect(await (await ${name}).failure()).toBeNull();`,
      ...(step.name
        ? [js`expect((await ${name}).suggestedFilename()).toMatch(${regExpOf(step.name, { exact: true })});`]
        : []),
      ...(step.text
        ? [
            js`expect(Buffer.concat(await (await (await ${name}).createReadStream()).toArray()).toString()).toContain(${step.text});`,
          ]
        : []),
    ];
  },
  expect_console_errors: (step, test) =>
    expectErrors(
      test.prepare('consoleErrors', js`const consoleErrors = ${test.use('collectConsoleErrors')}(context);`),
      step,
      test,
    ),
  expect_network_errors: (step, test) =>
    expectErrors(
      test.prepare('networkErrors', js`const networkErrors = ${test.use('collectNetworkErrors')}(context);`),
      step,
      test,
    ),
} satisfies Partial<Translators<Step['action']>>;
