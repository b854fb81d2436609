// Queues the page's DOM mutations, each batch with its cause.
import type { Activity } from '../activity/track.ts';
import { runningTime } from '../dom/running-time.ts';

/** Mutations that happened together, and the timer, request or input behind them. */
export interface Batch {
  records: MutationRecord[];
  cause: ReturnType<Activity['cause']>;
  at: number;
}

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };

/** The page's mutations, each batch with its cause. They are only queued here, because this runs on the input path. */
export class MutationFeed {
  /** When a picture, a stylesheet or a font last came or failed, which changes the page with no mutation. */
  loadedAt = 0;
  readonly #stopping = new AbortController();
  readonly #noteLoad: () => void;
  readonly #observer: MutationObserver;
  readonly #observed = new WeakSet<Node>();
  readonly #queue: (records: MutationRecord[]) => void;
  #batches: Batch[] = [];

  constructor(activity: Pick<Activity, 'cause'>, onChange: () => void) {
    this.#noteLoad = () => {
      this.loadedAt = runningTime();
      onChange();
    };
    this.#queue = (records) => {
      if (records.length === 0) return;
      this.#batches.push({ records, cause: activity.cause(), at: runningTime() });
      onChange();
    };
    this.#observer = new MutationObserver(this.#queue);
    this.observe([document]);
    this.#listen(document.fonts, 'loadingdone');
  }

  observe(roots: Node[]): void {
    for (const root of roots.filter((each) => !this.#observed.has(each))) {
      this.#observed.add(root);
      this.#observer.observe(root, EVERYTHING);
      for (const type of ['load', 'error']) this.#listen(root, type);
    }
  }

  #listen(target: EventTarget, type: string): void {
    target.addEventListener(type, this.#noteLoad, { capture: true, signal: this.#stopping.signal });
  }

  drain(): Batch[] {
    this.#queue(this.#observer.takeRecords());
    const batches = this.#batches;
    this.#batches = [];
    return batches;
  }

  stop(): void {
    this.#observer.disconnect();
    this.#stopping.abort();
  }
}
