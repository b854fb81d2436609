import { describe, expect, it } from 'vitest';
import type * as z from 'zod';
import { specJsonSchema, stepJsonSchema } from '../json-schema.ts';
import { checkStep } from '../parse/check-step.ts';
import { nameTarget, quote } from './phrases.ts';
import { ACTION_NAMES, definitionOf, type StepInput, wordingOf } from './table.ts';

describe.each(ACTION_NAMES)('%s', (action) => {
  const example = { action, ...definitionOf(action).example } as StepInput;

  it('has a valid example, worded alike with and without its defaults', () => {
    const { step, issues } = checkStep(example);
    expect(issues).toEqual([]);
    expect(wordingOf(example)).toMatch(/^(?!.*undefined)\S.*$/);
    expect(wordingOf(step!)).toBe(wordingOf(example));
  });
});

describe('the JSON Schema', () => {
  it('has a branch for every action, which requires only what has no default', () => {
    const { allOf } = (specJsonSchema().properties!.steps as { items: z.core.JSONSchema.JSONSchema }).items;
    expect(allOf?.map((branch) => branch.then)).toEqual(ACTION_NAMES.map(stepJsonSchema));
    expect(stepJsonSchema('click')).toMatchObject({ required: ['action', 'selector'], additionalProperties: false });
  });

  it('asks for exactly one of two fields where the table does', () => {
    expect(stepJsonSchema('fill').allOf).toEqual([{ oneOf: [{ required: ['text'] }, { required: ['env'] }] }]);
  });
});

it.each([
  ['li:has(> :text-is("Milk")) >> input[type="checkbox"]', 'the checkbox in the "Milk" row'],
  ['input[type="email"] >> nth=1', 'the email field no. 2'],
  ['[aria-label="Close"]', '"Close"'],
  ['role=button[name="Save"]', 'the Save button'],
  ['role=dialog >> role=textbox[name="Say \\"hi\\""]', 'the Say "hi" field in the dialog'],
  ['li:has-text("Milk") >> role=checkbox', 'the checkbox in the "Milk" row'],
  ['li >> nth=2', 'the row no. 3'],
  ['#total', '#total'],
  ['constructor', 'constructor'],
])('%s is called %s', (selector, name) => {
  expect(nameTarget(selector)).toBe(name);
});

it('shortens a long quote without splitting a character', () => {
  expect(quote('😀'.repeat(100))).toBe(`"${'😀'.repeat(59)}…"`);
});
