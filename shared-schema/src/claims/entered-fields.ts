// Finds the fields of a request that hold what the person typed or picked, and compares them at replay.
import { purposesIn } from './request-purpose.ts';
import type { StepInput } from '../actions/table.ts';
import { typedIn } from '../typed-text.ts';
import type { Field } from './request-body.ts';

export type ExpectedFields = NonNullable<StepInput<'expect_request'>['fields']>;
export type ExpectedValue = ExpectedFields[string];

/** A gesture of the journey. Ids grow with time, and the answer to a dialog has the id of the gesture that opened it. */
export interface JourneyStep {
  id: number;
  step: StepInput;
  /** The value of the step's `env`. It is compared, and never written. */
  secret?: string;
}

/** One value that was typed or picked. */
export interface Entered {
  gesture: number;
  text: string;
  env?: string;
  selector: string;
}

/** A shorter value, such as `1`, is found in other fields by chance. */
const SHORTEST_DISTINCT = 4;
/** Keeps the step to a line that can be read. */
const MOST_FIELDS = 20;
const PICKED_OPTION = /role=(?:option|radio|menuitemradio)\[name="([^"\\]+)"\]$/;

export function enteredIn({ id, step, secret }: JourneyStep): Entered[] {
  const selector = ('selector' in step && step.selector) || '';
  const env = 'env' in step ? step.env : undefined;
  let texts = [env ? secret : typedIn(step)];
  if (step.action === 'select') texts = [step.label ?? step.value].flat();
  if (step.action === 'click' || step.action === 'check') texts = [PICKED_OPTION.exec(selector)?.[1]];
  if (step.action === 'upload')
    texts = step.files.map((file) => (typeof file === 'string' ? file.replace(/.*\//, '') : file.name));
  return texts.flatMap((text) => (text?.trim() ? { gesture: id, text, env, selector } : []));
}

const NUMBER = /^-?\d{1,12}(\.\d+)?$/;
/** `2500` and `"2500.00"` are one amount. */
const isSameNumber = (one: string, other: string): boolean =>
  NUMBER.test(one) && NUMBER.test(other) && !/^0\d/.test(one) && !/^0\d/.test(other) && Number(one) === Number(other);

/** An app may trim a value or change its case before it sends it. */
const isSentAs = ({ text, env }: Entered, sent: string): boolean =>
  env ? sent === text : sent.trim().toLowerCase() === text.trim().toLowerCase() || isSameNumber(text, sent);

/** The fields that hold these values, and the values that were found. Of two values in one field, the later counts. */
export function findEntered(fields: Field[], entered: Entered[]): { expected: ExpectedFields; found: Entered[] } {
  const expected = new Map<string, ExpectedValue>();
  const found: Entered[] = [];
  for (const value of entered) {
    const { text, env, selector } = value;
    const isDistinct = text.length >= SHORTEST_DISTINCT;
    let whole = fields.filter(([, sent]) => isSentAs(value, sent));
    if (!isDistinct && whole.length > 1)
      whole = whole.filter(([name]) =>
        selector.toLowerCase().includes(/[a-z]*(?=[^a-z]*$)/.exec(name.toLowerCase())![0]),
      );
    for (const [name, sent] of whole) expected.set(name, env ? { env } : sent);
    // Text that was added to a field's old value, or that an editor wrapped in markup.
    const around =
      whole.length === 0 && isDistinct && !env ? fields.find(([, sent]) => sent.includes(text)) : undefined;
    const isTaken = around && typeof expected.get(around[0]) === 'string';
    if (around && !isTaken) expected.set(around[0], { contains: text.trim() });
    if (whole.length > 0 || around) found.push(value);
  }
  const listed = [...purposesIn(fields).filter(([name]) => !expected.has(name)), ...expected];
  return { expected: Object.fromEntries(listed.slice(0, MOST_FIELDS)), found };
}

/** Whether a value that was sent is the expected one. */
export function fitsValue(sent: string, expected: ExpectedValue, secretOf: (env: string) => string): boolean {
  if (typeof expected !== 'object') return sent === String(expected) || isSameNumber(sent, String(expected));
  return 'env' in expected ? sent === secretOf(expected.env) : sent.includes(expected.contains);
}
