// Carries out what a paired panel asks for, one replay at a time.
import { randomUUID } from 'node:crypto';
import type { Job, PairCalls, Progress } from '@witness/extension/pair';
import { isRecord } from '@witness/shared-schema';
import { isTotpVariable } from '@witness/shared-schema/secrets';
import * as z from 'zod';
import { WritesRefused } from '../refine/hold-writes.ts';
import { loadConfig, withConfig } from '../spec/config.ts';
import { continueRecording, type WindowOptions } from './continue-recording.ts';
import { type DraftOptions, type Replayed, replayDraft, stabilizeDraft } from './replay-draft.ts';
import { SpecFolder } from './spec-folder.ts';

/** Reports hold their pictures, and are kept in memory so that nothing but specs is written to the project. */
const REPORTS_KEPT = 10;

export interface ProjectOptions
  extends
    WindowOptions,
    Pick<DraftOptions, 'cwd' | 'url' | 'reset' | 'secretsFile' | 'env' | 'browserPath' | 'ignoreHttpsErrors'> {
  /** The file that `witness record` writes, which may be outside the spec folder. */
  recordedFile?: string;
}

interface Caller {
  /** Aborts when the panel has gone. */
  signal: AbortSignal;
  tell(progress: Progress): void;
}

interface Calls {
  call(name: string, given: unknown, caller: Caller): Promise<unknown>;
  /** Their HTML, by path. */
  reports: Map<string, string>;
  stop(): Promise<null>;
}

type Answer<Name extends keyof PairCalls> = ReturnType<PairCalls[Name]>;
type Handlers = {
  [Name in Exclude<keyof PairCalls, 'pair' | 'prove'>]: (
    given: unknown,
    caller: Caller,
  ) => Answer<Name> | Promise<Answer<Name>>;
};

const draft = z.object({
  text: z.string(),
  name: z.string(),
  file: z.string().optional(),
  revision: z.string().optional(),
});
const secret = z.object({
  variable: z.string().startsWith('WITNESS_'),
  value: z.string(),
  kind: z.string(),
  account: z.string().optional(),
});
const job = draft.extend({ secrets: z.record(z.string(), secret), allowWrites: z.boolean() });
/** The recording is only handed on, to the extension in the new window. */
const continued = job.extend({ recording: z.custom<Parameters<PairCalls['continue']>[0]['recording']>(isRecord) });

export function createCalls(options: ProjectOptions): Calls {
  const folder = new SpecFolder(options.cwd, options.recordedFile);
  const reports = new Map<string, string>();
  let running: { stopping: AbortController; done: Promise<unknown> } | undefined;

  async function stop(): Promise<null> {
    running?.stopping.abort();
    await running?.done;
    return null;
  }

  function keepReport(html: string): string {
    const path = `/reports/${randomUUID()}`;
    reports.set(path, html);
    if (reports.size > REPORTS_KEPT) reports.delete(reports.keys().next().value!);
    return path;
  }

  /** `isWhole`: the draft is all of its spec, so its verdict is the spec's. */
  async function run(
    given: Job,
    { signal: gone, tell }: Caller,
    work: (options: DraftOptions) => Promise<Replayed>,
    isWhole = true,
  ): Promise<Answer<'replay'>> {
    if (running) throw new Error('The runner is busy with another replay. Try again when that has ended.');
    const stopping = new AbortController();
    const signal = AbortSignal.any([gone, stopping.signal]);
    // A one-time code is used up.
    const typed = Object.values(given.secrets).flatMap(({ variable, value }) =>
      isTotpVariable(variable) ? [] : [[variable, value]],
    );
    const env = { ...(options.env ?? process.env), ...Object.fromEntries(typed) };
    const working = folder.place(given).then((placed) => {
      // The config is read anew, as each command would. `witness record` has applied it already, to the app that it opened.
      const app = options.recordedFile ? options : withConfig(options, loadConfig(options.cwd));
      return work({ ...app, allowWrites: given.allowWrites, draft: placed, env, signal, tell });
    });
    running = { stopping, done: Promise.allSettled([working]) };
    try {
      const { html, judged, ...outcome } = await working;
      if (signal.aborted) return { isStopped: true };
      if (judged && isWhole) folder.noteVerdict(judged);
      return { ...outcome, report: html && keepReport(html) };
    } catch (error) {
      if (signal.aborted) return { isStopped: true };
      if (error instanceof WritesRefused) return { writes: error.writes };
      throw error;
    } finally {
      running = undefined;
    }
  }

  const handlers: Handlers = {
    project: () => folder.list(),
    open: (given) => folder.open(z.object({ file: z.string() }).parse(given).file),
    save: (given) => folder.save(draft.parse(given)),
    replay: (given, caller) => run(job.parse(given), caller, replayDraft),
    stabilize: (given, caller) => run(job.parse(given), caller, stabilizeDraft),
    continue(given, caller) {
      const parsed = continued.parse(given);
      return run(parsed, caller, (shared) => continueRecording(parsed, { ...options, ...shared }), false);
    },
    stop,
  };

  async function call(name: string, given: unknown, caller: Caller): Promise<unknown> {
    if (!Object.hasOwn(handlers, name))
      throw new Error('The runner does not know this call. Use the extension of the same Witness.');
    return handlers[name as keyof Handlers](given, caller);
  }
  return { call, reports, stop };
}
