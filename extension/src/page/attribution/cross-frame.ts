// Moves effects to a gesture in another frame that we heard of too late.
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';

interface Report {
  changedAt: number;
  /** The page as it had last been read before this report. */
  earlier: LiveSnapshot | undefined;
  retract(): void;
}

const MOST_REPORTS = 8;

/** A gesture in another frame is relayed by the service worker, so it can arrive after we reported its effects as an earlier gesture's. */
export class CrossFrameAttribution {
  #reports: Report[] = [];

  note(report: Report): void {
    this.#reports = [...this.#reports, report].slice(-MOST_REPORTS);
  }

  /** Retracts the reports of what changed after `time`, and gives the page as it was before them, or else `latest`. */
  rewind(time: number, latest: LiveSnapshot | undefined): LiveSnapshot | undefined {
    const first = this.#reports.find(({ changedAt }) => changedAt > time);
    first?.retract();
    return first ? first.earlier : latest;
  }

  forget(): void {
    this.#reports = [];
  }
}
