// Writes `capture_text`, `expect_number` and checks with `kept` as Playwright Test code.
import { parsePattern, type Step } from '@witness/shared-schema';
import { STEP_TIME_MS } from '../../timeouts.ts';
import { args, type Code, indented, js, textMatcher } from './literals.ts';
import type { TestWriter, Translators } from './test-writer.ts';
import { variableFor } from './varying-values.ts';

const ASSERTIONS = {
  '==': js`toBeCloseTo`,
  '!=': js`not.toBeCloseTo`,
  '>': js`toBeGreaterThan`,
  '>=': js`toBeGreaterThanOrEqual`,
  '<': js`toBeLessThan`,
  '<=': js`toBeLessThanOrEqual`,
};
/** As in a replay, numbers that agree in this many decimals are equal. */
const DECIMALS = 6;

/** The pattern as an expression whose group `value` is its first placeholder. */
export function capturing(pattern: string, exact = false): RegExp {
  const matcher = textMatcher({ pattern, exact }) as RegExp;
  if (parsePattern(pattern).gaps.length === 0) return matcher;
  return new RegExp(matcher.source.replace(/^((?:\\.|[^\\])*?)(\{[a-z]+\}|\.\+)/s, '$1(?<value>$2)'), matcher.flags);
}

function reading(step: Step<'capture_text' | 'expect_number'>, test: TestWriter): Code {
  test.use(step.inside ? 'partsOf' : 'shownText');
  const texts = step.inside
    ? js`await ${test.use('textsIn')}(${test.all(step)})`
    : js`[await ${test.use('textOrValue')}(${test.first(step)})]`;
  return js`${test.use('valueIn')}(${args(texts, step.pattern && capturing(step.pattern, step.inside))})`;
}

const retried = ({ timeout }: Step, test: TestWriter, line: Code): Code[] => [
  js`await expect(async () => {`,
  ...indented(line),
  js`}).toPass(${{ timeout: timeout ?? test.spec.timeout ?? STEP_TIME_MS }});`,
];

/** A check with `kept`. Within the function, the page's own name stands for the fresh one. */
export function afterFreshLoad(step: Step, test: TestWriter, check: Code | Code[]): Code[] {
  const page = test.page(step);
  return [
    ...test.settled(),
    js`await ${test.use('afterFreshLoad')}(${page}, async (${page}) => {`,
    ...indented(check),
    js`});`,
    // That tab has no number in the spec.
    ...(test.spec.steps.some(({ tab }) => tab) ? [js`tabs.pop();`] : []),
  ];
}

export const variableSteps = {
  capture_text: (step, test) => [
    ...test.settled(),
    ...retried(step, test, js`${variableFor(step.var, test)} = ${reading(step, test)};`),
  ],
  expect_number(step, test) {
    const { value, plus, compare } = step;
    const numberIn = test.use('numberIn');
    const base = typeof value === 'number' ? value : js`${numberIn}(${value})`;
    const wanted = args(plus ? js`${base} + ${plus}` : base, /^[=!]/.test(compare) ? DECIMALS : undefined);
    return retried(step, test, js`expect(${numberIn}(${reading(step, test)})).${ASSERTIONS[compare]}(${wanted});`);
  },
} satisfies Partial<Translators<Step['action']>>;
