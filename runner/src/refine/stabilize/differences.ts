// Turns a quantity that varies from run to run into a difference that does not: "Total budget rose by 2,500".
import { numberIn, type Step, type StepInput, valueAt } from '@witness/shared-schema';
import { patternIn, type Replay } from './gather.ts';
import { mergePatterns } from './merge-patterns.ts';
import type { Plan } from './plan.ts';

type TextCheck = Step<'expect_text'>;

/** Its number in each replay, and last as it was recorded. */
function numbersOf(step: TextCheck, index: number, pattern: string, replays: Replay[]): (number | undefined)[] {
  const readings = [
    ...replays.map(({ outcomes }) => (outcomes[index]?.status === 'passed' ? step : outcomes[index]?.fields)),
    step,
  ];
  return readings.map((fields) => fields && numberIn(valueAt(patternIn(fields), pattern) ?? ''));
}

/** The one difference between two series, if there is one and it is not 0. */
function steadyDifference(later: (number | undefined)[], earlier: (number | undefined)[]): number | undefined {
  const differences = new Set(earlier.map((number, at) => Number(((later[at] ?? NaN) - (number ?? NaN)).toFixed(6))));
  return (differences.size === 1 && [...differences][0]) || undefined;
}

const whereOf = ({ selector, frame, tab, inside }: TextCheck, pattern: string) => ({
  selector,
  frame,
  tab,
  // Where the element holds just the number, with its currency, no pattern is needed.
  pattern: inside || /\p{L}/u.test(pattern.replace('{number}', '')) ? pattern : undefined,
  inside: inside || undefined,
});

export class Differences {
  readonly #plan: Plan;
  readonly #replays: Replay[];
  /** The checks that were retyped so far, each with its variable once it has become a capture. */
  readonly #earlier: { index: number; step: TextCheck; pattern: string; name?: string }[] = [];

  constructor(plan: Plan, replays: Replay[]) {
    this.#plan = plan;
    this.#replays = replays;
  }

  /** Call it for each retyped check, in order. True if it has taken the check's place. */
  tryFor(index: number, step: TextCheck, pattern: string): boolean {
    if (pattern.match(/\{\w+\}|(?<!\\)\*/g)?.join() !== '{number}' || step.transient || !step.present) return false;
    const [plan, replays] = [this.#plan, this.#replays];
    const numbers = numbersOf(step, index, pattern, replays);
    const where = whereOf(step, pattern);
    const nameFor = (): string =>
      plan.freeName(/"([^"]*)"$/.exec(step.selector)?.[1] ?? (where.pattern?.replace('{number}', '') || step.selector));
    const compareWith = (name: string, plus: number): true => {
      const check: StepInput<'expect_number'> = { action: 'expect_number', ...where, value: `{$${name}}`, plus };
      plan.replace(index, {
        ...check,
        reason: `it ${plus > 0 ? 'rises' : 'falls'} by ${Math.abs(plus).toLocaleString('en-US')}`,
      });
      plan.note(
        index,
        `The number varies from run to run, so its change of ${plus > 0 ? '+' : ''}${plus} is checked instead.`,
      );
      return true;
    };

    const first = this.#earlier.find((other) => other.step.selector === step.selector && other.pattern === pattern);
    const sinceFirst = first && steadyDifference(numbers, numbersOf(first.step, first.index, pattern, replays));
    if (first && sinceFirst) {
      if (!first.name)
        plan.replace(first.index, { action: 'capture_text', ...where, pattern, var: (first.name = nameFor()) });
      return compareWith(first.name, sinceFirst);
    }
    const gesture = plan.gestureOf(index);
    const before = replays
      .map(({ outcomes }) => outcomes[index]?.fieldsBefore)
      .map((fields) => (fields ? patternIn(fields) : ''));
    const isAlike =
      mergePatterns([pattern, ...before]) === pattern && plan.editor.insertionIndex(gesture - 1) !== undefined;
    const byGesture =
      isAlike &&
      steadyDifference(
        numbers,
        before.map((text) => numberIn(valueAt(text, pattern) ?? '')),
      );
    if (byGesture) {
      const name = nameFor();
      plan.insertAfter(gesture - 1, { action: 'capture_text', ...where, pattern, var: name });
      return compareWith(name, byGesture);
    }
    this.#earlier.push({ index, step, pattern });
    return false;
  }
}
