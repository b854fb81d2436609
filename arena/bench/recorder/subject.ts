// What the benchmark records, a small page or a real app, and the edits that are planted in it.
import type { Person } from './person.ts';

/** A change to one response of the app. */
export interface Edit {
  name: string;
  /** The path that the browser asks for. */
  path: string;
  find: string;
  replace: string;
}

export interface RunningApp {
  url: string;
  /** Whether any response so far has been changed by the edit. */
  wasEdited(): boolean;
  close(): Promise<void>;
}

export interface Subject {
  name: string;
  /** A password that the journey types, and the spec must not hold. */
  secret?: string;
  /** Each must turn the replay red. */
  faults: Edit[];
  /** Each must leave it green. */
  harmless: Edit[];
  start(port: number, edit?: Edit): Promise<RunningApp>;
  /** Throws when a gesture can't be made or its outcome is not seen. */
  journey(person: Person): Promise<void>;
}

export const edit = (name: string, find: string, replace: string, path = '/'): Edit => ({ name, path, find, replace });

/** A fault in a library's look, as a rule of the page's that overrides the library's. */
export const override = (name: string, rule: string): Edit =>
  edit(name, '</title>', `</title><style>${rule.replace('}', '!important}')}</style>`);
