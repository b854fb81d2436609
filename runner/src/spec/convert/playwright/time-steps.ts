// Writes the clock, and the checks that wait for a late result, as Playwright Test code.
import type { Step } from '@witness/shared-schema';
import { LATE_RESULT_POLL_MS, lateResultTime } from '../../timeouts.ts';
import { addressCode } from './gestures.ts';
import { args, type Code, indented, js } from './literals.ts';
import type { TestWriter, Translators } from './test-writer.ts';
import { capturing } from './variable-steps.ts';
import { variableFor } from './varying-values.ts';

/** Call it before any other init script is prepared, since the clock replaces the timer functions. */
export function prepareClock(test: TestWriter): void {
  const { clock, steps } = test.spec;
  if (clock?.fixed) test.prepare('clock', js`await context.clock.setFixedTime(${clock.time});`);
  else if (clock || steps.some(({ action }) => action === 'clock'))
    test.prepare('clock', js`await context.clock.install(${args({ time: clock?.time })});`);
}

/** A check with `reload`. `translate` writes one try of it. */
export function reloading(step: Step, test: TestWriter, translate: (step: Step) => Code | Code[]): Code[] {
  const page = test.page(step);
  return [
    js`await ${test.use('reloadUntil')}(${page}, ${lateResultTime(step.timeout, test.spec.timeout)}, async () => {`,
    ...indented(translate({ ...step, timeout: LATE_RESULT_POLL_MS })),
    js`});`,
  ];
}

export const timeSteps = {
  clock: ({ time, fixed, forward }, test) => [
    ...test.settled(),
    time === undefined
      ? js`await context.clock.fastForward(${forward});`
      : js`await context.clock.${fixed ? js`setFixedTime` : js`setSystemTime`}(${time});`,
  ],
  expect_json(step, test) {
    const { url, field, value, pattern } = step;
    const address = addressCode({ action: 'goto', path: url, url: url.startsWith('/') ? undefined : url }, test);
    const fits = pattern === undefined ? String(value) : capturing(pattern);
    const timeout = lateResultTime(step.timeout, test.spec.timeout);
    const asking = js`await ${test.use('jsonField')}(context, ${address}, ${field}, ${fits}, ${timeout});`;
    return step.var ? js`${variableFor(step.var, test)} = ${asking}` : asking;
  },
} satisfies Partial<Translators<Step['action']>>;
