// What `update` takes of a style check that has `was` or `tokens`, which passes with a notice when its value is tuned.
import { expectedStyles, type Step } from '@witness/shared-schema';
import type { Fields } from '../spec-editor.ts';

export const mayBeTuned = (step: Step): step is Step<'expect_style'> =>
  step.action === 'expect_style' && !step.transient && (step.was ?? step.tokens) !== undefined;

const stylesWith = (step: Step<'expect_style'>, fields?: Fields): Record<string, string> =>
  Object.fromEntries(expectedStyles({ ...step, ...fields }));

/** The styles whose values `fields` changes, with their new values. */
export const changedStyles = (step: Step<'expect_style'>, fields: Fields): [prop: string, value: string][] =>
  Object.entries(stylesWith(step, fields)).filter(([prop, value]) => value !== stylesWith(step)[prop]);

/** `fields`, with `was` as it was read before the gesture. An element that the gesture did not restyle keeps its `was`. */
export function withEarlierStyles(step: Step, fields: Fields, fieldsBefore: Fields | undefined): Fields {
  if (step.action !== 'expect_style' || !step.was || !fieldsBefore) return fields;
  const [now, earlier] = [stylesWith(step, fields), stylesWith(step, fieldsBefore)];
  const was = Object.entries(step.was).map(([prop, old]) => [prop, earlier[prop] === now[prop] ? old : earlier[prop]]);
  return { ...fields, was: Object.fromEntries(was) };
}
