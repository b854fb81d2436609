// The actions that check an element's text, state, count or order.
import * as z from 'zod';
import { defineAction, pattern, secretName, target, text } from './define.ts';
import { nameTarget, nameText, quote, sentence } from './phrases.ts';

const subject = (step: { selector: string }): string => sentence(nameTarget(step.selector));
const present = z.boolean().default(true);

export const elementChecks = {
  expect_text: defineAction({
    kind: 'check',
    description: 'Checks the text that a person could see, with white space collapsed and before text-transform.',
    fields: {
      ...target,
      text: text.optional(),
      pattern: pattern.optional(),
      exact: z.boolean().default(false).describe('The whole text must match, not only a part of it.'),
      wholeWords: z
        .boolean()
        .default(false)
        .describe('The match must not begin or end inside a word: 12 is not in 120.'),
      inside: z
        .boolean()
        .default(false)
        .describe('Some element within a match of the selector must read just this, whatever stands around it.'),
      present: present.describe('False: the element must exist, and no match may show the text.'),
      includeHidden: z.boolean().default(false).describe('Count hidden content too.'),
    },
    oneOf: [['text', 'pattern']],
    example: { selector: '#status', text: 'Saved' },
    wording: (step) => {
      if (step.present === false) return `${subject(step)} does not show ${nameText(step)}`;
      if (step.exact && step.text === '') return `${subject(step)} shows no text`;
      return `${subject(step)} ${step.exact && !step.inside ? 'reads' : 'shows'} ${nameText(step)}`;
    },
  }),
  expect_list: defineAction({
    kind: 'check',
    description:
      'Checks the items of a list or table within the element. The list is found by its items, so columns, wrappers and classes may change.',
    fields: {
      ...target,
      items: z.array(pattern).min(1).optional().describe('For each, just one item has an element that reads so.'),
      without: z.array(pattern).min(1).optional().describe('No item has these.'),
      exact: z.boolean().default(false).describe('The list has no other items.'),
      count: z.int().min(1).optional().describe('How many items it has in all.'),
      ordered: z.boolean().default(false).describe('The items stand in this order.'),
    },
    example: { selector: 'role=main', items: ['Apollo', 'Cygnus'], without: ['Borealis'] },
    wording: ({ selector, items, without, exact, count, ordered }) => {
      const all = (keys: string[]): string => keys.map(quote).join(', ');
      const has =
        items &&
        `${exact ? 'just ' : ''}${all(items)}${count ? ` among ${count}` : ''}${ordered ? ', in this order' : ''}`;
      return `${subject({ selector })} ${has ? `lists ${has}` : 'does not list'}${has && without ? ', and not' : ''}${without ? ` ${all(without)}` : ''}`;
    },
  }),
  expect_order: defineAction({
    kind: 'check',
    description: 'Checks that an element shows these texts in this order on the screen.',
    fields: { ...target, texts: z.array(z.string().min(1)).min(2) },
    example: { selector: '#todo', texts: ['Test', 'Design'] },
    wording: (step) => `${subject(step)} shows ${step.texts.map(quote).join(', then ')}`,
  }),
  expect_visible: defineAction({
    kind: 'check',
    description: 'Checks that a person could see the element, after scrolling if need be.',
    fields: target,
    example: { selector: 'role=dialog' },
    wording: (step) => `${subject(step)} is visible`,
  }),
  expect_hidden: defineAction({
    kind: 'check',
    description: 'Checks that no match of the selector can be seen: all are hidden, or there is none.',
    fields: { selector: target.selector, frame: target.frame },
    example: { selector: 'role=dialog' },
    wording: (step) => `${subject(step)} is gone`,
  }),
  expect_on_screen: defineAction({
    kind: 'check',
    description: 'Checks whether some of the element is in view without scrolling.',
    fields: { ...target, onScreen: present },
    example: { selector: '#pricing' },
    wording: (step) => `${subject(step)} is ${step.onScreen === false ? 'off' : 'on'} screen`,
  }),
  expect_enabled: defineAction({
    kind: 'check',
    description: 'Checks that a control is enabled, or disabled.',
    fields: { ...target, enabled: present },
    example: { selector: 'role=button[name="Send"]', enabled: false },
    wording: (step) => `${subject(step)} is ${step.enabled === false ? 'disabled' : 'enabled'}`,
  }),
  expect_focused: defineAction({
    kind: 'check',
    description: 'Checks that the element, or something in it, has the focus.',
    fields: {
      ...target,
      focused: present,
      ring: z.boolean().default(false).describe('The focus must show, by an outline, a shadow or another look.'),
    },
    example: { selector: '#search' },
    wording: (step) =>
      `${subject(step)} ${step.focused === false ? 'lacks' : 'has'} the focus${step.ring ? ', and shows it' : ''}`,
  }),
  expect_value: defineAction({
    kind: 'check',
    description: "Checks a field's whole value.",
    fields: { ...target, value: text.optional(), pattern: pattern.optional(), env: secretName.optional() },
    oneOf: [['value', 'pattern', 'env']],
    example: { selector: '#email', value: '' },
    wording: (step) =>
      `${subject(step)} ${step.value === '' ? 'is empty' : `holds ${nameText({ ...step, text: step.value })}`}`,
  }),
  expect_checked: defineAction({
    kind: 'check',
    description: 'Checks a checkbox, radio button or switch, native or by aria-checked.',
    fields: { ...target, checked: present },
    example: { selector: 'role=checkbox[name="Done"]' },
    wording: (step) => `${subject(step)} is ${step.checked === false ? 'not ticked' : 'ticked'}`,
  }),
  expect_attribute: defineAction({
    kind: 'check',
    description: 'Checks that an attribute is there, is not there, or has a whole value.',
    fields: { ...target, name: z.string().min(1), value: text.optional(), pattern: pattern.optional(), present },
    example: { selector: '#menu', name: 'aria-expanded', value: 'true' },
    wording: (step) => {
      const value = step.pattern ?? step.value;
      const attribute = value === undefined ? step.name : `${step.name} ${quote(value)}`;
      return `${subject(step)} ${step.present === false ? 'lacks' : 'has'} ${attribute}`;
    },
  }),
  expect_class: defineAction({
    kind: 'check',
    description: 'Checks class names. A class without its CSS rule passes, so prefer expect_style.',
    fields: {
      ...target,
      class: z.string().regex(/\S/, 'must name a class').describe('One or several, by spaces.'),
      present,
    },
    example: { selector: 'body', class: 'dark' },
    wording: (step) => `${subject(step)} ${step.present === false ? 'lacks' : 'has'} the class ${quote(step.class)}`,
  }),
  expect_count: defineAction({
    kind: 'check',
    description: 'Checks how many matches of the selector can be seen.',
    fields: {
      selector: target.selector,
      frame: target.frame,
      count: z.int().min(0),
      compare: z.enum(['==', '>=', '<=']).default('=='),
      includeHidden: z.boolean().default(false).describe('Count hidden matches too.'),
    },
    example: { selector: '#todo li', count: 3 },
    wording: (step) => {
      const bound = { '==': '', '>=': 'at least ', '<=': 'at most ' }[step.compare ?? '=='];
      return `There ${step.count === 1 ? 'is' : 'are'} ${bound}${step.count} of ${nameTarget(step.selector)}`;
    },
  }),
};
