// The form in which a person makes a check for an element that they picked.
import { nameTarget, type StepInput } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { placeStep } from '../../recording/reduce.ts';
import { Button, Choices, Field } from '../controls.tsx';
import { useEditing } from '../steps/editing.ts';
import { StepFields, StepForm } from '../steps/step-form.tsx';
import { pictureNamesOf } from '../steps/step-problem.ts';
import { type CheckKind, draftCheck, kindsFor, selectorsFor, styleNames } from './draft-check.ts';
import type { PickedInPage } from './picking-bar.tsx';

const VISIBILITIES = { 'Is visible': 'expect_visible', 'Is gone': 'expect_hidden' } as const;

interface CheckComposerProps {
  found: PickedInPage;
  /** The gesture that the check follows. */
  entry: number;
  onClose: () => void;
}

function freePictureName(taken: string[]): string {
  let number = 1;
  while (taken.includes(`picture-${number}`)) number++;
  return `picture-${number}`;
}

export function CheckComposer({ found, entry, onClose }: CheckComposerProps): VNode {
  const screenshotName = freePictureName(pictureNamesOf(useEditing().recording));
  const { picked } = found;
  const kinds = kindsFor(picked);
  const [kind, setKind] = useState(kinds[0]);
  const [step, setStep] = useState(() => draftCheck(picked, kind, screenshotName));
  const selectors = selectorsFor(picked, kind);

  const switchKind = (other: CheckKind): void => {
    setKind(other);
    setStep(draftCheck(picked, other, screenshotName));
  };
  const check = { key: `added ${crypto.randomUUID()}`, step: placeStep(step, found), alternatives: selectors };
  return (
    <StepForm
      step={step}
      name="New check"
      edit={{ type: 'add-check', entry, check }}
      onClose={onClose}
      actions={<Button label="Add check" icon="plus" look="primary" />}
    >
      <h2 class="one-line">Check {nameTarget(picked.selectors[0])}</h2>
      <Choices label="What to check" look="segments" options={kinds} value={kind} onChange={switchKind} />
      {kind === 'Visibility' && (
        <Choices
          label="Expected"
          look="selectors"
          options={['Is visible', 'Is gone']}
          value={step.action === 'expect_hidden' ? 'Is gone' : 'Is visible'}
          onChange={(words) => setStep({ ...step, action: VISIBILITIES[words] } as StepInput)}
        />
      )}
      {step.action === 'expect_style' && (
        <Field
          label="Property"
          isCode
          value={step.prop ?? ''}
          suggestions={styleNames(picked)}
          onInput={(prop) => setStep({ ...step, prop, value: picked.styles[prop] ?? '' })}
        />
      )}
      <StepFields step={step} selectors={selectors} onChange={setStep} />
      <p class="hint">
        {kind === 'Screenshot'
          ? 'The first run stores the baseline; later runs compare with it.'
          : 'If the app is wrong now, enter what it should be.'}
      </p>
    </StepForm>
  );
}
