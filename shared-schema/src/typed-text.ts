// Gives the text that a step types or picks.
import type { StepInput } from './actions/table.ts';

/** What the person typed or picked in a step. */
export function typedIn(step: StepInput): string | undefined {
  if (step.action === 'select') return [step.label ?? step.value].flat().join(' ');
  const isTyped = ['type', 'fill', 'paste', 'answer_dialog'].includes(step.action);
  return isTyped && 'text' in step && step.text ? String(step.text) : undefined;
}
