import manifest from 'witness-verify/package.json' with { type: 'json' };
import { type Agent, SetupFault } from './agents/agent.ts';
import { promptFor } from './agents/prompts.ts';
import { gradeApp } from './grading/grade.ts';
import { type ArenaRecord, type Grade, MOST_ROUNDS, RECORD_VERSION, type Round, sealed } from './records/record.ts';
import type { Scrubber } from './records/scrub.ts';
import type { Task } from './tasks.ts';

export interface AttemptOptions {
  agent: Agent;
  entrant: Pick<ArenaRecord, 'submitter' | 'agent' | 'price'>;
  scrub: Scrubber;
  signal: AbortSignal;
  onRound(round: Round, number: number): void;
}

async function playRound(task: Task, before: Round | undefined, options: AttemptOptions): Promise<Round> {
  const { agent, scrub, signal } = options;
  const prompt = promptFor(task, agent.delivery, before);
  const startedAt = performance.now();
  const work = await agent.work({ prompt, app: before?.app ?? {}, signal });
  const ms = Math.round(performance.now() - startedAt);
  // The answer has been paid for, so it is kept whatever becomes of the grading.
  const grade = await gradeApp(task, work.app, { signal }).catch((error: Error): Grade => ({
    verdict: 'ERROR',
    passed: 0,
    total: 0,
    failures: [],
    error: error.message,
    ms: 0,
  }));
  return { prompt, ...work, ms, grade: { ...grade, error: grade.error && scrub.words(grade.error) } };
}

/** One attempt at a task. It throws only if the set-up or an interruption ends it before any answer. */
export async function attemptTask(task: Task, options: AttemptOptions): Promise<ArenaRecord> {
  const { entrant, scrub, signal } = options;
  const startedAt = new Date().toISOString();
  const rounds: Round[] = [];
  let outcome: Pick<ArenaRecord, 'verdict' | 'error'> = { verdict: 'FAIL' };
  try {
    while (outcome.verdict === 'FAIL' && rounds.length < MOST_ROUNDS[entrant.agent.mode]) {
      const round = await playRound(task, rounds.at(-1), options);
      options.onRound(round, rounds.push(round));
      outcome = { verdict: round.grade.verdict, error: round.grade.error };
    }
  } catch (error) {
    if (rounds.length === 0 && (signal.aborted || error instanceof SetupFault)) throw error;
    outcome = { verdict: 'ERROR', error: signal.aborted ? 'Interrupted.' : scrub.words((error as Error).message) };
  }
  const { id, sha256, specSha256 } = task;
  const facts = { task: { id, sha256, specSha256 }, ...outcome, startedAt, witness: manifest.version };
  return sealed({ version: RECORD_VERSION, ...entrant, ...facts, rounds });
}
