// The type of a spec that has been read and checked.
import type { Notice, Place, Spec } from '@witness/shared-schema';
import type { ProjectSettings } from './config.ts';
import type { Roles } from './roles.ts';
import type { SignedIn } from './signed-in.ts';

/** A spec that is ready to replay. */
export interface LoadedSpec {
  /** What the spec is called in results: its path from the working folder, with forward slashes. */
  name: string;
  /** Absolute. */
  file: string;
  sha256: string;
  /** Its text, if that is not the file's. */
  draft?: string;
  /** Validated, with its includes expanded and `--url` applied. */
  spec: Spec;
  /** One for each step; an included step's place is in the file that holds it. */
  places: Place[];
  warnings: Notice[];
  /** The values of the `WITNESS_*` variables that the steps name. */
  secrets: Record<string, string>;
  /** Every `WITNESS_*` variable, to be masked. Default: those of the process and of `.env`. */
  variables?: [name: string, value: string][];
  /** What the config adds to the spec in a replay. It is kept apart, so that no command writes it into the spec. */
  project?: ProjectSettings;
  /** The specs that `setup` and `switch_role` name, by their names. Specs that were loaded together share them. */
  setUps?: Map<string, LoadedSpec>;
  /** Whether a spec that was loaded with it names it as a set-up. */
  isSetUp?: boolean;
  /** What each role is shown, across the suite. It is read at the first call. */
  roles?(): Promise<Roles>;
  /** During a replay: the state that each of `setUps` left, by its name. */
  signIns?: Map<string, SignedIn>;
}
