// Shows a check in plain words.
import { coloursIn, Icon, Swatch } from '@witness/report-ui/parts';
import { expectedStyles, nameTarget, wordingOf } from '@witness/shared-schema';
import type { VNode } from 'preact';
import type { Check } from '../../recording/model.ts';

function StyleValue({ value }: { value: string }): VNode {
  if (coloursIn(value)[0] !== value) return <span class="one-line">{value || 'none'}</span>;
  return (
    <span role="img" aria-label={value} title={value}>
      <Swatch colour={value} />
    </span>
  );
}

/** A check in plain words, with what was there before the gesture. */
export function CheckWords({ check: { step, before = {} } }: { check: Check }): VNode {
  if (step.action !== 'expect_style') {
    return (
      <span>
        {wordingOf(step)}
        {before.text && <span class="hint one-line">was "{before.text}"</span>}
      </span>
    );
  }
  return (
    <span>
      <span>
        {nameTarget(step.selector).replace(/^the /, 'The ')}
        {step.pseudo && ` (${step.pseudo})`} has
      </span>
      {expectedStyles(step).map(([prop, value]) => (
        <span class="change" key={prop}>
          <span>{prop}</span>
          <span class="from-to">
            {before[prop] !== undefined && (
              <>
                <StyleValue value={before[prop]} />
                <Icon name="forward" />
                <span class="spoken">becomes</span>
              </>
            )}
            <StyleValue value={value} />
          </span>
        </span>
      ))}
    </span>
  );
}
