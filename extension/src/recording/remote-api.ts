// The interface through which `witness record` controls the extension.
import type { SettingsInput } from '@witness/shared-schema';
import type { Recording } from './model.ts';
import type { KeptSecrets, Pairing } from './pair-api.ts';

export interface RecordingSummary {
  spec: string;
  /** When it last changed, in ms since 1970. */
  updatedAt: number;
  gestures: { wording: string; checks: number; warnings: string[] }[];
  secrets: string[];
  /** Warnings of Witness's own errors while it recorded. */
  errors: string[];
  /** Warnings of what the person did and the spec does not hold. Each is also among its gesture's. */
  losses: string[];
  /** Differs whenever anything else here does. */
  revision: string;
  /** Whether the first page has been read, so that the first gesture's effects will be seen. */
  isReady: boolean;
  isRecording: boolean;
}

/** What `witness record` calls, through the browser's debugging connection to the worker. */
export interface Remote {
  /** Returns the recording's id. With `driven`, a program makes the input. `subPath` is the base's path, if that is known. */
  start(url: string, driven: boolean, settings?: SettingsInput, subPath?: string): Promise<string>;
  /** Warns of something that the person did and the spec does not hold. */
  noteLoss(message: string): Promise<void>;
  /** A downloaded file's content, which the extension can't read. */
  noteDownload(name: string, text: string): Promise<void>;
  /** Names a secret that is about to be entered, in whatever field. */
  noteSecret(variable: string, value: string): Promise<void>;
  stop(): Promise<void>;
  /** Gives nothing if the recording is still at the revision `seen`. */
  read(id: string, seen?: string): Promise<RecordingSummary | undefined>;
  /** The secrets that were entered, by variable. */
  secretValues(id: string): Promise<Record<string, string>>;
  pair(pairing: Pairing): Promise<void>;
  /** Puts the recorder, paused, into the pages that a replay of this recording is about to open. */
  standBy(recording: Recording, secrets: KeptSecrets): Promise<void>;
  /** Records on from where that replay has ended. */
  resume(recording: Recording): Promise<void>;
  /** The recording itself, with its secrets. */
  readWhole(id: string): Promise<{ recording: Recording; secrets: KeptSecrets }>;
  /** Puts an error of the runner's among the recording's, where the panel shows it too. */
  warn(reason: string): Promise<void>;
}
