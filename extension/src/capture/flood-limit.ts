// Keeps a page that raises errors or dialogs without end from crowding the person's gestures out of the worker's queue.
import type { PageReport } from '../recording/messages.ts';

/** Between two gestures. Nobody answers more dialogs in a row, or reads more errors. */
const MOST = { dialogs: 20, notices: 60 };
const ENDLESS_DIALOGS: PageReport = {
  type: 'warning',
  warning: {
    kind: 'unreplayable',
    message: `The page opened more than ${MOST.dialogs} dialogs in a row. The answers to the rest are not recorded.`,
  },
};

export class FloodLimit {
  readonly #notices = new Set<string>();
  #dialogs = 0;

  /** Such a page never settles. */
  get hasEndlessDialogs(): boolean {
    return this.#dialogs > MOST.dialogs;
  }

  /** What to send for a report: itself, a warning in its place, or nothing. */
  thin(report: PageReport): PageReport | undefined {
    const notices = this.#notices;
    if (report.type === 'gesture') {
      notices.clear();
      this.#dialogs = 0;
    } else if (report.type === 'answer') {
      if (++this.#dialogs > MOST.dialogs) return this.#dialogs === MOST.dialogs + 1 ? ENDLESS_DIALOGS : undefined;
    } else if (report.type === 'known-error' || report.type === 'warning') {
      const key = JSON.stringify(report);
      if (notices.has(key) || (report.type === 'known-error' && notices.size >= MOST.notices)) return undefined;
      notices.add(key);
    }
    return report;
  }
}
