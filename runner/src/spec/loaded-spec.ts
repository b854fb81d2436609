// The type of a spec that has been read and checked.
import type { Notice, Place, Spec } from '@witness/shared-schema';

/** A spec that is ready to replay. */
export interface LoadedSpec {
  /** What the spec is called in results: its path from the working folder, with forward slashes. */
  name: string;
  /** Absolute. */
  file: string;
  sha256: string;
  /** Validated, with its includes expanded and `--url` applied. */
  spec: Spec;
  /** One for each step; an included step's place is in the file that holds it. */
  places: Place[];
  warnings: Notice[];
  /** The values of the `WITNESS_*` variables that the steps name. */
  secrets: Record<string, string>;
  /** Every `WITNESS_*` variable, to be masked. Default: those of the process and of `.env`. */
  variables?: [name: string, value: string][];
}
