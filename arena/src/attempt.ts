// Runs one attempt at a task: prompts the agent, grades its app, asks for repairs, and returns the record.
import manifest from 'witness-verify/package.json' with { type: 'json' };
import { type Agent, SetupError } from './agents/agent.ts';
import { promptFor } from './agents/prompts.ts';
import { gradeApp } from './grading/grade.ts';
import type { ArenaRecord, Grade, Round } from './records/record.ts';
import { INTERRUPTED, MAX_ROUNDS, RECORD_VERSION, verdictOf, withChecksum } from './records/record.ts';
import type { Redactor } from './records/redact.ts';
import type { Task } from './tasks.ts';

export interface AttemptOptions {
  agent: Agent;
  submission: Pick<ArenaRecord, 'submitter' | 'agent' | 'price'>;
  redact: Redactor;
  signal: AbortSignal;
  onRound(round: Round, number: number): void;
}

async function runRound(task: Task, before: Round | undefined, options: AttemptOptions): Promise<Round> {
  const { agent, redact, signal } = options;
  const prompt = promptFor(task, agent.delivery, before);
  const startedAt = performance.now();
  const work = await agent.work({ prompt, app: before?.app ?? {}, signal });
  const ms = Math.round(performance.now() - startedAt);
  // The answer has been paid for, so it is kept whatever becomes of the grading.
  const grade = await gradeApp(task, work.app, { signal }).catch(({ message }: Error): Grade => {
    return { verdict: 'ERROR', passed: 0, total: 0, failures: [], error: message, ms: 0 };
  });
  return { prompt, ...work, ms, grade: { ...grade, error: grade.error && redact.words(grade.error) } };
}

function errorOf(fault: string, rounds: Round[], signal: AbortSignal): string {
  if (signal.aborted) return INTERRUPTED;
  return rounds[0]?.grade.verdict === 'FAIL' ? `The repair gave no result, so the failure stands. ${fault}` : fault;
}

/** One attempt at a task. It throws only if the set-up or an interruption ends it before any answer. */
export async function attemptTask(task: Task, options: AttemptOptions): Promise<ArenaRecord> {
  const { submission, redact, signal } = options;
  const startedAt = new Date().toISOString();
  const rounds: Round[] = [];
  let fault: string | undefined;
  try {
    while (rounds.length < MAX_ROUNDS[submission.agent.mode]) {
      const round = await runRound(task, rounds.at(-1), options);
      options.onRound(round, rounds.push(round));
      if (round.grade.verdict === 'ERROR') fault = round.grade.error ?? 'The browser gave no verdict.';
      if (round.grade.verdict !== 'FAIL') break;
    }
  } catch (error) {
    if (rounds.length === 0 && (signal.aborted || error instanceof SetupError)) throw error;
    fault = redact.words((error as Error).message);
  }
  const error = fault === undefined ? undefined : errorOf(fault, rounds, signal);
  const outcome = { verdict: verdictOf({ rounds, error }), error };
  const { id, sha256, specSha256 } = task;
  const facts = { task: { id, sha256, specSha256 }, ...outcome, startedAt, witness: manifest.version };
  return withChecksum({ version: RECORD_VERSION, ...submission, ...facts, rounds });
}
