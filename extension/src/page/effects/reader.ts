import { isLargePage, scan, type ScanOptions, type Snapshot } from './snapshot.ts';

/** The longest that reading keeps the page's thread at a time. */
const SLICE_MS = 6;
/** A page that reads faster than this may be read at once, while an input waits. */
const QUICK_SCAN_MS = 40;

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

  get isQuick(): boolean {
    return this.#lastCost <= QUICK_SCAN_MS && !isLargePage();
  }

  readNow(options: ScanOptions): Snapshot {
    const reading = scan(options);
    for (;;) {
      const { done, value } = reading.next();
      if (done) return value;
    }
  }

  /** Gives nothing if the page changed meanwhile, as `isStale` tells. */
  async read(options: ScanOptions, isStale: () => boolean): Promise<Snapshot | undefined> {
    const reading = scan(options);
    for (let cost = 0; ;) {
      const started = performance.now();
      let step = reading.next();
      while (!step.done && performance.now() - started < SLICE_MS) step = reading.next();
      cost += performance.now() - started;
      if (step.done) {
        this.#lastCost = cost;
        return step.value;
      }
      await nextTask();
      if (isStale()) return undefined;
    }
  }
}
