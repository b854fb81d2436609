// The errors with which a step fails.
import type { StepResult } from '@witness/shared-schema';
import type { TextRun } from '@witness/shared-schema';
import type { Phrase, Topic } from '@witness/extension/page';

/** Why a step failed: what was expected, and what was found. */
export interface FailureDetails {
  detail: string;
  expected?: string;
  found?: string;
  difference?: TextRun[];
  topic?: Topic;
  causes?: string[];
  /** For an audit's finding: its phrases, which name its elements and rules. */
  findingPhrases?: Phrase[];
  /** The item, or the selector, of which there were too many. */
  doubled?: string;
  /** Retrying can't make the step pass. */
  final?: boolean;
}

/** The app failed a step. */
export class StepFailure extends Error {
  readonly details: FailureDetails;

  constructor(details: FailureDetails) {
    super(details.detail);
    this.details = details;
  }
}

/** The page hung, crashed or went into a loop: the app has failed, and nothing more can be asked of it. */
export class PageLost extends Error {}

/** In an offline run, the page sent what the saved network has no answer to. Later steps would fail only for that. */
export class NotSaved extends PageLost {}

/** The app failed a step of a set-up spec, so the spec that names it could not begin. */
export class SetUpFailed extends Error {
  readonly step: StepResult;

  constructor(name: string, step: StepResult) {
    super(`The set-up ${name} failed at its step ${step.number}, ${step.wording}: ${step.detail}`);
    this.step = step;
  }
}
