// The leaderboard's front page.
import { counted, Note, Section } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import type { Task } from '../tasks.ts';
import { FILES, renderPage } from './page.tsx';
import type { RankedAgent, Stats } from './ranking.ts';
import { AgentName, Table, StatsTable } from './stats-table.tsx';

const HOW_TO_RUN = `export LLM_API_KEY=… LLM_BASE_URL=…
node arena/run.mjs --agent MODEL/single --task all --repeat 3 --submitter NAME`;

const toneOf = ({ passed, judged }: Stats): string =>
  judged === 0 ? 'quiet' : passed === judged ? 'pass' : passed === 0 ? 'fail' : 'accent';

function ByTask({ ranking, tasks }: { ranking: RankedAgent[]; tasks: Task[] }): VNode {
  return (
    <Table label="Passes by task">
      <thead>
        <tr>
          <th class="name">Agent</th>
          {tasks.map((task) => (
            <th key={task.id} class="cell">
              <a href={FILES.task(task)}>{task.title}</a>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ranking.map((entry) => (
          <tr key={entry.key}>
            <th class="name" scope="row">
              <AgentName entry={entry} />
            </th>
            {entry.byTask.map((stats, index) => (
              <td key={index} class="cell">
                {stats.records.length === 0 ? (
                  <span class="soft">Not run</span>
                ) : (
                  <a class={`score tone-${toneOf(stats)}`} href={`${FILES.agent(entry)}#${tasks[index]?.id}`}>
                    {stats.judged > 0 ? `${stats.passed}/${stats.judged}` : 'ERROR'}
                  </a>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Results({ ranking, tasks }: { ranking: RankedAgent[]; tasks: Task[] }): VNode {
  const parts = [
    { title: 'Leaderboard', rows: ranking.filter(({ rank }) => rank !== undefined) },
    { title: 'Not ranked: some tasks have no verdict', rows: ranking.filter(({ rank }) => rank === undefined) },
  ];
  return (
    <>
      {parts
        .filter(({ rows }) => rows.length > 0)
        .map(({ title, rows }) => (
          <Section key={title} title={title}>
            <StatsTable
              label={title}
              subject="Agent"
              rows={rows.map((row) => ({ rank: row.rank, name: <AgentName entry={row} />, stats: row.overall }))}
            />
          </Section>
        ))}
      <Section title="By task">
        <ByTask ranking={ranking} tasks={tasks} />
      </Section>
      <Section title="How to read it">
        <ul class="card legend">
          <li>
            <strong>Pass rate</strong> weighs every task the same. Where two intervals overlap, the order says little.
          </li>
          <li>
            <strong>single</strong> is one answer. <strong>selfcheck</strong> may repair it twice, from the browser’s
            failures.
          </li>
          <li>
            <strong>Errors</strong> are attempts that got no verdict, as when the model’s server failed. They are not in
            the rate.
          </li>
          <li>
            <strong>Rounds, tokens, cost and time</strong> are means for an attempt. Names and prices are the
            submitter’s word.
          </li>
        </ul>
      </Section>
    </>
  );
}

export function indexPage(ranking: RankedAgent[], tasks: Task[], outdated: number): string {
  return renderPage(
    'Agent Arena',
    undefined,
    <>
      <div class="headline">
        <h1>Agent Arena</h1>
        <p class="soft">
          <strong>Can an agent ship a web app that works?</strong> Every agent gets the same{' '}
          {counted(tasks.length, 'task')}, and a real browser grades them. No model judges.
        </p>
        {outdated > 0 && <Note>Left out: {counted(outdated, 'record')} of tasks that have changed since.</Note>}
      </div>
      {ranking.length > 0 ? (
        <Results ranking={ranking} tasks={tasks} />
      ) : (
        <section class="card vacant">
          <h2>No model results yet</h2>
          <p class="soft">
            No run has been submitted for these tasks. The board shows submitted runs and nothing else.
          </p>
        </section>
      )}
      <Section title="Tasks">
        <ul class="tasks">
          {tasks.map((task) => (
            <li key={task.id} class="card">
              <a href={FILES.task(task)}>{task.title}</a>
              <p class="soft">{/^Build [^.]+\./m.exec(task.prompt)?.[0]}</p>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Add a result">
        <div class="card padded stack">
          <p>In a clone of Witness, with any OpenAI-compatible model:</p>
          <pre class="quoted">{HOW_TO_RUN}</pre>
          <p>
            Then open a pull request with the new files of <code>arena/results</code>. A maintainer replays every app in
            them.
          </p>
        </div>
      </Section>
    </>,
  );
}
