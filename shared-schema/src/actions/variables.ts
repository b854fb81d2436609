// The actions that keep a text of the page in a variable, and compare a number with one.
import { z } from 'zod';
import { VARIABLE_NAME } from '../text/substitute.ts';
import { defineAction, pattern, target, text } from './define.ts';
import { nameTarget, sentence } from './phrases.ts';

export const variableName = z.string().regex(VARIABLE_NAME, 'must be a name of letters, digits and _, such as orderId');

const reading = {
  ...target,
  pattern: pattern
    .optional()
    .describe('What its first placeholder stands for is taken, such as "Order {id}". Default: all.'),
  inside: z.boolean().default(false).describe('Take it from the element within the match that reads just the pattern.'),
};

const COMPARISONS = {
  '==': '',
  '!=': 'not ',
  '>': 'more than ',
  '>=': 'at least ',
  '<': 'less than ',
  '<=': 'at most ',
};

export const variableActions = {
  capture_text: defineAction({
    kind: 'other',
    description: "Keeps an element's text, or a field's value, for later steps to use as `{$name}`.",
    fields: { ...reading, var: variableName.describe('The name under which it is kept.') },
    example: { selector: 'h1', pattern: 'Order {id}', var: 'order' },
    wording: (step) => `Note ${nameTarget(step.selector)} as ${step.var}`,
  }),
  expect_number: defineAction({
    kind: 'check',
    description: 'Compares the first number in a text, however it is grouped, with `value` plus `plus`.',
    fields: {
      ...reading,
      value: text.describe('A number, or a variable that holds one, such as "{$before}".'),
      plus: z.number().default(0),
      compare: z.enum(['==', '!=', '>', '>=', '<', '<=']).default('=='),
    },
    example: { selector: 'number="Total budget"', value: 5000, plus: 2500 },
    wording({ selector, value, plus, compare = '==' }) {
      const subject = sentence(nameTarget(selector));
      const amount = Math.abs(plus ?? 0).toLocaleString('en-US', { maximumFractionDigits: 9 });
      if (plus && compare === '==' && String(value).startsWith('{$'))
        return `${subject} ${plus > 0 ? 'rose' : 'fell'} by ${amount}`;
      return `${subject} is ${COMPARISONS[compare]}${value}${plus ? ` ${plus > 0 ? '+' : '-'} ${amount}` : ''}`;
    },
  }),
};
