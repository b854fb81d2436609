// The editor that opens under a step.
import { counted } from '@witness/report-ui/parts';
import { fieldsOf, kindOf, type StepInput } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { enteredText, moved, selectorChoices, selectorOf, type StepAddress } from '../../recording/edits.ts';
import type { Check, Entry, Recording } from '../../recording/model.ts';
import { countRepeats } from '../../recording/repeats.ts';
import { freeVariable } from '../../recording/hide-secret.ts';
import { Button, Tick } from '../controls.tsx';
import { useEditing } from './editing.ts';
import { StepFields, StepForm } from './step-form.tsx';

const MOST_WORDS = 3;

/** From the field's own name, and unlike any other secret's. */
function suggestVariable(step: StepInput, recording: Recording): string {
  const selector = selectorOf(step)?.split(' >> ').at(-1) ?? '';
  const words = (/"(.*)"/.exec(selector)?.[1] ?? selector).toUpperCase().match(/[A-Z\d]+/g) ?? ['SECRET'];
  return freeVariable(recording, `WITNESS_${words.slice(0, MOST_WORDS).join('_')}`);
}

function GestureTools({ entry }: { entry: number }): VNode {
  const { recording, edit, pick } = useEditing();
  const { entries } = recording;
  const addCheck = (
    <Button label="Add a check after this step" icon="pick" look="quiet square" onClick={() => pick(entry)} />
  );
  if (entries[0]?.id === entry) return addCheck;
  return (
    <>
      {addCheck}
      {([-1, 1] as const).map((by) => (
        <Button
          key={by}
          label={by < 0 ? 'Move up' : 'Move down'}
          icon={by < 0 ? 'up' : 'down'}
          look="quiet square"
          disabled={!moved(entries, entry, by)}
          onClick={() => edit({ type: 'move', entry, by })}
        />
      ))}
      <Button
        label="Delete step"
        icon="trash"
        look="quiet square"
        onClick={() => edit({ type: 'remove', at: { entry } }, 'Deleted the step and its checks.')}
      />
    </>
  );
}

export function StepEditor({ at, holder }: { at: StepAddress; holder: Entry | Check }): VNode {
  const { recording, edit, open } = useEditing();
  const [step, setStep] = useState(holder.step);
  const [everywhere, setEverywhere] = useState(true);
  const [oldText, newText] = [enteredText(holder.step), enteredText(step)];
  const isSecret = 'env' in step && step.env !== undefined;
  const canBeSecret = kindOf(step) === 'gesture' && 'env' in fieldsOf(step.action) && (isSecret || 'text' in step);
  const repeats = oldText && newText && newText !== oldText ? countRepeats(recording.entries, at.entry, oldText) : 0;

  const setSecret = (on: boolean): void => {
    const fields = on
      ? { text: undefined, env: suggestVariable(step, recording) }
      : { text: oldText ?? '', env: undefined };
    setStep({ ...step, ...fields } as StepInput);
  };
  const save = (): void => {
    if (step !== holder.step) edit({ type: 'change', at, step, everywhere });
    open();
  };
  // While it records, the recorder would write its own check again; that one is switched off instead.
  const canDelete = 'key' in holder && !holder.source;
  const tools =
    at.check === undefined ? (
      <GestureTools entry={at.entry} />
    ) : (
      canDelete && (
        <Button
          label="Delete check"
          icon="trash"
          look="quiet square"
          onClick={() => edit({ type: 'remove', at }, 'Deleted the check.')}
        />
      )
    );

  return (
    <StepForm
      step={step}
      name="Edit step"
      place={recording.entries.findIndex(({ id }) => id === at.entry)}
      onSubmit={save}
      onCancel={() => open()}
      tools={tools}
      actions={<Button label="Save" look="primary" />}
    >
      <StepFields step={step} selectors={selectorChoices(holder)} onChange={setStep}>
        {repeats > 0 && (
          <Tick
            label={`Change it in ${counted(repeats, 'later step')} too`}
            checked={everywhere}
            onChange={setEverywhere}
          />
        )}
        {canBeSecret && <Tick label="Secret: keep it out of the spec" checked={isSecret} onChange={setSecret} />}
      </StepFields>
    </StepForm>
  );
}
