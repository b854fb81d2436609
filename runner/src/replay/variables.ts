// The variables of one replay, and the values that are unique to it.
import { createHash, randomUUID } from 'node:crypto';
import { type Spec, type Step, substitute, writtenIn } from '@witness/shared-schema';
import { StepFailure } from './failure.ts';

/** No vowels, so that no word is spelt by chance. */
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const CHARACTERS: Record<string, string> = { a: LETTERS, A: LETTERS.toUpperCase(), 9: '123456789' };
/** Of 47 million, so that two runs on one server don't meet. */
const USUAL_SHAPE = 'aaaaaa';

export class Variables {
  /** A variable of the spec gets its value when it is first used. */
  readonly values = new Map<string, string>();
  readonly #templates: Pick<Spec, 'variables'>;
  /** The same seed gives the same unique values. */
  readonly seed: string;
  readonly #random: Buffer;

  constructor(spec: Pick<Spec, 'variables'>, seed: string = randomUUID()) {
    this.seed = seed;
    this.#random = createHash('sha512').update(seed).digest();
    this.#templates = spec;
  }

  unique(shape = USUAL_SHAPE): string {
    return Array.from(shape, (kind, at) => CHARACTERS[kind]![this.#random[at]! % CHARACTERS[kind]!.length]).join('');
  }

  #valueOf(name: string, today: Date): string {
    const { variables = {} } = this.#templates;
    if (!this.values.has(name) && Object.hasOwn(variables, name)) {
      // Until it is worked out it is empty, which ends a variable that names itself.
      this.values.set(name, '');
      this.values.set(name, this.fill(variables[name]!, today));
    }
    const value = this.values.get(name);
    if (value === undefined)
      throw new StepFailure({ detail: `The variable ${name} has no value, as it could not be captured.`, final: true });
    return value;
  }

  fill<Value extends string | Partial<Step>>(value: Value, today: Date): Value {
    const action = typeof value === 'string' ? undefined : value.action;
    return substitute(value, today, {
      variable: (name, field) => writtenIn(action, field, this.#valueOf(name, today)),
      unique: (shape) => this.unique(shape),
    });
  }
}
