import { Mark, Section } from '@witness/report-ui/parts';
import type { Task } from '../tasks.ts';
import { FILES, renderPage, TO_BOARD } from './page.tsx';
import type { Standing } from './standings.ts';
import { AgentName, reachedBy, TallyTable } from './tally-table.tsx';

/** One agent's figures by task, each with its attempts. */
export function agentPage({ agent, submitter, overall, byTask }: Standing, tasks: Task[]): string {
  const rows = byTask.map((tally, index) => {
    const task = tasks[index] as Task;
    const name = (
      <>
        <a href={FILES.task(task)}>{task.title}</a>
        <span class="attempts" id={task.id}>
          {tally.records.map((record, at) => (
            <a key={at} href={FILES.record(record)} title={`Attempt ${at + 1}: ${record.verdict}`}>
              <Mark outcome={record.verdict} />
            </a>
          ))}
        </span>
      </>
    );
    return { name, tally };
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
        <TallyTable label="By task" subject="Task" rows={[...rows, { name: 'All tasks', tally: overall }]} />
      </Section>
    </>,
  );
}

/** One task's prompt, and every agent's figures on it. */
export function taskPage(task: Task, index: number, standings: Standing[]): string {
  const rows = standings
    .flatMap((standing) => {
      const tally = standing.byTask[index];
      return tally?.records.length ? { name: <AgentName standing={standing} anchor={`#${task.id}`} />, tally } : [];
    })
    .toSorted((one, other) => (other.tally.rate?.share ?? -1) - (one.tally.rate?.share ?? -1));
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
          <TallyTable label="Results" subject="Agent" rows={rows} />
        </Section>
      )}
      <Section title="Prompt">
        <pre class="card padded">{task.prompt}</pre>
      </Section>
    </>,
  );
}
