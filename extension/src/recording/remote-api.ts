export interface RecordingSummary {
  spec: string;
  /** When it last changed, in ms since 1970. */
  updatedAt: number;
  gestures: { wording: string; checks: number; warnings: string[] }[];
  secrets: string[];
  /** Warnings of Witness's own errors while it recorded. */
  errors: string[];
  /** Whether the first page has been read, so that the first gesture's effects will be seen. */
  isReady: boolean;
  isRecording: boolean;
}

/** What `witness record` calls, through the browser's debugging connection to the worker. */
export interface Remote {
  /** Returns the recording's id. With `driven`, a program makes the input. */
  start(url: string, driven: boolean): Promise<string>;
  stop(): Promise<void>;
  read(id: string): Promise<RecordingSummary | undefined>;
}
