// The `run` command: has an agent attempt the tasks, and stores a record of each attempt.
import { accessSync, constants, mkdirSync } from 'node:fs';
import { commandAgent } from '../agents/command-agent.ts';
import { modelAgent } from '../agents/model-agent.ts';
import { attemptTask, type AttemptOptions } from '../attempt.ts';
import { withIsolatedApp } from '../grading/network-isolation.ts';
import { auditRecords } from '../records/audit.ts';
import { type ArenaRecord, submissionKey, type Round } from '../records/record.ts';
import { createRedactor } from '../records/redact.ts';
import { readRecords, storeRecord } from '../records/store.ts';
import type { Task } from '../tasks.ts';
import { shownPath, type CommandContext } from './command.ts';
import { parseRunFlags, type RunFlags } from './run-flags.ts';

/** After this many, the error is unlikely to be temporary. */
const MAX_ERRORS_IN_A_ROW = 3;
const RESUME_HINT = 'Run the same command again to go on.';

function roundLine({ grade, note }: Round, number: number): string {
  const why = [note, grade.failures[0]?.detail].filter(Boolean).join(' ');
  return `  round ${number}: ${grade.verdict} (${grade.passed}/${grade.total}) ${why}`.trimEnd();
}

function attemptOptions(flags: RunFlags, { env, signal, say }: CommandContext): AttemptOptions {
  const { command, mode, submitter, price, timeLimitMs } = flags;
  const agent = command ? commandAgent({ command, env, timeLimitMs }) : modelAgent({ ...flags, env, say });
  const redact = createRedactor(env);
  // A local server may know its model by the path of a file.
  const model = redact.words(flags.model.replace(/^([A-Z]:)?[\\/].*[\\/]/, ''));
  const submission = { submitter, agent: { model, label: flags.label ?? model, mode, ...agent.facts }, price };
  return { agent, submission, redact, signal, onRound: (round, number) => say(roundLine(round, number)) };
}

/** The attempts that are still due. Tasks take turns, so that a run which is cut short has covered them evenly. */
function remainingAttempts({ tasks, repeat }: RunFlags, records: ArenaRecord[]): { task: Task; number: number }[] {
  const judged = (task: Task): number =>
    records.filter((record) => record.task.id === task.id && record.verdict !== 'ERROR').length;
  return Array.from({ length: repeat }, (_, done) =>
    tasks.filter((task) => judged(task) <= done).map((task) => ({ task, number: done + 1 })),
  ).flat();
}

export async function run(args: string[], context: CommandContext): Promise<number> {
  const { signal, say } = context;
  const flags = parseRunFlags(args);
  const options = attemptOptions(flags, context);
  mkdirSync(flags.results, { recursive: true });
  accessSync(flags.results, constants.W_OK);
  const records = auditRecords(readRecords([flags.results]), flags.tasks)
    .flatMap((audited) => (audited.status === 'sound' ? audited.record : []))
    .filter((record) => submissionKey(record) === submissionKey(options.submission));
  const due = remainingAttempts(flags, records);
  const planned = flags.tasks.length * flags.repeat;
  if (due.length < planned) say(`Already recorded: ${planned - due.length} of ${planned}.`);
  // Before anything is paid for.
  if (due.length > 0) await withIsolatedApp({}, [], (pool) => pool.get('chromium'));

  let errorsInARow = 0;
  for (const { task, number } of due) {
    if (signal.aborted || errorsInARow >= MAX_ERRORS_IN_A_ROW) break;
    say(`${task.id}, attempt ${number} of ${flags.repeat}`);
    const record = await attemptTask(task, options);
    say(`  ${record.verdict} ${shownPath(storeRecord(flags.results, record))}`);
    if (record.error) say(`  ${record.error}`);
    errorsInARow = record.verdict === 'ERROR' ? errorsInARow + 1 : 0;
    records.push(record);
  }

  const stats = (['PASS', 'FAIL', 'ERROR'] as const).map(
    (verdict) => `${records.filter((record) => record.verdict === verdict).length} ${verdict}`,
  );
  say(`\n${options.submission.agent.label}/${flags.mode}: ${stats.join(', ')}`);
  const left = remainingAttempts(flags, records).length;
  if (left > 0) say(`Still without a verdict: ${left} of ${planned}. ${RESUME_HINT}`);
  return left > 0 ? 2 : 0;
}
