// Gives the text that a step types or picks.
import type { StepInput } from './actions/table.ts';
import { RELATIVE_DATE } from './text/relative-date.ts';

/** What the person typed or picked in a step. */
export function typedIn(step: StepInput): string | undefined {
  if (step.action === 'select') return [step.label ?? step.value].flat().join(' ');
  const isTyped = ['type', 'fill', 'paste', 'answer_dialog'].includes(step.action);
  return isTyped && 'text' in step && step.text ? String(step.text) : undefined;
}

const PICKS = [
  new RegExp(`(${RELATIVE_DATE})`),
  /role=(?:option|radio|menuitemradio)\[name="((?:[^"\\]|\\.)*)"\](?: >> visible=true)?$/,
  // A calendar's day.
  /(?:text|name)="(\d{1,2})"\]?(?: >> \w+=\w+)?$/,
];

/** That, or what a click picked: an option, or a day. */
export function enteredIn(step: StepInput): string | undefined {
  if (step.action !== 'click') return typedIn(step);
  return PICKS.map((pick) => pick.exec(step.selector)?.[1]?.replace(/\\(.)/g, '$1')).find(Boolean);
}
