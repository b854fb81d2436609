// A recorded outline paired with a page: what every rule for finding differences works on.
import type { SnapshotNode } from '../snapshot.ts';
import type { Line, Look, Outline } from './outline.ts';
import { PageIndex } from './page-index.ts';
import { type Match, pairLines } from './pair-lines.ts';
import type { ViewedPage } from './viewed-page.ts';

/** Something that a person would call broken. */
export interface ViewFault {
  kind: 'gone' | 'arrangement' | 'look' | 'code' | 'loading';
  /** The first is the one that `detail` names. */
  lines: Line[];
  /** Elements that have no line, such as a pane that was hidden. */
  nodes?: SnapshotNode[];
  /** How many more elements have the same fault. */
  others?: number;
  detail: string;
  cause?: string;
  /** The look whose loss is behind it. */
  look?: Look;
}

/** A width within this of the recorded one is the same, with a scroll bar or without. */
const SCROLL_BAR_PX = 20;

export class Comparison {
  readonly outline: Outline;
  readonly page: ViewedPage;
  readonly index: PageIndex;
  readonly matches: Map<Line, Match>;
  readonly parents = new Map<Line, Line>();
  /** Lines that may be absent, or differ by their data: a list's items, a toast, and all inside those. */
  readonly variable = new Set<Line>();
  /** At another size a page is meant to be arranged otherwise, and may put its controls away. */
  readonly isRecordedSize: boolean;

  constructor(outline: Outline, page: ViewedPage) {
    this.outline = outline;
    this.page = page;
    this.index = new PageIndex(page.snapshot);
    this.matches = pairLines(outline, page.snapshot, this.index);
    this.isRecordedSize = (['width', 'height'] as const).every(
      (side) => Math.abs(outline.screen[side] - page.screen[side]) <= SCROLL_BAR_PX,
    );
    this.#walk(outline.root, false);
  }

  #walk(line: Line, isInVariable: boolean): void {
    const isVariable = isInVariable || line.flags.includes('optional') || line.flags.includes('repeated');
    if (isVariable) this.variable.add(line);
    for (const child of line.children) {
      this.parents.set(child, line);
      this.#walk(child, isVariable);
    }
  }

  nodeOf(line: Line | undefined): SnapshotNode | undefined {
    return line && this.matches.get(line)?.node;
  }

  /** The line and those that hold it, innermost first. */
  chainOf(line: Line | undefined): Line[] {
    return line ? [line, ...this.chainOf(this.parents.get(line))] : [];
  }
}
