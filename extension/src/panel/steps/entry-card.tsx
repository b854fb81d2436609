// The card of one gesture, with its checks and warnings.
import { Icon, type IconName, Note } from '@witness/report-ui/parts';
import { type StepInput, wordingOf } from '@witness/shared-schema';
import type { ComponentChildren, VNode } from 'preact';
import { selectorOf, type StepAddress } from '../../recording/edits.ts';
import { inSpecOrder } from '../../recording/export.ts';
import type { Check, Entry, Warning } from '../../recording/model.ts';
import { signOutWarning } from '../../recording/signed-in.ts';
import { isFragile, warningsOf } from '../../recording/warnings.ts';
import { Button } from '../controls.tsx';
import { FailureNote } from '../replay/failure-note.tsx';
import { CheckWords } from './check-words.tsx';
import { useEditing } from './editing.ts';
import { StepEditor } from './step-editor.tsx';
import { StepNumber, StepStatus } from './step-number.tsx';

function iconOf({ action }: StepInput): IconName {
  if (['goto', 'back', 'forward', 'reload', 'close_tab', 'viewport'].includes(action)) return 'globe';
  return ['type', 'fill', 'press', 'paste'].includes(action) ? 'keyboard' : 'pointer';
}

interface RowProps {
  at: StepAddress;
  holder: Entry | Check;
  /** Stands before the row's button. */
  lead?: ComponentChildren;
  children: ComponentChildren;
}

/** Pointing at it outlines its element; pressing it opens its editor. */
function Row({ at, holder, lead, children }: RowProps): VNode {
  const { opened, open, point } = useEditing();
  const isOpen = opened?.entry === at.entry && opened.check === at.check;
  const [show, hide] = [(): void => point(holder.step), (): void => point()];
  return (
    <>
      <div class="line" onPointerEnter={show} onPointerLeave={hide}>
        <StepNumber at={at} />
        {lead}
        <button
          class="row"
          aria-expanded={isOpen}
          onClick={() => open(isOpen ? undefined : at)}
          onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && show()}
          onBlur={hide}
        >
          {children}
          <Icon name="chevron" />
        </button>
        <StepStatus at={at} />
      </div>
      <FailureNote at={at} />
      {/* A draft must not outlive the step that it was made from, as when more is typed or an edit is undone. */}
      {isOpen && <StepEditor key={JSON.stringify(holder.step)} at={at} holder={holder} />}
    </>
  );
}

/** Its own, or else that of its kind. */
function reasonOf({ key, step }: Check): string | undefined {
  if (step.reason) return step.reason;
  if (step.action === 'expect_view') return 'the page keeps its controls, layout and look';
  if (key === 'first target') return 'the journey begins with it';
  return key.startsWith('added ') ? 'added by you' : undefined;
}

function CheckRow({ entry, check }: { entry: number; check: Check }): VNode {
  const { edit } = useEditing();
  const at = { entry, check: check.key };
  const reason = reasonOf(check);
  const toggle = (
    <label class="toggle">
      <input
        type="checkbox"
        aria-label={wordingOf(check.step)}
        checked={!check.off}
        onChange={({ currentTarget }) => edit({ type: 'switch', at, on: currentTarget.checked })}
      />
    </label>
  );
  return (
    <li class={check.off ? 'check off' : 'check'}>
      <Row at={at} holder={check} lead={toggle}>
        <span>
          <CheckWords check={check} />
          {reason && <span class="hint reason">{reason}</span>}
          {isFragile(selectorOf(check.step)) && <span class="badge tone-warn">Fragile: found by position</span>}
        </span>
      </Row>
    </li>
  );
}

function WarningNote({ entry, warning: { kind, message, offer, known } }: { entry: number; warning: Warning }): VNode {
  const { edit, pick } = useEditing();
  if (kind === 'secret')
    return (
      <Note tone="quiet" icon="lock">
        {message}
      </Note>
    );
  const didNothing = kind === 'no-effect' || kind === 'unstyled-class';
  const accept = (step: StepInput): unknown =>
    edit({ type: 'add-check', entry, check: { key: `added ${crypto.randomUUID()}`, step } });
  return (
    <Note tone={kind === 'unstyled-class' || kind === 'failed-write' ? 'fail' : 'warn'}>
      {message}
      {kind === 'failed-write' && known?.kind === 'request' && (
        <div class="actions">
          <Button
            label="Accept the failure"
            onClick={() => edit({ type: 'accept-failed-write', entry, request: known })}
          />
        </div>
      )}
      {didNothing && (
        <div class="actions">
          {offer && <Button label="Expect a change" onClick={() => accept(offer)} />}
          <Button label="Say what should happen" onClick={() => pick(entry)} />
        </div>
      )}
    </Note>
  );
}

export function EntryCard({ entry }: { entry: Entry }): VNode {
  const { recording } = useEditing();
  const { id, step, checks } = entry;
  return (
    <li class="card entry">
      <Row at={{ entry: id }} holder={entry}>
        <span class="gesture-icon">
          <Icon name={iconOf(step)} />
        </span>
        <strong>
          {wordingOf(step)} {step.tab ? <span class="badge">tab {step.tab + 1}</span> : null}
        </strong>
      </Row>
      {checks.length > 0 && (
        <ul>
          {inSpecOrder(checks).map((check) => (
            <CheckRow key={check.key} entry={id} check={check} />
          ))}
        </ul>
      )}
      {[...warningsOf(entry), ...signOutWarning(recording, entry)].map((warning) => (
        <WarningNote key={warning.message} entry={id} warning={warning} />
      ))}
    </li>
  );
}
