// The leaderboard's pages for one agent (its results by task) and for one task (its prompt, and every agent).
import { Mark, Section } from '@witness/report-ui/parts';
import type { Task } from '../tasks.ts';
import { FILES, renderPage, TO_BOARD } from './page.tsx';
import type { RankedAgent } from './ranking.ts';
import { AgentName, reachedBy, StatsTable } from './stats-table.tsx';

export function agentPage({ agent, submitter, overall, byTask }: RankedAgent, tasks: Task[]): string {
  const rows = byTask.map((stats, index) => {
    const task = tasks[index] as Task;
    const name = (
      <>
        <a href={FILES.task(task)}>{task.title}</a>
        <span class="attempts" id={task.id}>
          {stats.records.map((record, at) => (
            <a key={at} href={FILES.record(record)} title={`Attempt ${at + 1}: ${record.verdict}`}>
              <Mark outcome={record.verdict} />
            </a>
          ))}
        </span>
      </>
    );
    return { name, stats };
  });
  return renderPage(
    agent.label,
    TO_BOARD,
    <>
      <div class="headline">
        <h1>
          {agent.label} <span class="badge tone-accent">{agent.mode}</span>
        </h1>
        <p class="soft">
          <strong>{agent.model}</strong> · {reachedBy(agent)} · from {submitter}
        </p>
        {agent.command && <pre class="quoted">{agent.command}</pre>}
      </div>
      <Section title="By task" aside={<span class="soft">Each mark opens that attempt’s evidence.</span>}>
        <StatsTable label="By task" subject="Task" rows={[...rows, { name: 'All tasks', stats: overall }]} />
      </Section>
    </>,
  );
}

export function taskPage(task: Task, index: number, ranking: RankedAgent[]): string {
  const rows = ranking
    .flatMap((entry) => {
      const stats = entry.byTask[index];
      return stats?.records.length ? { name: <AgentName entry={entry} anchor={`#${task.id}`} />, stats } : [];
    })
    .toSorted((one, other) => (other.stats.rate?.share ?? -1) - (one.stats.rate?.share ?? -1));
  return renderPage(
    task.title,
    TO_BOARD,
    <>
      <div class="headline">
        <h1>{task.title}</h1>
        <p class="soft">
          Its spec, two apps that pass and several that must fail are in <code>arena/tasks/{task.id}</code>.
        </p>
      </div>
      {rows.length > 0 && (
        <Section title="Results">
          <StatsTable label="Results" subject="Agent" rows={rows} />
        </Section>
      )}
      <Section title="Prompt">
        <pre class="card padded">{task.prompt}</pre>
      </Section>
    </>,
  );
}
