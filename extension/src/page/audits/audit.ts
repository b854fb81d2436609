// What an audit is given, and what it proposes.
import type { FindingIdentity } from '@witness/shared-schema/audits';
import type { Box } from './page/box.ts';
import type { Layout } from './page/layout.ts';

export interface AuditInput extends Layout {
  /** The request that has been sent again and again up to now, if any. */
  loop?: { url: string; rounds: number; ms: number };
}

/** A test on pixels: a box is photographed with and without an element, or without its text. */
export interface PixelTest {
  element: Element;
  box: Box;
  hides: 'text' | 'element';
  /** The outcome that confirms the finding: that a person sees what is hidden, or doesn't. */
  isSeen: boolean;
}

/** A finding as the geometry proposes it. */
export interface Proposal extends Pick<FindingIdentity, 'text' | 'path'> {
  /** Missing for the page as a whole. */
  element?: Element;
  /** What is wrong, worded to follow the element's name. */
  problem: (string | Element | { quote: string })[];
  /** The styles that cause it. */
  styles?: [element: Element, prop: string][];
  pixelTests?: PixelTest[];
  /** A sound page looks like this too, while it loads. */
  mayBeLoading?: boolean;
  /** Proposals with the same value have one cause, and are reported as one. */
  cause?: unknown;
}

export type Audit = (page: AuditInput) => Proposal[];
