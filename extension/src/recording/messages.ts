// The messages between the recorder in a page, the service worker and the panel.
import type { Departure } from '@witness/shared-schema/claims';
import type { Known, SettingsInput, StepInput } from '@witness/shared-schema';
import type { DownloadEvidence, RequestEvidence } from '@witness/shared-schema/claims/traffic';
import type { EnteredSecret } from '@witness/shared-schema/secrets';
import type { Edit } from './edits.ts';
import type { Check, Warning } from './model.ts';

/** A page came into a tab: a new document, or a move within one. */
export interface Arrival {
  url: string;
  how: 'push' | 'replace' | 'reload' | 'traverse';
  /** Names the place in the tab's history, so that Back can be told from Forward. */
  historyKey: string;
  /** For a move within a document: whether the person made it with the browser's own controls. */
  byPerson?: boolean;
}

/** What a frame tells the worker. Its steps have no `tab` or `frame` yet. */
export type PageReport =
  | {
      type: 'gesture';
      id: number;
      step: StepInput;
      alternatives?: string[];
      warnings?: Warning[];
      isTargetShown?: boolean;
    }
  /** The gesture turned out to be another, such as a drag, or with no step, to be none. */
  | { type: 'amend'; id: number; step?: StepInput }
  | { type: 'answer'; id: number; step: StepInput<'answer_dialog'> }
  /** Replaces what this document said of the gesture before. */
  | { type: 'checks'; gesture: number; changedAt: number; checks: Check[]; warnings: Warning[] }
  /** The whole outline of the page after the gesture. It too replaces the one before. */
  | { type: 'view'; gesture: number; outline: string[] }
  /** The page itself is navigating or closing. */
  | { type: 'leaving'; departure: Departure }
  /** The top document is about to be replaced, perhaps by a reload. `words` are digests of what it shows. */
  | { type: 'unloading'; words: string[] }
  /** The top document has been read for the first time. */
  | { type: 'loaded'; title: string; subPath?: string }
  /** The page has been given a permission. */
  | { type: 'allowed'; step: StepInput<'allow'> }
  /** The page lost keys of this gesture, so that its field held `text` in place of what was typed. */
  | { type: 'lost-keys'; id: number; text?: string }
  /** The focus went into the frame that this selector finds. */
  | { type: 'entered-frame'; selector: string }
  | { type: 'moved'; arrival: Arrival }
  | { type: 'known-error'; known: Known }
  /** These two may hold secrets. They are kept in the worker's memory alone, and only the checks made from them are stored. */
  | { type: 'request'; request: RequestEvidence }
  | { type: 'download'; gesture: number; download: DownloadEvidence }
  | { type: 'warning'; warning: Warning }
  /** Witness's own code threw. */
  | { type: 'internal-error'; message: string }
  /** Comes before the step that enters it, whose `env` is `id` until the worker has named its variable. */
  | { type: 'secret'; id: string; secret: EnteredSecret };

/** Where a frame stands in its tab: its index among its parent's frames, from the top down. */
export type FramePath = number[];

export interface Hello {
  type: 'hello';
  /** When it was sent. A worker that has to start first may hear of it after the page's first gesture was made. */
  at: number;
  arrival: Arrival;
  isOpenedByPage: boolean;
  /** What the person opens from the address bar has none. */
  hasReferrer: boolean;
  environment: Pick<SettingsInput, 'viewport' | 'colorScheme' | 'locale' | 'timezone'>;
}

export interface PageMessage {
  document: string;
  framePath: FramePath;
  report: PageReport | Hello;
}

/** The worker's answer to a hello; null when this tab is not being recorded. */
export interface Welcome {
  base: string;
  paused: boolean;
  /** A program drives the page, and some of its input is not trusted input. */
  driven: boolean;
  /** The gesture that brought this document. */
  gesture: number;
  isFirstPage: boolean;
  /** Whether a gesture has been made in this frame. What another site's unused frame shows is not the app's doing. */
  isUsedFrame: boolean;
  /** What the person has typed or picked so far. */
  typed: string[];
  /** The page before, if a gesture in it led here. */
  from?: Departure;
  /** After a reload: earlier checks, of which those that still hold show what the app kept. */
  earlierChecks: StepInput[];
  /** After a reload by the person: digests of the words that the page showed before it. */
  beforeReload?: string[];
  /** The secrets entered so far. Only the app's own frames are told them. */
  secrets: string[];
}

/** What the worker tells frames. */
export type FrameCommand =
  | { command: 'gesture-began'; id: number; document: string; typed?: string }
  | { command: 'name-frame'; framePath: FramePath }
  | { command: 'set-paused'; paused: boolean }
  /** Answered at once by a frame that still runs scripts. */
  | { command: 'ping' }
  | { command: 'finish' };

/** What the panel, or `witness record`, asks of the worker. */
export type WorkerCommand =
  /** Reloads the tab, or opens `url` in it. With `recordingId`, continues that recording. With `paused`, leaves the tab as it is. */
  | {
      command: 'start';
      tabId: number;
      recordingId?: string;
      url?: string;
      driven?: boolean;
      ownsBrowser?: boolean;
      paused?: boolean;
    }
  | { command: 'stop' }
  | { command: 'list-errors'; recordingId: string }
  | { command: 'edit'; recordingId: string; edit: Edit }
  /** With `isLive`, it may take back a gesture. */
  | { command: 'undo'; recordingId: string; isLive: boolean }
  | { command: 'redo'; recordingId: string }
  | { command: 'set-paused'; paused: boolean };
