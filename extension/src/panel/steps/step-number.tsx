// A step's number, as the terminal and the report give it, and what became of the step in the last replay.
import { Mark } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import type { StepAddress } from '../../recording/edits.ts';
import { addressKey } from '../../recording/numbering.ts';
import { canonical } from '../../recording/patch.ts';
import type { StepMark } from '../replay/use-replay.ts';
import { useEditing } from './editing.ts';

/** After an edit only the failures stay, for as long as their steps are unchanged. */
export function useMark(at: StepAddress): StepMark | undefined {
  const { steps, replay } = useEditing();
  const mark = replay.run?.marks.get(addressKey(at));
  if (!mark || !replay.isOutdated) return mark;
  return mark.status === 'failed' && canonical(mark.step) === canonical(steps.get(addressKey(at))) ? mark : undefined;
}

export const StepNumber = ({ at }: { at: StepAddress }): VNode => (
  <span class="step-number">{useEditing().numbers.get(addressKey(at))}</span>
);

export function StepStatus({ at }: { at: StepAddress }): VNode | null {
  const mark = useMark(at);
  return mark ? <Mark outcome={mark.status} /> : null;
}
