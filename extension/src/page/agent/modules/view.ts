// Compares the page with a recorded outline for `expect_view`, and makes new outlines for `enrich` and `update`.
import type { Wireframes } from '@witness/shared-schema';
import { circumstancesOf } from '@witness/shared-schema/evidence';
import {
  compareView,
  Comparison,
  formatOutline,
  parseOutline,
  type ViewFault,
  wireframesOf,
} from '@witness/shared-schema/views';
import { selectorFor } from '../../selectors/locate.ts';
import { outlinePage } from '../../snapshot/outline-page.ts';
import { scanAtOnce } from '../../snapshot/scan.ts';
import { viewPage } from '../../snapshot/view-page.ts';

export interface ViewReading {
  faults: (Pick<ViewFault, 'kind' | 'detail' | 'cause'> & {
    /** The same in each view that has this fault. */
    key: string;
    /** How many more elements it touches. */
    others: number;
  })[];
  notices: string[];
  isRecordedSize: boolean;
  /** These two show the first fault that is not among the reported ones. */
  wireframes?: Wireframes;
  culprit?: string;
}

const keyOf = ({ look, detail }: ViewFault): string => look?.rule || detail;

/** `reported`: the keys of faults that an earlier view has failed for. */
function compare(outline: string[], reported: string[], readsAll = false): ViewReading {
  const snapshot = scanAtOnce({ mustRead: readsAll ? 'all' : new Set() });
  const comparison = new Comparison(parseOutline(outline), viewPage(snapshot));
  const { faults, notices } = compareView(comparison);
  // Of a large page only what is near the screen was read, and what seems lost may be further off.
  if (faults.length > 0 && snapshot.isSampled) return compare(outline, reported, true);
  const first = faults.find((fault) => !reported.includes(keyOf(fault)));
  const node = first && (comparison.nodeOf(first.lines[0]) ?? first.nodes?.[0]);
  return {
    faults: faults.map((fault) => {
      const { kind, detail, cause, others = 0 } = fault;
      return { kind, detail, cause, key: keyOf(fault), others: others };
    }),
    notices,
    isRecordedSize: comparison.isRecordedSize,
    wireframes: first && wireframesOf(comparison, first),
    culprit: node && selectorFor(snapshot.elements.get(node.id)!),
  };
}

/** Undefined for a page that shows nothing. */
function outline(typed: string[]): string[] | undefined {
  const snapshot = scanAtOnce({ mustRead: new Set() });
  const made = outlinePage(snapshot, circumstancesOf(snapshot, typed), { isLeftOut: ({ isHoverOnly }) => isHoverOnly });
  return made && formatOutline(made);
}

export const install = () => ({ compare, outline });
