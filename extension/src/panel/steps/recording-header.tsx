// The header of a recording: its name, its state and its size.
import { titleOf } from '../../recording/title.ts';
import { counted } from '@witness/report-ui/parts';
import { kindOf } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { specStepsOf } from '../../recording/numbering.ts';
import type { Session } from '../../worker/session.ts';
import { Button } from '../controls.tsx';
import { siteOf } from '../site/start.ts';
import { useEditing } from './editing.ts';

function NameField(): VNode {
  const { recording, edit, replay } = useEditing();
  const [draft, setDraft] = useState<{ name: string; isSent?: boolean; over: string }>();
  // A sent name is shown until the stored one follows, so that the old one never flashes back.
  const name = draft && (!draft.isSent || draft.over === titleOf(recording)) ? draft.name : titleOf(recording);
  if (draft?.isSent && draft.over !== titleOf(recording)) setDraft(undefined);
  const commit = (): void => {
    if (!draft || draft.isSent) return;
    const isNew = draft.name.trim() !== titleOf(recording);
    setDraft(isNew ? { ...draft, isSent: true, over: titleOf(recording) } : undefined);
    if (isNew) edit({ type: 'rename', name: draft.name });
  };
  return (
    <input
      class="input name"
      aria-label="Name of the spec"
      placeholder={recording.imported?.name ?? 'Name this spec'}
      value={name}
      readOnly={replay.isBusy}
      onInput={({ currentTarget }) => setDraft({ name: currentTarget.value, over: titleOf(recording) })}
      onBlur={commit}
      onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(undefined))}
    />
  );
}

export function RecordingHeader({ session, onBack }: { session?: Session; onBack: () => void }): VNode {
  const { recording, afterSaving } = useEditing();
  const steps = specStepsOf(recording);
  const checks = steps.filter(({ step }) => kindOf(step) === 'check');
  const facts = [`${counted(steps.length, 'step')} (${counted(checks.length, 'check')})`, siteOf(recording)?.host];
  return (
    <>
      <h1 class="spoken">Steps</h1>
      <div class="title-bar">
        {!session && <Button label="All recordings" icon="back" look="quiet square" onClick={afterSaving(onBack)} />}
        <NameField />
        <span role="status">
          {session && (
            <span class={`badge state ${session.paused ? 'tone-warn' : 'tone-fail live'}`}>
              {session.paused ? 'Paused' : 'Recording'}
            </span>
          )}
        </span>
      </div>
      <p class="hint one-line facts">{facts.filter(Boolean).join(' · ')}</p>
    </>
  );
}
