// Checks records for tampering and for changed tasks, as far as can be done without a browser.
import { isDeepStrictEqual } from 'node:util';
import { promptFor } from '../agents/prompts.ts';
import { filesIn } from '../agents/read-reply.ts';
import type { Task } from '../tasks.ts';
import { type ArenaRecord, MAX_ROUNDS, withChecksum, verdictOf } from './record.ts';
import type { Stored } from './store.ts';

/** `outdated`: sound as far as can be told, but made for a task or a spec that has changed since. */
export type Audited =
  | { file: string; status: 'sound'; record: ArenaRecord; task: Task }
  | { file: string; status: 'outdated' | 'altered' | 'unreadable'; problems: string[] };

/** What no run of the arena could have written, whatever the checksum says. */
function* contradictionsIn({ agent, rounds, verdict, error }: ArenaRecord, task: Task): Generator<string> {
  const most = MAX_ROUNDS[agent.mode];
  const last = rounds.at(-1)?.grade.verdict;
  if (rounds.length > most) yield `It has ${rounds.length} rounds, and ${agent.mode} allows ${most}.`;
  const isOver = last === 'PASS' || (last === 'FAIL' && rounds.length >= most);
  if (verdict !== (isOver ? last : verdictOf({ rounds, error })))
    yield `Its verdict, ${verdict}, does not follow from its rounds.`;
  if (!isOver && error === undefined) yield 'It ends early, and names no error.';
  for (const [index, { prompt, reply, app }] of rounds.entries()) {
    const [name, before] = [`Round ${index + 1}`, rounds[index - 1]];
    const isCommand = agent.command !== undefined;
    if (before && before.grade.verdict !== 'FAIL') yield `${name} follows one that did not fail.`;
    if (prompt !== promptFor(task, isCommand ? 'folder' : 'reply', before))
      yield `${name}'s prompt is not the arena's.`;
    if (!isCommand && !isDeepStrictEqual(app, { ...before?.app, ...filesIn(reply, before?.app) })) {
      yield `${name}'s app is not the one in its reply.`;
    }
  }
}

export function auditRecords(all: Stored[], tasks: Task[]): Audited[] {
  const seen = new Set<string>();
  return all.map((stored): Audited => {
    if (!stored.record) return { file: stored.file, status: 'unreadable', problems: [stored.problem] };
    const { file, record } = stored;
    const { id, sha256, specSha256 } = record.task;
    const task = tasks.find((one) => one.id === id && one.sha256 === sha256 && one.specSha256 === specSha256);
    const problems = task ? [...contradictionsIn(record, task)] : [];
    if (withChecksum(record).sha256 !== record.sha256) problems.unshift('It was changed after it was written.');
    else if (seen.has(record.sha256)) problems.unshift('It is a copy of another record.');
    else seen.add(record.sha256);
    if (problems.length > 0) return { file, status: 'altered', problems };
    if (task) return { file, status: 'sound', record, task };
    const problem = `It was made for another version of the task ${id}, or of its spec.`;
    return { file, status: 'outdated', problems: [problem] };
  });
}
