// A page as views need it: its snapshot, and what only its style sheets can tell.
import type { Box, Snapshot, SnapshotNode } from '../snapshot.ts';

const sides = (prop: string): string[] =>
  ['left', 'inline-start', 'right', 'inline-end'].map((side) => prop.replace('*', side));

/** How an element is painted, each by the CSS properties that set it. */
export const PAINTS = {
  background: ['background-color'],
  image: ['background-image'],
  border: sides('border-*-style'),
  radius: ['border-top-left-radius'],
  color: ['color'],
  'font-size': ['font-size'],
  'font-weight': ['font-weight'],
  font: ['font-family'],
  decoration: ['text-decoration-line'],
  bullets: ['list-style-type'],
  opacity: ['opacity'],
  fill: ['fill'],
  stroke: ['stroke'],
  /** A `::before` or an `::after`. */
  content: ['content'],
};

/** How an element is sized and placed. Of a lost rule's layouts, a cause names the first. */
export const LAYOUTS = {
  display: ['display'],
  visibility: ['visibility'],
  direction: ['flex-direction'],
  wrap: ['flex-wrap'],
  justify: ['justify-content'],
  columns: ['grid-template-columns'],
  area: ['grid-column-end', 'grid-column-start'],
  float: ['float'],
  position: ['position'],
  align: ['text-align'],
  transform: ['transform', 'translate'],
  width: ['width', 'min-width'],
  'max-width': ['max-width'],
  flex: ['flex-grow', 'flex-basis'],
  height: ['height', 'min-height', 'max-height'],
  clear: ['clear'],
  margin: sides('margin-*'),
  padding: sides('padding-*'),
  inset: ['left', 'right', 'inset-inline-start', 'top', 'bottom'],
  overflow: ['overflow-y', 'overflow-x'],
};

export type Paint = keyof typeof PAINTS;
export type LookName = Paint | keyof typeof LAYOUTS;

export const isPaint = (name: string): name is Paint => Object.hasOwn(PAINTS, name);
export const isLookName = (name: string): name is LookName => isPaint(name) || Object.hasOwn(LAYOUTS, name);

/** Stands in the place of a selector for an element's `style` attribute. */
export const INLINE_STYLE = 'style=';

/** The declaration that wins the cascade for one look of one element. */
export interface Setter {
  /** The rule's selector, or `INLINE_STYLE`. */
  rule: string;
  /** As the author wrote it. Empty where a shorthand holds `var()`. */
  declared: string;
  /** It applies because of the pointer or the focus. */
  isInteractive?: true;
  /** A custom property that it uses, and that has no value. */
  undefinedVariable?: string;
}

/** A child that can't be seen, and has words or is a named part of the page. */
export interface HiddenChild extends Pick<SnapshotNode, 'tag' | 'role' | 'attributes'> {
  /** What hides it, where a rule does. */
  by?: Setter & { name: LookName };
}

export interface ViewedPage {
  snapshot: Snapshot;
  /** The viewport, in the page's coordinates. */
  screen: Box;
  settersOf(node: SnapshotNode): Partial<Record<LookName, Setter>>;
  /** A computed value that snapshots don't keep. */
  styleOf(node: SnapshotNode, prop: 'float' | 'flex-wrap' | 'list-style-type' | 'padding-left' | 'overflow-y'): string;
  hiddenIn(node: SnapshotNode): HiddenChild[];
  matches(node: SnapshotNode, selector: string): boolean;
  /** Whether a rule with this selector sets the look: now, or only under a media query that doesn't apply. */
  ruleState(selector: string, name: LookName): 'active' | 'inactive' | undefined;
}
