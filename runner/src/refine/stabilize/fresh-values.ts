// Fresh values, for a shared server: a name that was typed and then written becomes unique for each run.
import { isSelectorField, mapTexts, type Step, substitute, typedIn, writtenIn } from '@witness/shared-schema';
import { escapeRegExp } from '@witness/shared-schema/secrets';
import type { StepView } from '../../replay/options.ts';
import type { Plan } from './plan.ts';
import { writesOf } from './writes.ts';

export interface FieldLimits {
  maxLength: number;
  pattern: string;
}

/** Fields whose values a server usually wants unique. */
const NAMING_FIELD = /name|title|subject|e-?mail|slug|handle|login|label|sku|identifier/i;
const EMAIL = /^([^@\s]+)(@[^@\s]+)$/;
const LONGEST_NAME = 120;
const FIELD_WAIT_MS = 5000;

/** The value with a unique part, in the form nearest to its own that the field takes. */
export function uniqueForm(
  value: string,
  { maxLength, pattern }: FieldLimits = { maxLength: -1, pattern: '' },
): string | undefined {
  const [, stem = value, domain = ''] = EMAIL.exec(value) ?? [];
  const joints = domain
    ? ['.', '']
    : /\s|^\p{Lu}\p{Ll}/u.test(value)
      ? [' ', '-', '']
      : value.includes('-')
        ? ['-', '']
        : [''];
  const parts =
    value === value.toUpperCase() ? ['{unique:AAAAAA}', '{unique:999999}'] : ['{unique}', '{unique:999999}'];
  const room = maxLength < 0 ? Infinity : maxLength - domain.length - 6;
  const added = parts.flatMap((part) =>
    joints.map((joint) => `${stem.slice(0, Math.max(0, room - joint.length)).trimEnd()}${joint}${part}${domain}`),
  );
  // The last resort keeps only the value's shape, as a code must.
  const reshaped = stem.replace(
    /[a-z]+|[A-Z]+|\d+/g,
    (run) => `{unique:${run.replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A').replace(/\d/g, '9').slice(0, 40)}}`,
  );
  return [...added, reshaped + domain].find((form) => {
    const sample = substitute(form, new Date(), { variable: () => '', unique: (shape = 'aaaaaa') => shape });
    return (
      form !== value &&
      (maxLength < 0 || sample.length <= maxLength) &&
      (!pattern || new RegExp(`^(?:${pattern})$`, 'v').test(sample))
    );
  });
}

/** `identity`: later steps find things by the value. `named`: its field's name says that it is a name. */
export type Reach = 'identity' | 'named' | 'all';

export class FreshValues {
  readonly #plan: Plan;
  /** By the index of the step that types each. */
  readonly #made = new Map<number, { name: string; value: string }>();

  constructor(plan: Plan, reach: Reach) {
    this.#plan = plan;
    const writes = writesOf(plan);
    const hasRequests = plan.steps.some(({ action }) => action === 'expect_request');
    const [signInNames, original] = [new Set<string>(), plan.steps];
    for (const [index, step] of original.entries()) {
      const value =
        /^(type|fill|paste)$/.test(step.action) && !('append' in step && step.append) ? typedIn(step) : undefined;
      if (
        !value ||
        !/\p{L}{2}/u.test(value) ||
        value.length > LONGEST_NAME ||
        /[\n{]/.test(value) ||
        !plan.canEdit(index)
      )
        continue;
      if (typedIn(plan.steps[index]!) !== value) continue;
      const field = writes
        .find(({ gesture, values }) => gesture >= index && values.some(([, sent]) => sent === value))
        ?.values.find(([, sent]) => sent === value)![0];
      // A spec that checks no request doesn't say what is written, but a name that a password follows is a sign-in's.
      if (!hasRequests && original.slice(index + 1, index + 4).some((later) => 'env' in later && later.env))
        signInNames.add(value);
      if ((hasRequests && field === undefined) || signInNames.has(value)) continue;
      const later = original.slice(index + 1);
      const isIdentity =
        EMAIL.test(value) ||
        later.some((each) =>
          [('selector' in each && each.selector) || '', ...(('items' in each && each.items) || [])].some((text) =>
            text.includes(value),
          ),
        );
      const words = field ?? (('selector' in step && step.selector) || '');
      const isShown =
        hasRequests || later.some((each) => each.action.startsWith('expect_') && JSON.stringify(each).includes(value));
      if (isShown && (isIdentity || reach === 'all' || (reach === 'named' && NAMING_FIELD.test(words))))
        this.#freshen(index, value, words);
    }
  }

  /** What is made unique, to tell one reach from another. */
  get values(): string[] {
    return [...this.#made.values()].map(({ value }) => value);
  }

  #freshen(from: number, value: string, words: string): void {
    const [plan, form] = [this.#plan, uniqueForm(value)];
    if (!form) return;
    const name = plan.freeName(words);
    plan.variables[name] = form;
    this.#made.set(from, { name, value });
    plan.note(from, `"${value}" is unique for each run now, as {$${name}}.`);
    for (const [index, step] of plan.steps.entries()) {
      const follow = (text: string, field: string): string => {
        const isTyped = /^(type|fill|paste|select|press)$/.test(step.action) && !isSelectorField(step.action, field);
        if (/^(action|element|method|env|key)$/.test(field) || (isTyped && text !== value)) return text;
        const whole = new RegExp(
          String.raw`(?<![\p{L}\d.@])${escapeRegExp(writtenIn(step.action, field, value))}(?![\p{L}\d@])`,
          'gu',
        );
        // In a selector, only what stands in quotes is words.
        return isSelectorField(step.action, field)
          ? text.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => quoted.replace(whole, () => `{$${name}}`))
          : text.replace(whole, () => `{$${name}}`);
      };
      const changed = Object.entries(mapTexts(step, follow)).filter(
        ([field, now]) => JSON.stringify(now) !== JSON.stringify(step[field as keyof Step]),
      );
      const fields = index === from ? changed.filter(([field]) => field === 'text') : changed;
      if (index >= from && fields.length > 0 && plan.canEdit(index)) plan.set(index, Object.fromEntries(fields));
    }
  }

  /** Call it before each gesture. A value that is about to be typed takes a form that its field allows. */
  async fitToField(view: StepView, index: number): Promise<void> {
    const made = this.#made.get(index);
    const field = made && (await view.target());
    const read = ({ maxLength = -1, pattern = '' }: HTMLInputElement): FieldLimits => ({ maxLength, pattern });
    // A field that is missing is reported by its step.
    const limits = await field?.evaluate(read, undefined, { timeout: FIELD_WAIT_MS }).catch(() => undefined);
    if (made && limits) this.#plan.variables[made.name] = uniqueForm(made.value, limits) ?? made.value;
  }
}

/** The first write that takes away an item which the journey did not make. */
export function usesUpData(plan: Plan): { gesture: number; item?: string } | undefined {
  const typed = plan.steps.flatMap((step) => typedIn(step) ?? []);
  const isOwn = (text: string): boolean =>
    text.includes('{$') || typed.some((value) => value.length > 2 && text.toLowerCase().includes(value.toLowerCase()));
  for (const { gesture } of writesOf(plan)) {
    const removals = plan
      .followersOf(gesture)
      .flatMap(([, step]) => (step.action === 'expect_list' && !step.exact && step.without) || []);
    const item = removals.find((key) => !isOwn(key));
    if (item) return { gesture, item };
  }
  return undefined;
}
