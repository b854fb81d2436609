import type { Activity } from '../activity/track.ts';

export interface Batch {
  records: MutationRecord[];
  cause: ReturnType<Activity['cause']>;
  at: number;
}

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };

/** The page's mutations, each batch with its cause. They are only queued here, because this runs on the input path. */
export class MutationFeed {
  readonly #observer: MutationObserver;
  readonly #observed = new WeakSet<Node>();
  readonly #queue: (records: MutationRecord[]) => void;
  #batches: Batch[] = [];

  constructor(activity: Pick<Activity, 'cause'>, onBatch: (batch: Batch) => void) {
    this.#queue = (records) => {
      if (records.length === 0) return;
      const batch = { records, cause: activity.cause(), at: Date.now() };
      this.#batches.push(batch);
      onBatch(batch);
    };
    this.#observer = new MutationObserver(this.#queue);
    this.observe([document]);
  }

  observe(roots: Node[]): void {
    for (const root of roots.filter((each) => !this.#observed.has(each))) {
      this.#observed.add(root);
      this.#observer.observe(root, EVERYTHING);
    }
  }

  drain(): Batch[] {
    this.#queue(this.#observer.takeRecords());
    const batches = this.#batches;
    this.#batches = [];
    return batches;
  }

  stop(): void {
    this.#observer.disconnect();
  }
}
