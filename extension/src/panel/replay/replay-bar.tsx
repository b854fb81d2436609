// The verdict of a recording, and the buttons that replay, stabilize and save it.
import { counted, Mark, Note } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { secretNamesOf } from '../../recording/warnings.ts';
import { Button, useFocusWithin } from '../controls.tsx';
import { PairLine } from '../project/pair-view.tsx';
import { fileOf, saveToProject } from '../project/project-files.ts';
import { type Paired, ProjectContext } from '../project/use-project.ts';
import { useEditing } from '../steps/editing.ts';
import { Say, useAttempt } from '../toast.tsx';
import type { Run } from './use-replay.ts';

/** Undefined while there is no report. */
export function useReportOpener(): (() => void) | undefined {
  const port = useContext(ProjectContext).paired?.pairing.port;
  const report = useEditing().replay.run?.outcome?.report;
  return port && report ? () => void browser.tabs.create({ url: `http://127.0.0.1:${port}${report}` }) : undefined;
}

function wordsOf({ job, phase, words, outcome }: Run): string {
  if (phase === 'recording') return 'Recording in the window that opened.';
  if (!outcome) return job.name === 'stabilize' ? `Stabilizing${words ? `: ${words}` : ''}…` : 'Replaying…';
  if (outcome.verdict === 'ERROR') return 'No verdict';
  if (job.name === 'continue') return 'The replay did not get that far';
  if (job.name === 'stabilize') return outcome.verdict === 'PASS' ? 'Stable in every replay' : 'Not stable';
  const passed = outcome.steps.filter(({ result }) => result.status === 'passed');
  return `${passed.length} of ${counted(outcome.steps.length, 'step')}`;
}

function Status(): VNode {
  const { run, isOutdated } = useEditing().replay;
  const openReport = useReportOpener();
  const verdict = isOutdated ? undefined : run?.outcome?.verdict;
  return (
    <div class="replay-status" hidden={!run}>
      {verdict && (
        <span aria-hidden="true">
          <Mark outcome={verdict} />
        </span>
      )}
      <p role="status">
        {verdict && <strong>{verdict} </strong>}
        <span class="soft">{isOutdated ? 'Changed since the last replay' : run && wordsOf(run)}</span>
      </p>
      {openReport && <Button label="Report" look="quiet" onClick={openReport} />}
    </div>
  );
}

function WritesQuestion({ job, writes = [] }: Run): VNode {
  const { start, stop } = useEditing().replay;
  const question = useFocusWithin<HTMLDivElement>('[tabindex]');
  return (
    <div ref={question} onKeyDown={({ key }) => key === 'Escape' && stop()}>
      <div class="stack" role="alertdialog" aria-labelledby="writes-question" tabIndex={-1}>
        <Note>
          <strong id="writes-question">Each replay would repeat this journey’s writes. Send them?</strong>
          {writes.map((write) => (
            <p key={write} class="code">
              {write}
            </p>
          ))}
          <p class="hint">
            Your answer holds while this recording is open. With a <code>reset</code> command in witness.config.json,
            Witness need not ask.
          </p>
        </Note>
        <div class="actions">
          <span class="spacer" />
          <Button label="Cancel" look="quiet" onClick={stop} />
          <Button label="Send them" look="primary" onClick={() => start(job, true)} />
        </div>
      </div>
    </div>
  );
}

function SaveButton({ paired }: { paired: Paired }): VNode {
  const { recording, replay, afterSaving } = useEditing();
  const { refresh } = useContext(ProjectContext);
  const say = useContext(Say);
  const attempt = useAttempt();
  const own = fileOf(recording, paired);
  const save = async (): Promise<void> => {
    if (own && own.revision === undefined)
      return say({ text: `“witness record” saves this to ${own.file} as you go.` });
    const file = await saveToProject(recording.id, paired);
    refresh();
    const secrets = secretNamesOf(recording);
    const sentences = [
      own && own.file !== file ? `${own.file} has changed on disk, so this was saved as ${file}.` : `Saved ${file}.`,
      !own && secrets.length > 0 && `To run it from a terminal, set ${secrets.join(', ')} in .env.`,
    ];
    say({ text: sentences.filter(Boolean).join(' ') });
  };
  return (
    <Button
      label={own?.isSaved ? 'Saved' : 'Save to project'}
      icon={own?.isSaved ? 'check' : undefined}
      title={own?.file}
      disabled={replay.isBusy}
      onClick={afterSaving(() => attempt(save))}
    />
  );
}

/** After a failure has been mended, its buttons go, and replaying is the next move. */
export const focusReplay = (): void => document.querySelector<HTMLElement>('.replay-buttons button:enabled')?.focus();

export function ReplayBar(): VNode {
  const { replay, afterSaving } = useEditing();
  const { paired, showPairing } = useContext(ProjectContext);
  const { run, isBusy, start, stop } = replay;
  const isAsking = run?.phase === 'asking';
  /** The button of the running job becomes Stop, so that the focus stays on it. */
  const jobButton = (name: 'replay' | 'stabilize', label: string): VNode =>
    isBusy && (run?.job.name === 'stabilize') === (name === 'stabilize') ? (
      <Button label="Stop" icon="stop" look="primary stop" onClick={stop} />
    ) : (
      <Button
        label={label}
        icon={name === 'replay' ? 'play' : undefined}
        look={name === 'replay' ? 'primary' : ''}
        disabled={isBusy}
        onClick={afterSaving(() => start({ name }))}
      />
    );
  return (
    <>
      {isAsking ? <WritesQuestion {...run} /> : <Status />}
      {paired ? (
        <div class="actions transport replay-buttons" hidden={isAsking}>
          {jobButton('replay', 'Replay')}
          {jobButton('stabilize', 'Stabilize')}
          <SaveButton paired={paired} />
        </div>
      ) : (
        <PairLine onPair={afterSaving(showPairing)} />
      )}
    </>
  );
}
