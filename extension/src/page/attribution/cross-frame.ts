import type { Snapshot } from '../snapshot/scan.ts';

interface Reading {
  changedAt: number;
  /** The page as it had last been read before this report. */
  earlier: Snapshot | undefined;
  retract(): void;
}

const MOST_READINGS = 8;

/** Word of another frame's gesture comes by way of the worker, at times after its effects here have been reported. */
export class CrossFrameAttribution {
  #readings: Reading[] = [];

  note(reading: Reading): void {
    this.#readings = [...this.#readings, reading].slice(-MOST_READINGS);
  }

  /** Retracts the reports of what changed after `time`, and gives the page as it was before them, or else `latest`. */
  rewind(time: number, latest: Snapshot | undefined): Snapshot | undefined {
    const first = this.#readings.find(({ changedAt }) => changedAt > time);
    first?.retract();
    return first ? first.earlier : latest;
  }

  forget(): void {
    this.#readings = [];
  }
}
