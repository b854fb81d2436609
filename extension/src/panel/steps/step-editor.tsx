// The editor that opens under a step.
import { fieldsOf, kindOf, type StepInput, wordingOf } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { applyEdit, enteredText, moved, selectorChoices, selectorOf, type StepAddress } from '../../recording/edits.ts';
import type { Check, Entry, Recording } from '../../recording/model.ts';
import { addressKey, specStepsOf } from '../../recording/numbering.ts';
import { findRepeats, type Repeat } from '../../recording/repeats.ts';
import { freeVariable } from '../../recording/hide-secret.ts';
import { Button, Tick } from '../controls.tsx';
import { ProjectContext } from '../project/use-project.ts';
import { useEditing } from './editing.ts';
import { StepFields, StepForm } from './step-form.tsx';

const MOST_WORDS = 3;

/** From the field's own name, and unlike any other secret's. */
function suggestVariable(step: StepInput, recording: Recording): string {
  const selector = selectorOf(step)?.split(' >> ').at(-1) ?? '';
  const words = (/"(.*)"/.exec(selector)?.[1] ?? selector).toUpperCase().match(/[A-Z\d]+/g) ?? ['SECRET'];
  return freeVariable(recording, `WITNESS_${words.slice(0, MOST_WORDS).join('_')}`);
}

const viewsIn = (recording: Recording, besides: number): number =>
  specStepsOf(recording).filter(({ at, step }) => at.entry !== besides && step.action === 'expect_view').length;

function GestureTools({ entry }: { entry: number }): VNode {
  const { recording, edit, pick } = useEditing();
  const { entries } = recording;
  const addCheck = (
    <Button label="Add a check after this step" icon="pick" look="quiet square" onClick={() => pick(entry)} />
  );
  if (entries[0]?.id === entry) return addCheck;
  const remove = (): void => {
    const removal = { type: 'remove', at: { entry } } as const;
    const costsViews = viewsIn(applyEdit(recording, removal), entry) < viewsIn(recording, entry);
    void edit(
      removal,
      `Deleted the step and its checks.${costsViews ? ' Later views may show what it did, so they are switched off.' : ''}`,
    );
  };
  return (
    <>
      {addCheck}
      {([-1, 1] as const).map((by) => (
        <Button
          key={by}
          label={by < 0 ? 'Move up' : 'Move down'}
          icon={by < 0 ? 'up' : 'down'}
          look="quiet square"
          repeats
          disabled={!moved(entries, entry, by)}
          onClick={() => edit({ type: 'move', entry, by })}
        />
      ))}
      <Button label="Delete step" icon="trash" look="quiet square" onClick={remove} />
    </>
  );
}

function ContinueButton({ entry }: { entry: number }): VNode | null {
  const { replay, afterSaving, isLive } = useEditing();
  if (!useContext(ProjectContext).paired || isLive) return null;
  return (
    <Button
      label="Continue from here"
      icon="record"
      title="Replays up to here in a new window, and records on there"
      onClick={afterSaving(() => replay.start({ name: 'continue', entry }))}
    />
  );
}

export function StepEditor({ at, holder }: { at: StepAddress; holder: Entry | Check }): VNode {
  const { recording, edit, close, numbers } = useEditing();
  const [step, setStep] = useState(holder.step);
  /** The person's own ticks in the list of later steps, by `addressKey`. */
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const [oldText, newText] = [enteredText(holder.step), enteredText(step)];
  const isSecret = 'env' in step && step.env !== undefined;
  const canBeSecret = kindOf(step) === 'gesture' && 'env' in fieldsOf(step.action) && (isSecret || 'text' in step);
  const repeats =
    oldText && newText && newText !== oldText ? findRepeats(recording.entries, at.entry, oldText, newText) : [];
  const follows = (repeat: Repeat): boolean => chosen[addressKey(repeat.at)] ?? repeat.isEcho;

  const setSecret = (on: boolean): void => {
    const fields = on
      ? { text: undefined, env: suggestVariable(step, recording) }
      : { text: oldText ?? '', env: undefined };
    setStep({ ...step, ...fields } as StepInput);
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
      earlier={holder.step}
      edit={{ type: 'change', at, step, also: repeats.filter(follows).map((repeat) => repeat.at) }}
      onClose={close}
      tools={tools}
      actions={<Button label="Save" look="primary" />}
    >
      <StepFields step={step} selectors={selectorChoices(holder)} onChange={setStep}>
        {repeats.length > 0 && (
          <fieldset class="field">
            <legend>Change it in these later steps too</legend>
            {repeats.map((repeat) => {
              const key = addressKey(repeat.at);
              const label = `${numbers.has(key) ? `${numbers.get(key)}. ` : ''}${wordingOf(repeat.step)}`;
              return (
                <Tick
                  key={key}
                  label={label}
                  checked={follows(repeat)}
                  onChange={(on) => setChosen({ ...chosen, [key]: on })}
                />
              );
            })}
          </fieldset>
        )}
        {step.action === 'expect_view' && (
          <details class="preview">
            <summary>What the view holds</summary>
            <pre tabIndex={0}>{step.outline?.join('\n')}</pre>
          </details>
        )}
        {canBeSecret && <Tick label="Secret: keep it out of the spec" checked={isSecret} onChange={setSecret} />}
      </StepFields>
      {at.check === undefined && <ContinueButton entry={at.entry} />}
    </StepForm>
  );
}
