// Translates the DevTools Recorder's `waitForElement` into checks.
import type { StepInput } from '@witness/shared-schema';
import { type FlowStep, LeftOut } from './flow.ts';
import { type Target, targetOf } from './selectors.ts';

type Bound = Pick<StepInput<'expect_count'>, 'compare' | 'count'>;

function oppositeOf({ compare, count }: Bound): Bound {
  if (compare === '<=' || (compare === '==' && count === 0)) return { compare: '>=', count: count + 1 };
  if (compare === '>=' && count > 0) return { compare: count === 1 ? '==' : '<=', count: count - 1 };
  throw new LeftOut(`No check says "not ${compare} ${count}".`);
}

function propertyCheck(target: Target, name: string, value: unknown): StepInput | undefined {
  if (typeof value === 'boolean' && name === 'checked') return { action: 'expect_checked', ...target, checked: value };
  if (typeof value === 'boolean' && name === 'disabled')
    return { action: 'expect_enabled', ...target, enabled: !value };
  if (typeof value !== 'string') return undefined;
  if (name === 'value') return { action: 'expect_value', ...target, value };
  if (name === 'innerText') return { action: 'expect_text', ...target, text: value, exact: true };
  if (name === 'textContent')
    return { action: 'expect_text', ...target, text: value, exact: true, includeHidden: true };
  const attribute = name === 'className' ? 'class' : /^(id|title|placeholder|alt|name)$/.exec(name)?.[0];
  return attribute ? { action: 'expect_attribute', ...target, name: attribute, value } : undefined;
}

/**
 * Chrome's replay takes a missing operator as `>=`, whatever its schema says. It counts what is in the page, seen or
 * not, and `visible: false` asks for the whole condition to be false.
 */
export function waitForElement(step: FlowStep, warn: (words: string) => void): StepInput[] {
  const { operator: compare = '>=', count = 1, visible = true, attributes = {}, properties = {} } = step;
  const { target } = targetOf(step);
  const counted = {
    action: 'expect_count',
    selector: target.selector,
    frame: target.frame,
    includeHidden: true,
  } as const;
  const hasDetails = Object.keys({ ...attributes, ...properties }).length > 0;
  if (!visible && hasDetails)
    throw new LeftOut('No check says that a count, attributes and properties do not all hold at once.');
  if (!visible) return [{ ...counted, ...oppositeOf({ compare, count }) }];
  if (hasDetails && count !== 1) warn('Attributes and properties are checked on the first match only.');
  return [
    { ...counted, compare, count },
    ...Object.entries(attributes).map(([name, value]): StepInput => ({
      action: 'expect_attribute',
      ...target,
      name,
      value,
    })),
    ...Object.entries(properties).flatMap(([name, value]) => {
      const check = propertyCheck(target, name, value);
      if (!check) warn(`The property ${name} is not checked: no step reads it.`);
      return check ?? [];
    }),
  ];
}
