// What the probe plans for one control, what comes of it, and the faults that it finds.
import type { Control, Reach } from '@witness/extension/page';
import type { AuditName, Source, SpecInput, StepInput } from '@witness/shared-schema';
import type { PageError } from './page-errors.ts';
import type { Picture } from './probe-setup.ts';
import type { GestureEffects } from './watch-gesture.ts';

export type FindingKind = PageError['kind'] | 'no-effect' | 'unstyled-class' | 'hang' | AuditName;

/** A finding before it is written. Two with the same `key` are one. */
export interface Fault {
  kind: FindingKind;
  key: string;
  selector?: string;
  detail: string;
  causes?: string[];
  sources?: Source[];
  picture?: Picture;
  /** It fails for as long as the fault is there. */
  spec?: SpecInput;
}

/** A page that a link has led to. */
export interface Landing {
  url: string;
  controls: Control[];
  /** Steps that fill in every empty field. */
  fills: StepInput[];
  /** The controls that show only at phone width, such as a menu's button. */
  phoneControls: Control[];
  /** How many more controls there are. */
  unlisted: number;
}

export interface Plan {
  /** The page to open, if it is not the first. */
  url?: string;
  control: Control;
  /** What is done on the fresh page before the control is used. */
  before: StepInput[];
  /** Also inspect the control's listeners, hover and pixels, and take a picture. */
  isCareful?: boolean;
  /** It can only clear a control that did nothing, so it needs no picture of that. */
  isLastChance?: boolean;
}

/** What came of using one control. */
export interface Trial extends GestureEffects, Reach {
  /** All that was done after opening the page. */
  steps: StepInput[];
  /** The steps before the last, with the opening of the page if it is not the first. */
  before: StepInput[];
  /** The opening of the page, and the steps. */
  spec: SpecInput;
  /** What the audits found afterwards. It is the page's fault, not the control's. */
  findings: Fault[];
  landing?: Landing;
  /** It turned a light page dark, or a dark one light. */
  switchesTheme?: boolean;
  /** It left a dialog, a menu or a list open. */
  hasLayer?: boolean;
  onlyClosesMenu?: boolean;
  isOnUsedPage?: boolean;
  /** The gesture was begun. */
  wasUsed?: boolean;
  /** Known only of a careful trial. */
  hasHandler?: boolean;
  /** The page hung or crashed. */
  lost?: string;
  /** The replay had no verdict, so nothing is known of the control. */
  error?: string;
  picture?: Picture;
  /** Sought only where there may be a fault. */
  sources?: Source[];
  ms: number;
}
