// The leaderboard's page for one attempt: each round's prompt, app and grade.
import { counted, duration, Headline, Mark, Note, Section, WithSwatches } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { type ArenaRecord, submissionKey, type Round } from '../records/record.ts';
import type { Task } from '../tasks.ts';
import { FILES, renderPage } from './page.tsx';

/** An app is shown as text. Served as a page, it would run on the board's origin. */
function Quoted({ name, text }: { name: string; text: string }): VNode {
  return (
    <details>
      <summary>{name}</summary>
      <pre class="quoted">{text}</pre>
    </details>
  );
}

function RoundCard({ prompt, reply, note, app, tokens, ms, grade }: Round): VNode {
  const facts = [duration(ms), tokens && `${tokens.input} tokens in, ${tokens.output} out`, grade.browser];
  return (
    <div class="card padded stack">
      <p class="outcome">
        <Mark outcome={grade.verdict} />
        <strong>
          {grade.passed} of {counted(grade.total, 'step')} passed
        </strong>
        <span class="soft">{facts.filter(Boolean).join(' · ')}</span>
      </p>
      {note && <Note>{note}</Note>}
      {grade.failures.map(({ step, wording, detail }, index) => (
        <Note key={index} tone="fail" icon="cross">
          <strong>{step > 0 ? `Step ${step}: ${wording}` : wording}</strong>
          <p>
            <WithSwatches text={detail} />
          </p>
        </Note>
      ))}
      <div>
        <Quoted name="Prompt" text={prompt} />
        <Quoted name="Reply" text={reply} />
        {Object.entries(app).map(([path, text]) => (
          <Quoted key={path} name={`File: ${path}`} text={text} />
        ))}
      </div>
    </div>
  );
}

export function recordPage(record: ArenaRecord, task: Task): string {
  const { agent, submitter, verdict, error, rounds } = record;
  const receipt = {
    Started: record.startedAt,
    Witness: record.witness,
    'Task SHA-256': record.task.sha256,
    'Spec SHA-256': record.task.specSha256,
  };
  return renderPage(
    `${verdict} ${task.title}`,
    { href: FILES.agent({ key: submissionKey(record) }), words: 'All attempts' },
    <>
      <Headline
        verdict={verdict}
        title={task.title}
        facts={[agent.label, agent.mode, `from ${submitter}`, counted(rounds.length, 'round')]}
        outcomes={rounds.map(({ grade }) => grade.verdict)}
      >
        {error && <Note>{error}</Note>}
      </Headline>
      {rounds.map((round, index) => (
        <Section key={index} title={`Round ${index + 1}`}>
          <RoundCard {...round} />
        </Section>
      ))}
      <Section title="Receipt" aside={<a href={FILES.record(record, 'json')}>The record as JSON</a>}>
        <dl class="card receipt">
          {Object.entries(receipt).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <code>{value}</code>
              </dd>
            </div>
          ))}
        </dl>
      </Section>
    </>,
  );
}
