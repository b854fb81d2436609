// Size limits of a spec: far above real use, and low enough that a file which is no spec is refused at once.
export const LIMITS = {
  /** Leaves room for files embedded in an upload step. */
  bytes: 32 * 1024 * 1024,
  /** Counted after includes are expanded. */
  steps: 10_000,
  /** JSON objects and lists inside one another. */
  nesting: 32,
  /** Names and values of every kind in one file. */
  values: 1_000_000,
  /** Specs that include one another, in a chain. */
  includeDepth: 16,
  /** Nobody reads more problems of one file than this. */
  listedProblems: 100,
} as const;
