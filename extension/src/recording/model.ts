// The types of a stored recording.
import type { ActionName, Known, SettingsInput, StepInput } from '@witness/shared-schema';

/** Raise it, and add a migration to `storage.ts`, whenever a stored recording's shape changes. */
export const RECORDING_VERSION = 2;

export interface Check {
  /** Unique in its entry, and the same each time the recorder writes this check again. */
  key: string;
  step: StepInput;
  /** What each style was before the gesture, or the text under the key `text`. */
  before?: Record<string, string>;
  /** Other verified selectors for the step's element. */
  alternatives?: string[];
  /** The document that wrote it, and may write it again. Absent once the person has added or edited the check. */
  source?: string;
  /** Switched off: kept, but not exported. */
  off?: boolean;
}

export interface Warning {
  kind: 'no-effect' | 'unstyled-class' | 'fragile-selector' | 'secret' | 'unreplayable' | 'page-error' | 'failed-write';
  message: string;
  /** A check that fails until the app is mended. */
  offer?: StepInput;
  /** For a page's error: its pattern in the spec's `ignore`. */
  pattern?: string;
  /** For a page's error: its entry in the spec's `known`. For a failed write: the entry that would accept it. */
  known?: Known;
}

/** One gesture, and the checks that follow it. */
export interface Entry {
  /** When the gesture began, in ms since 1970; unique in a recording. */
  id: number;
  step: StepInput;
  /** Other verified selectors for the step's element. */
  alternatives?: string[];
  /** For an answer to a dialog: the entry whose gesture opened it. */
  answers?: number;
  /** What the field held after this step, if the page had lost some of its keys. */
  damagedText?: string;
  checks: Check[];
  /** Read them through `warningsOf`, which knows which still apply. */
  warnings: Warning[];
}

export interface Recording {
  version: typeof RECORDING_VERSION;
  id: string;
  /** Read it through `titleOf`. */
  name: string;
  /** The title of the first page, which is `name` too until the person gives one. */
  pageTitle?: string;
  createdAt: number;
  updatedAt: number;
  settings: SettingsInput;
  /** The folder that holds the first page and all that it loads, such as `/preview/pr-7`. It may become part of the base. */
  subPath?: string;
  entries: Entry[];
  /** Those of the checks that end every spec which are switched off. */
  closingOff?: ActionName[];
  /** Warnings of Witness's own errors while it recorded. */
  errors?: string[];
  /** The file that it was read from. `digest` is that of its spec then. `text` goes when a value is marked as secret. */
  imported?: { name: string; digest: string; text?: string };
  /** Its file in a project, with the file's `revision` and the spec's `digest` when it was last opened or saved. */
  saved?: { root: string; file: string; revision: string; digest: string };
}

export function emptyRecording(id: string, now: number): Recording {
  return { version: RECORDING_VERSION, id, name: '', createdAt: now, updatedAt: now, settings: {}, entries: [] };
}
