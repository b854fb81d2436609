// A step's number, as the terminal and the report give it.
import type { VNode } from 'preact';
import type { StepAddress } from '../../recording/edits.ts';
import { addressKey } from '../../recording/numbering.ts';
import { useEditing } from './editing.ts';

export function StepNumber({ at }: { at: StepAddress }): VNode {
  return <span class="step-number">{useEditing().numbers.get(addressKey(at))}</span>;
}
