// Takes a snapshot in slices of a few milliseconds, so that the page stays responsive.
import { atAnimationsEnd } from './read-ahead.ts';
import { isLargePage, scan, type ScanOptions } from './scan.ts';
import { idOf, type LiveSnapshot } from './live-snapshot.ts';

/** The longest that reading keeps the page's thread at a time. */
const SLICE_MS = 8;
/** A page that reads faster than this may be read at once, while an input waits. That is better than losing its checks. */
const QUICK_SCAN_MS = 300;

/** A message, not a timer: timers are clamped, and in a background tab held to one a second. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (port1.close(), resolve()));
    port1.start();
    port2.postMessage(0);
  });

/** Takes snapshots without holding up the page. */
export class Reader {
  #lastCost = 0;
  #shadowRoots: ShadowRoot[] = [];

  get isQuick(): boolean {
    return this.#lastCost <= QUICK_SCAN_MS && !isLargePage();
  }

  /** Each call of the result reads on for so long, and gives the snapshot once it is whole. */
  #start(options: ScanOptions): (ms: number) => LiveSnapshot | undefined {
    const reading = scan(options);
    const unfinished = new Set<Element>();
    let cost = 0;
    return (ms) =>
      atAnimationsEnd(this.#shadowRoots, unfinished, () => {
        const started = performance.now();
        let step = reading.next();
        while (!step.done && performance.now() - started < ms) step = reading.next();
        cost += performance.now() - started;
        if (!step.done) return undefined;
        this.#lastCost = cost;
        this.#shadowRoots = step.value.shadowRoots;
        return { ...step.value, unfinished: [...unfinished].map(idOf) };
      });
  }

  readNow(options: ScanOptions): LiveSnapshot {
    return this.#start(options)(Infinity)!;
  }

  /** Gives nothing if the page changed meanwhile, as `isOutdated` tells. */
  async read(options: ScanOptions, isOutdated: () => boolean): Promise<LiveSnapshot | undefined> {
    const readOn = this.#start(options);
    for (let snapshot = readOn(SLICE_MS); !isOutdated(); snapshot = readOn(SLICE_MS)) {
      if (snapshot) return snapshot;
      await nextTask();
    }
    return undefined;
  }
}
