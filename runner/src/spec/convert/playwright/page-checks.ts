// Writes checks of the page and its errors as Playwright Test code.
import { escapePattern, literalsOf, type Step } from '@witness/shared-schema';
import { args, type Code, encoded, js, regExpOf } from './literals.ts';
import type { TestWriter, Translators } from './test-writer.ts';
import { notIgnored } from './traffic-checks.ts';

const urlContains = (step: Step, part: string, test: TestWriter): Code =>
  js`await expect(${test.page(step)}).toHaveURL(${args(regExpOf(encoded(escapePattern(part))), { timeout: step.timeout })});`;

const expectErrors = (
  list: Code,
  { present, timeout }: Step<'expect_console_errors' | 'expect_network_errors'>,
  test: TestWriter,
): Code[] =>
  present
    ? [
        js`await expect.poll(${args(js`() => ${notIgnored(list, test, ['console', 'request'])}`, { timeout })}).not.toEqual([]);`,
      ]
    : [...test.settled(), js`expect(${notIgnored(list, test, ['console', 'request'])}).toEqual([]);`];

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
  audit(_step, test) {
    test.caveats.push('Playwright Test has no audits, so this step is left out.');
    return [];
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
