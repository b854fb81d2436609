import type { Topic } from '@witness/extension/page';

/** How a step fell short. */
export interface Miss {
  detail: string;
  expected?: string;
  found?: string;
  topic?: Topic;
  causes?: string[];
  /** No wait could mend it. */
  final?: boolean;
}

/** The app failed a step. */
export class StepFailure extends Error {
  readonly miss: Miss;

  constructor(miss: Miss) {
    super(miss.detail);
    this.miss = miss;
  }
}

/** The page hung or crashed: the app has failed, and nothing more can be asked of it. */
export class PageLost extends Error {}
