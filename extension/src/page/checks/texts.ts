import { collapseSpace } from '@witness/shared-schema/pattern';
import type { Snapshot } from '../snapshot/scan.ts';

/** Stands for text that can't be relied on: it was not read, or it comes and goes by itself. */
export const GAP = '\u0000';

type Test = (element: Element) => boolean;

/** The visible text of a snapshot's elements, worked out once each. */
export class Texts {
  readonly #raw = new Map<Element, string>();
  readonly #snapshot: Snapshot;
  readonly #isUnsteady: Test | undefined;
  readonly #isLoose: Test | undefined;

  /** An unsteady element's text is a gap. A loose one, whose parts may not be all or in order, has a gap around each. */
  constructor(snapshot: Snapshot, isUnsteady?: Test, isLoose?: Test) {
    this.#snapshot = snapshot;
    this.#isUnsteady = isUnsteady;
    this.#isLoose = isLoose;
  }

  #rawOf(element: Element): string {
    let text = this.#raw.get(element);
    if (text === undefined) {
      const look = this.#snapshot.looks.get(element);
      const parts = look?.parts.map((part) => (typeof part === 'string' ? part : this.#rawOf(part))) ?? [];
      if (look?.isUnread || this.#isUnsteady?.(element)) text = GAP;
      else text = ['', ...parts, ''].join(this.#isLoose?.(element) ? GAP : '');
      if (look?.breaksText) text = ` ${text} `;
      this.#raw.set(element, text);
    }
    return text;
  }

  of(element: Element): string {
    return collapseSpace(this.#rawOf(element));
  }

  /** The stretches between gaps. */
  runsOf(element: Element): string[] {
    return this.of(element).split(GAP).map(collapseSpace).filter(Boolean);
  }
}

export const ownTextOf = ({ looks }: Snapshot, element: Element): string =>
  collapseSpace(
    looks
      .get(element)
      ?.parts.filter((part) => typeof part === 'string')
      .join(' ') ?? '',
  );
