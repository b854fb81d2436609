// Has the paired runner replay, stabilize or continue a recording, and keeps what comes of it.
import type { StepInput } from '@witness/shared-schema';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { splitAfter } from '../../recording/continued.ts';
import { digestOf } from '../../recording/export.ts';
import type { Recording } from '../../recording/model.ts';
import { addressKey, specStepsOf } from '../../recording/numbering.ts';
import type { JobOutcome, Progress, StepOutcome } from '../../recording/pair-api.ts';
import { loadRecording, saveRecording } from '../../recording/storage.ts';
import { loadSecrets, saveSecrets } from '../../worker/secrets.ts';
import { draftOf } from '../project/project-files.ts';
import { callRunner } from '../project/runner-calls.ts';
import { type Paired, ProjectContext } from '../project/use-project.ts';
import type { Editing } from '../steps/editing.ts';
import { Say } from '../toast.tsx';

type JobRequest = { name: 'replay' | 'stabilize' } | { name: 'continue'; entry: number };

/** What became of a step, and the step as it was then. */
export interface StepMark extends Partial<StepOutcome> {
  step: StepInput;
  status: StepOutcome['result']['status'] | 'ERROR';
}

export interface Run {
  job: JobRequest;
  /** `recording`: the replay has ended, and the person goes on in its window. `asking`: about `writes`. */
  phase: 'running' | 'recording' | 'asking' | 'done';
  /** Of the spec that the run is about. */
  digest: string;
  /** By `addressKey`. */
  marks: Map<string, StepMark>;
  words?: string;
  writes?: string[];
  outcome?: JobOutcome;
}

export interface Replaying {
  run?: Run;
  /** The recording must not change now. */
  isBusy: boolean;
  /** It has changed since the run. */
  isOutdated: boolean;
  /** `allowWrites` holds from then on, for as long as the recording is open. */
  start: (job: JobRequest, allowWrites?: boolean) => void;
  /** Stops the job, or declines its question. */
  stop: () => void;
}

/** Of the steps that an `include` stands for, the first that did not pass counts. */
function withOutcomes(
  marks: Run['marks'],
  steps: ReturnType<typeof specStepsOf>,
  outcomes: StepOutcome[],
): Run['marks'] {
  const marked = new Map(marks);
  for (const outcome of outcomes) {
    const { at, step } = steps[outcome.index ?? -1] ?? {};
    if (!at || !step || (marked.get(addressKey(at))?.status ?? 'passed') !== 'passed') continue;
    marked.set(addressKey(at), { ...outcome, step, status: outcome.result.hasError ? 'ERROR' : outcome.result.status });
  }
  return marked;
}

export function useReplay(shown: Recording, edit: Editing['edit']): Replaying {
  const { paired, refresh } = useContext(ProjectContext);
  const say = useContext(Say);
  const [run, setRun] = useState<Run>();
  const mayWrite = useRef(false);
  const leaving = useRef(new AbortController());
  useEffect(() => () => leaving.current.abort(), []);
  const { id } = shown;

  async function carryOut(job: JobRequest, runner: Paired): Promise<void> {
    // A form may have been saved a moment ago.
    const whole = (await loadRecording(id))!;
    const split = job.name === 'continue' ? splitAfter(whole, job.entry) : undefined;
    const recording = split?.start ?? whole;
    const steps = specStepsOf(recording);
    let state: Run = { job, phase: 'running', digest: digestOf(whole), marks: new Map() };
    const update = (change: Partial<Run>): void => setRun((state = { ...state, ...change }));
    update({});

    async function onProgress(progress: Progress): Promise<void> {
      if ('step' in progress) return update({ marks: withOutcomes(state.marks, steps, [progress.step]) });
      if ('words' in progress) return update({ words: progress.words, marks: new Map() });
      await Promise.all([saveRecording(split!.join(progress.recording)), saveSecrets(id, progress.secrets)]);
      update({ phase: 'recording' });
    }

    const given = { ...draftOf(recording, runner), secrets: await loadSecrets(id), allowWrites: mayWrite.current };
    const options = { signal: leaving.current.signal, onProgress };
    const end = await callRunner(runner.pairing, job.name, split ? { ...given, recording } : given, options).catch(
      (error: Error): JobOutcome => ({ verdict: 'ERROR', steps: [], problems: [error.message], notices: [] }),
    );
    refresh();
    if ('writes' in end) return update({ phase: 'asking', writes: end.writes, marks: new Map() });
    if ('isStopped' in end || (state.phase === 'recording' && end.verdict !== 'ERROR')) return setRun(undefined);
    if (job.name !== 'stabilize' || end.verdict !== 'PASS')
      return update({ phase: 'done', outcome: end, marks: withOutcomes(new Map(), steps, end.steps) });

    if (end.text && !(await edit({ type: 'rewrite', text: end.text, what: 'stabilizing' }))) return setRun(undefined);
    // Every step of the new spec has held, or was skipped as optional.
    const stable = (await loadRecording(id))!;
    const marks = specStepsOf(stable).map(({ at, step }): [string, StepMark] => {
      const status = state.marks.get(addressKey(at))?.status === 'skipped' ? 'skipped' : 'passed';
      return [addressKey(at), { step, status }];
    });
    update({ phase: 'done', outcome: end, digest: digestOf(stable), marks: new Map(marks) });
  }

  const fail = (error: Error): void => {
    setRun(undefined);
    say({ text: error.message, isError: true });
  };
  const isBusy = run?.phase === 'running' || run?.phase === 'recording';
  return {
    run,
    isBusy,
    isOutdated: run?.phase === 'done' && run.digest !== digestOf(shown),
    start(job, allowWrites = false) {
      mayWrite.current ||= allowWrites;
      if (paired && !isBusy) carryOut(job, paired).catch(fail);
    },
    stop: () => void (paired && isBusy ? callRunner(paired.pairing, 'stop', {}).catch(fail) : setRun(undefined)),
  };
}
