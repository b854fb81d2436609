// The stored format of one attempt by one agent at one task, and its checksum.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { appSchema } from '../static-app.ts';

export const RECORD_VERSION = 1;

/** The first answer counts as a round, so `selfcheck` has two repairs. */
export const MAX_ROUNDS = { single: 1, selfcheck: 3 };

const verdict = z.enum(['PASS', 'FAIL', 'ERROR']);
const count = z.int().nonnegative();
const dollars = z.number().nonnegative();

const gradeSchema = z.strictObject({
  verdict,
  /** These two count steps. */
  passed: count,
  total: count,
  /** `after` holds the last gestures before the step. Step 0 is an app that could not be opened. */
  failures: z.array(
    z.strictObject({ step: count, wording: z.string(), after: z.array(z.string()), detail: z.string() }),
  ),
  error: z.string().optional(),
  browser: z.string().optional(),
  ms: count,
});

const roundSchema = z.strictObject({
  prompt: z.string(),
  /** A model's answer, or the end of a command's output. */
  reply: z.string(),
  /** Such as that the answer was cut off. */
  note: z.string().optional(),
  app: appSchema,
  /** Null when nobody counted them. */
  tokens: z.strictObject({ input: count, output: count }).nullable(),
  /** The agent's time. */
  ms: count,
  grade: gradeSchema,
});

const agentSchema = z.strictObject({
  model: z.string(),
  label: z.string(),
  mode: z.enum(['single', 'selfcheck']),
  /** Where the model was asked, or else the command that was run. */
  host: z.string().optional(),
  command: z.string().optional(),
});

export const recordSchema = z.strictObject({
  version: z.literal(RECORD_VERSION),
  submitter: z.string(),
  agent: agentSchema,
  task: z.strictObject({ id: z.string(), sha256: z.string(), specSha256: z.string() }),
  verdict,
  error: z.string().optional(),
  startedAt: z.iso.datetime(),
  witness: z.string(),
  /** For a million tokens, as the submitter gave it. */
  price: z.strictObject({ input: dollars, output: dollars }).optional(),
  rounds: z.array(roundSchema),
  /** The checksum of all other fields. It reveals an edit, but is no signature: anyone can recompute it. */
  sha256: z.string(),
});

export type Grade = z.infer<typeof gradeSchema>;
export type Round = z.infer<typeof roundSchema>;
export type AgentInfo = z.infer<typeof agentSchema>;
export type ArenaRecord = z.infer<typeof recordSchema>;
export type RecordWithoutChecksum = Omit<ArenaRecord, 'sha256'>;

/** The `error` of an attempt that the user cut short. */
export const INTERRUPTED = 'Interrupted.';

/** The last verdict that an app got. An error in a repair keeps the FAIL, or errors would inflate the pass rate. */
export function verdictOf({ rounds, error }: Pick<ArenaRecord, 'rounds' | 'error'>): ArenaRecord['verdict'] {
  if (error === INTERRUPTED) return 'ERROR';
  return rounds.findLast(({ grade }) => grade.verdict !== 'ERROR')?.grade.verdict ?? 'ERROR';
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([one], [other]) => (one < other ? -1 : 1)));
}

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The same for equal values, however their JSON is laid out. */
const digestOf = (value: unknown): string => sha256(JSON.stringify(value, withSortedKeys));

export const withChecksum = (record: RecordWithoutChecksum): ArenaRecord => ({
  ...record,
  sha256: digestOf({ ...record, sha256: undefined }),
});

/** Records with the same key are one row of the board. */
export const submissionKey = ({ submitter, agent }: Pick<ArenaRecord, 'submitter' | 'agent'>): string =>
  digestOf([submitter, agent]);
