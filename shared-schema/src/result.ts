// The format of result.json and of `--json`.
import * as z from 'zod';
import { BROWSERS } from './spec.ts';

export const RESULT_VERSION = 1;
export const MOST_SHARDS = 1000;

const verdict = z.enum(['PASS', 'FAIL', 'ERROR']);
const place = z.object({ file: z.string(), line: z.int(), column: z.int().optional() });
const notice = z.object({ message: z.string(), place: place.optional() });

const image = z.object({
  role: z.enum(['failure', 'screenshot', 'baseline', 'actual', 'diff', 'film', 'before', 'after']),
  /** From the folder of the report that shows it, with forward slashes. */
  path: z.string(),
  /** The element to outline, in the picture's pixels. */
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
});

const pageEvent = z.object({
  kind: z.enum(['console', 'pageerror', 'network', 'dialog']),
  message: z.string(),
  url: z.string().optional(),
  ignored: z.boolean().optional(),
});

const color = z.string().regex(/^#[\da-f]{6,8}$/);

/** One element of a wireframe, in pixels from the screen's corner. */
const shape = z.object({
  kind: z.enum(['box', 'control', 'picture']),
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  /** `*` stands for words that were not kept. */
  words: z.string().optional(),
  fill: color.optional(),
  border: color.optional(),
  color: color.optional(),
  /** The failure is about it. */
  isMarked: z.boolean().optional(),
});

const wireframes = z.object({
  width: z.number(),
  height: z.number(),
  recorded: z.array(shape),
  present: z.array(shape),
});

/** A line of the app's source. `file` is from the working folder. */
const source = z.object({
  file: z.string(),
  line: z.int(),
  /** Absolute, for a link that opens an editor. */
  path: z.string(),
  /** The lines around it, and the number of the first. */
  lines: z.array(z.string()),
  from: z.int(),
});

const stepResult = z.object({
  /** Counted from 1. */
  number: z.int(),
  /** An action's name, or `pageerror`. */
  action: z.string(),
  kind: z.enum(['gesture', 'check', 'other']),
  wording: z.string(),
  /** The step's own `reason`. */
  reason: z.string().optional(),
  selector: z.string().optional(),
  status: z.enum(['passed', 'failed', 'skipped']),
  /** The replay ended at this step, with no verdict. Its status is `skipped`, and `detail` says why. */
  hasError: z.boolean().optional(),
  /** What was seen; for a failure, expected and found in one sentence. */
  detail: z.string(),
  ms: z.number(),
  place: place.optional(),
  expected: z.string().optional(),
  found: z.string().optional(),
  /** For a text that is near the expected one: the two word by word, with long stretches shortened. */
  difference: z.array(z.object({ kind: z.enum(['same', 'expected', 'found']), text: z.string() })).optional(),
  /** Why it failed, a sentence each. */
  causes: z.array(z.string()).optional(),
  /** Where in the app's source, the likeliest first. */
  sources: z.array(source).optional(),
  /** The fallback that found the element when the selector did not. */
  drift: z.string().optional(),
  /** What has changed since the recording, and is no fault. */
  notices: z.array(z.string()).optional(),
  /** For a failed view. */
  wireframes: wireframes.optional(),
  events: z.array(pageEvent).optional(),
  images: z.array(image).optional(),
});

const failure = z.object({
  action: z.string(),
  selector: z.string().nullable(),
  /** The complete message: expected, found and the causes. */
  detail: z.string(),
  /** `FILE:LINE` in the app's source, the likeliest first. */
  sources: z.array(z.string()).optional(),
  step: z.int().optional(),
  place: place.optional(),
});

/** What a probe found, or a break that a spec survived. */
const finding = z.object({
  kind: z.string(),
  selector: z.string().optional(),
  detail: z.string(),
  causes: z.array(z.string()).optional(),
  /** Where the rule or listener stands, such as `style.css:12`. */
  source: z.string().optional(),
  /** The step that would catch it, as a line of a spec. */
  suggestion: z.string().optional(),
  images: z.array(image).optional(),
});

const receipt = z.object({
  witness: z.string(),
  startedAt: z.string(),
  platform: z.string(),
  specSha256: z.string().optional(),
  commit: z.string().optional(),
  browserVersion: z.string().optional(),
  url: z.string().optional(),
  /** The flags that repeat a run that didn't pass. Null stands for a value that may hold a secret. */
  flags: z.record(z.string(), z.union([z.string(), z.number(), z.literal(true), z.null()])).optional(),
});

export const specResultSchema = z.object({
  name: z.string(),
  title: z.string().optional(),
  browser: z.enum(BROWSERS).optional(),
  /** Its size, such as 390x844, where the spec ran at several. */
  viewport: z
    .string()
    .regex(/^\d+x\d+$/)
    .optional(),
  verdict,
  /** These two count steps. */
  passed: z.int(),
  total: z.int(),
  failed: z.array(failure),
  /** The HTML report's path; null when none could be written. */
  report: z.string().nullable(),
  /** Why no verdict could be had. */
  error: z.string().optional(),
  /** The address that the first open tab had when the replay ended. */
  finalUrl: z.string().optional(),
  steps: z.array(stepResult),
  warnings: z.array(notice),
  findings: z.array(finding).optional(),
  strength: z.object({ score: z.number().nullable(), caught: z.int(), total: z.int() }).optional(),
  /** With `--repeat`: how many runs passed, and the steps that failed in some runs but not in all. */
  repeat: z
    .object({ runs: z.int(), passed: z.int(), flaky: z.array(z.object({ step: z.int(), failures: z.int() })) })
    .optional(),
  network: z
    .object({
      /** Data requests were answered from the saved network. */
      offline: z.boolean().optional(),
      /** The spec has a `mock` step. */
      mocked: z.boolean().optional(),
      /** The file that `--save-network` wrote. */
      saved: z.string().optional(),
      /** Offline: the analytics and the ignored requests that were not saved. */
      answeredEmpty: z.array(z.string()).optional(),
    })
    .optional(),
  /** With `--connect`: where it ran, and the endpoints that died under earlier tries. */
  remote: z.object({ endpoint: z.string(), lost: z.array(z.string()) }).optional(),
  ms: z.number(),
  receipt,
});

const shard = z.object({
  /** Counted from 1. */
  index: z.int().min(1),
  count: z.int().min(1).max(MOST_SHARDS),
  /** A digest of the whole split, which the shards of one run share. */
  plan: z.string(),
  suiteSize: z.int(),
  /** Where each of this shard's specs stands in the suite, from 0. */
  positions: z.array(z.int()),
  commit: z.string().optional(),
});

export const runResultSchema = z.object({
  version: z.literal(RESULT_VERSION),
  verdict,
  /** These two count specs. */
  passed: z.int(),
  total: z.int(),
  specs: z.array(specResultSchema),
  report: z.string().nullable(),
  error: z.string().optional(),
  shard: shard.optional(),
  ms: z.number(),
});

export type Verdict = z.infer<typeof verdict>;
export type Place = z.infer<typeof place>;
export type Notice = z.infer<typeof notice>;
export type ResultImage = z.infer<typeof image>;
export type Wireframes = z.infer<typeof wireframes>;
export type PageEvent = z.infer<typeof pageEvent>;
export type Source = z.infer<typeof source>;
export type StepResult = z.infer<typeof stepResult>;
export type Failure = z.infer<typeof failure>;
export type Finding = z.infer<typeof finding>;
export type Receipt = z.infer<typeof receipt>;
export type Shard = z.infer<typeof shard>;
export type SpecResult = z.infer<typeof specResultSchema>;
export type RunResult = z.infer<typeof runResultSchema>;

/** What stood in for the live server in any of these specs, to be shown beside their verdict. */
export const networkMarks = (...specs: SpecResult[]): string[] =>
  (['offline', 'mocked'] as const).filter((mark) => specs.some(({ network }) => network?.[mark]));
