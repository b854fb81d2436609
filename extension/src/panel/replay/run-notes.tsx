// What a run has to say besides the verdicts of the listed steps.
import { Note } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useEditing } from '../steps/editing.ts';
import { Evidence } from './failure-note.tsx';

export function RunNotes(): VNode | null {
  const { run, isOutdated } = useEditing().replay;
  if (!run?.outcome || isOutdated) return null;
  const { verdict, steps, problems, notices } = run.outcome;
  return (
    <>
      {steps.map(
        ({ index, result }) =>
          index === undefined && result.status === 'failed' && <Evidence key={result.number} result={result} />,
      )}
      {problems.length + notices.length > 0 && (
        <section class="stack run-notes" tabIndex={-1} aria-label="From the runner">
          {problems.map((problem) => (
            <Note key={problem} tone={verdict === 'ERROR' ? 'warn' : 'fail'}>
              {problem}
            </Note>
          ))}
          {notices.length > 0 && (
            <Note tone="quiet" icon="info">
              {notices.map((notice) => (
                <p key={notice}>{notice}</p>
              ))}
            </Note>
          )}
        </section>
      )}
    </>
  );
}
