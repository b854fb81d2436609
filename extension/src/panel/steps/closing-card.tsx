// The card with the checks that end every spec, and the errors that they ignore.
import { describeKnown, wordingOf } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { CLOSING_CHECKS } from '../../recording/export.ts';
import { closingAddress } from '../../recording/numbering.ts';
import { Button, Tick } from '../controls.tsx';
import { FailureNote } from '../replay/failure-note.tsx';
import { useEditing } from './editing.ts';
import { StepNumber, StepStatus } from './step-number.tsx';

/** The checks with which every recording ends, and the errors that they overlook. */
export function ClosingCard(): VNode {
  const { recording, replay, edit } = useEditing();
  const { ignore = [], known = [] } = recording.settings;
  const stopIgnoring = (pattern: string): unknown =>
    edit({ type: 'stop-ignoring', pattern }, 'That error now fails the spec.');
  return (
    <section class="closing" aria-label="At the end" inert={replay.isBusy}>
      <h2>At the end</h2>
      {CLOSING_CHECKS.map((step) => (
        <div key={step.action}>
          <div class="line">
            <StepNumber at={closingAddress(step)} />
            <Tick
              label={wordingOf(step)}
              checked={!recording.closingOff?.includes(step.action)}
              onChange={(on) => edit({ type: 'switch-closing', action: step.action, on })}
            />
            <StepStatus at={closingAddress(step)} />
          </div>
          <FailureNote at={closingAddress(step)} />
        </div>
      ))}
      {known.map((error) => (
        <div class="ignored" key={JSON.stringify(error)}>
          <span class="hint">
            {error.kind === 'finding' ? 'Known finding' : 'Known error'}: <code>{describeKnown(error)}</code>
          </span>
          <Button
            label={`Stop excusing: ${describeKnown(error)}`}
            icon="cross"
            look="quiet square"
            onClick={() => edit({ type: 'forget-known', known: error }, 'That error now fails the spec.')}
          />
        </div>
      ))}
      {ignore.map((pattern) => (
        <div class="ignored" key={pattern}>
          <span class="hint">
            Ignores <code>{pattern}</code>
          </span>
          <Button
            label={`Stop ignoring ${pattern}`}
            icon="cross"
            look="quiet square"
            onClick={() => stopIgnoring(pattern)}
          />
        </div>
      ))}
    </section>
  );
}
