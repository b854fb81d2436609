// What the side panel asks of a runner that it is paired with. Each call is a POST to `/<name>` on loopback.
import type { StepInput, StepResult, Verdict } from '@witness/shared-schema';
import type { EnteredSecret } from '@witness/shared-schema/secrets';
import type { Recording } from './model.ts';

export interface Pairing {
  port: number;
  token: string;
  /** Under `witness record`: the recording that it writes to a file as it goes. */
  follows?: { recordingId: string; file: string };
}

/** By what entered them: a gesture, an address or an edit. */
export type KeptSecrets = Record<string, EnteredSecret & { variable: string }>;

export interface ListedSpec {
  /** From the project's folder. */
  file: string;
  title?: string;
  /** `isOutdated`: the file has changed since. */
  last?: { verdict: Verdict; at: string; isOutdated: boolean };
}

export interface Project {
  root: string;
  /** Where new specs go. */
  folder: string;
  specs: ListedSpec[];
}

/** A spec as the panel has it, saved or not. */
export interface Draft {
  text: string;
  /** The name for a new file. */
  name: string;
  /** The project's file that it belongs to, and that file's revision when the panel last had it. */
  file?: string;
  revision?: string;
}

export interface Job extends Draft {
  secrets: KeptSecrets;
  allowWrites: boolean;
}

export interface StepOutcome {
  /** Among the draft's steps. An uncaught exception has none. */
  index?: number;
  result: StepResult;
  /** For a failed check: the step with the value that the page has now. */
  mended?: StepInput;
  /** Or why that value is a fault, and not on offer. */
  fault?: string;
}

export interface JobOutcome {
  verdict: Verdict;
  steps: StepOutcome[];
  /** What is wrong, besides the failed steps. */
  problems: string[];
  notices: string[];
  /** Data URIs, by the paths that the steps name. */
  images?: Record<string, string>;
  /** The report's path on the runner's server. */
  report?: string;
  /** The stabilized spec, if it differs. */
  text?: string;
}

export type Progress =
  | { step: StepOutcome }
  /** Another replay begins. */
  | { words: string }
  | { recording: Recording; secrets: KeptSecrets };

/** `writes`: the journey would repeat these, and was not allowed to. */
type JobEnd = JobOutcome | { writes: string[] } | { isStopped: true };

export interface PairCalls {
  /** Takes the code's secret part, once. It needs no token. */
  pair(given: { secret: string }): { token: string };
  /** Gives the SHA-256 of the token and the nonce, so that the panel sends nothing to another program on that port. It needs no token. */
  prove(given: { nonce: string }): string;
  project(given: object): Project;
  open(given: { file: string }): { text: string; revision: string };
  save(given: Draft): { file: string; revision: string };
  replay(given: Job): JobEnd;
  stabilize(given: Job): JobEnd;
  /** Replays the draft, which is `recording`'s spec, in a window of its own, and records on there. */
  continue(given: Job & { recording: Recording }): JobEnd;
  /** Ends the job that is running. */
  stop(given: object): null;
}

/** An answer has one of these a line, as JSON, and ends with a value or an error. */
export type AnswerLine = { progress: Progress } | { value: unknown } | { error: string };
