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

/** Every run gets a fresh app, so that a server's state never carries over. */
export async function withApp<Result>(
  subject: Subject,
  port: number,
  work: (url: string) => Promise<Result>,
  edit?: Edit,
): Promise<Result> {
  const app = await subject.start(port, edit);
  try {
    const result = await work(app.url);
    if (edit && !app.wasEdited()) throw new Error(`"${edit.name}" changed no response`);
    return result;
  } finally {
    await app.close();
  }
}

export const edit = (name: string, find: string, replace: string, path = '/'): Edit => ({ name, path, find, replace });

/** A fault in a library's look, as a rule of the page's that overrides the library's. */
export const override = (name: string, rule: string): Edit =>
  edit(name, '</title>', `</title><style>${rule.replace('}', '!important}')}</style>`);
