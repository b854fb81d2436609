// The library. What is exported here stays: add with care.
export { ACTION_NAMES, checkSpec, formatNotice, formatSpec, parseSpec, specJsonSchema } from '@witness/shared-schema';
export type { ActionName, BrowserName, Spec, SpecInput, Step, StepInput } from '@witness/shared-schema';
export type {
  Failure,
  Finding,
  Notice,
  Place,
  RunResult,
  SpecResult,
  StepResult,
  Verdict,
} from '@witness/shared-schema';
export { findBrowser } from './browser/find.ts';
export { type BrowserPool, createBrowserPool } from './browser/pool.ts';
export { type Config, loadConfig } from './spec/config.ts';
export { type SpecValidation, validateSpecs, type Validation } from './spec/validate-specs.ts';
export type { Job, RunOptions, RunProgress } from './suite/run-options.ts';
export { type MergeOptions, mergeRuns } from './suite/shards/merge.ts';
export { runSpecs } from './suite/run-specs.ts';
export { type EnrichOptions, enrichSpec } from './refine/enrich.ts';
export { WritesRefused } from './refine/hold-writes.ts';
export { stabilizeSpec } from './refine/stabilize/stabilize.ts';
export { type ChangeGroup } from './refine/update/change-groups.ts';
export { type SuiteUpdate, type UpdateOptions, updateSpec, updateSpecs } from './refine/update/update.ts';
export type { MaintainOptions, SpecChange } from './refine/spec-editor.ts';
export { measureStrength } from './refine/strength/measure-strength.ts';
export type { StrengthOptions, StrengthProgress } from './refine/strength/strength-options.ts';
export type { StrengthResult, Survivor, TriedBreak } from './refine/strength/strength-result.ts';
export { type Draft, type DraftOptions, draftSpec } from './draft/draft-spec.ts';
export { createModelClient, type ModelClient, type ModelOptions, type TokenUsage } from './draft/model/client.ts';
export type { ModelMessage, ModelReply, ModelRequest, ToolCall } from './draft/model/client.ts';
export { ModelError } from './draft/model/refusal.ts';
export { record, type Recorder, type RecordOptions } from './record/recorder.ts';
export type { ProbeProgress } from './probe/explore.ts';
export { type ProbeOptions, type ProbeResult, probeUrl } from './probe/probe-url.ts';
export type { ProbeFinding } from './probe/report.ts';
export { type ExportedSpec, type ExportOptions, exportSpec } from './spec/convert/export-spec.ts';
export { type ImportedFlow, importFlow } from './spec/convert/import-flow.ts';
export { stopTree as stopProcessTree } from './support/process-tree.ts';
