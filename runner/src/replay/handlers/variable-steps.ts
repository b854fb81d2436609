// Replays `capture_text` and `expect_number`.
import { nearestText, numberIn, type Step, valueAt } from '@witness/shared-schema';
import { NoVerdict } from '../../support/errors.ts';
import { quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

/** Sums of decimal fractions are off by far less than this. */
const ROUNDING = 1e-6;

async function read({ pattern, inside }: Step<'capture_text' | 'expect_number'>, run: StepRun): Promise<string> {
  const within = inside ? await run.ask('readsInside', { pattern }) : undefined;
  const text = within
    ? (within.found ?? nearestText(within.texts, pattern!) ?? '')
    : ((await run.ask('value')) ?? (await run.ask('text', false)));
  const value = pattern === undefined ? text : within && !within.found ? undefined : valueAt(text, pattern);
  if (value) return value;
  const found = shown(run, text);
  const detail = `${run.subject} shows ${found ? `"${found}"` : 'no visible text'}${pattern ? `; expected ${quoted(pattern)}` : ''}.`;
  throw new StepFailure({ detail, expected: pattern, found });
}

export const variableSteps: Handlers<'capture_text' | 'expect_number'> = {
  async capture_text(step, run) {
    run.session.variables.values.delete(step.var);
    const value = await retry(run, () => read(step, run), { always: true });
    run.session.variables.values.set(step.var, value);
    return `"${shown(run, value)}"`;
  },

  expect_number(step, run) {
    const base = typeof step.value === 'number' ? step.value : numberIn(step.value);
    if (base === undefined)
      throw new NoVerdict(`"value" is ${quoted(shown(run, String(step.value)))}, which holds no number.`);
    const { compare, plus } = step;
    const wanted = Number((base + plus).toFixed(6));
    return retry(run, async () => {
      const text = await read(step, run);
      const [number = NaN, found] = [numberIn(text), shown(run, text)];
      const sign = Math.abs(number - wanted) < ROUNDING ? '=' : number > wanted ? '>' : number < wanted ? '<' : 'none';
      if (compare === '!=' ? /[<>]/.test(sign) : compare.includes(sign)) return `"${found}"`;
      const expected = `${compare === '==' ? '' : `${compare} `}${wanted}`;
      const sum = plus ? `, which is ${base} ${plus > 0 ? '+' : '-'} ${Math.abs(plus)}` : '';
      throw new StepFailure({
        detail: `${run.subject} shows "${found}"; expected ${expected}${sum}.`,
        expected,
        found,
      });
    });
  },
};
