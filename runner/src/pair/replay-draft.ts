// Replays or stabilizes a spec that the panel has sent, and tells the panel of each step.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JobOutcome, Progress, StepOutcome } from '@witness/extension/pair';
import { formatNotice, parseSpec, type StepResult, wordingOf } from '@witness/shared-schema';
import { createBrowserPool } from '../browser/pool.ts';
import { replayOnce } from '../refine/replay-once.ts';
import { type MaintainOptions, SpecEditor } from '../refine/spec-editor.ts';
import { stabilizeSpec } from '../refine/stabilize/stabilize.ts';
import { observer } from '../refine/update/observe.ts';
import { offerFor } from '../refine/update/propose.ts';
import type { ReplayOptions } from '../replay/options.ts';
import { embedImages, loadRenderer } from '../report/html.ts';
import { loadConfig } from '../spec/config.ts';
import { loadOneSpec } from '../spec/load-spec.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { writtenSpec } from './spec-edits.ts';
import type { Judged } from './spec-folder.ts';

export interface DraftOptions extends MaintainOptions {
  cwd: string;
  draft: { file: string; text: string };
  signal: AbortSignal;
  tell(progress: Progress): void;
}

export interface Replayed extends Omit<JobOutcome, 'report'> {
  html?: string;
  judged?: Judged;
}

/** Gives the index among the draft's own steps for a result. An included step has that of its `include`. */
function indexFinder({ name, places, spec }: LoadedSpec, text: string): (result: StepResult) => number | undefined {
  const { placeOf, spec: written } = parseSpec(text, { file: name, included: true });
  const keyOf = (place: StepResult['place']): string => `${place?.file}:${place?.line}:${place?.column}`;
  const own = new Map(written!.steps.map((_step, index) => [keyOf(placeOf(['steps', index])), index]));
  let next = 0;
  const indexes = new Map(
    places.map((place, at) => {
      const index = own.get(keyOf(place));
      if (index !== undefined) next = index + 1;
      return [`${keyOf(place)} ${spec.steps[at]!.action}`, index ?? next];
    }),
  );
  // A check that `stabilize` only tries out has the first step's place, and another action.
  return ({ place, action }) => indexes.get(`${keyOf(place)} ${action}`);
}

/** A line of `stabilize` begins with a place in the file, which the panel does not show. This puts `nameOf` its step there. */
function withStepNamed(line: string, { places }: LoadedSpec, nameOf: (index: number) => string): string {
  const prefixes = places.map((place) => `${place.file}:${place.line}  `);
  const index = prefixes.findIndex((prefix) => line.startsWith(prefix));
  return index < 0 ? line : `${nameOf(index)}: ${line.slice(prefixes[index]!.length)}`;
}

/** Throws `WritesRefused` as `stabilize` would. Nothing stays on disk but a screenshot check's first baseline. */
export async function replayDraft(options: DraftOptions, more?: Pick<ReplayOptions, 'openContext'>): Promise<Replayed> {
  const { cwd, draft, signal, reset, ignoreHttpsErrors, allowWrites, tell } = options;
  const loaded = await loadOneSpec(draft.file, options);
  const indexOf = indexFinder(loaded, draft.text);
  const { timeout, strict } = loadConfig(cwd) ?? {};
  const pool = createBrowserPool(options);
  const outDir = mkdtempSync(join(tmpdir(), 'witness-panel-'));
  const onStep = (result: StepResult): void => tell({ step: { index: indexOf(result), result } });
  const replay = { pool, cwd, outDir, signal, reset, ignoreHttpsErrors, timeout, strict, onStep, ...more };
  const context = { loaded, replay, allowWrites };
  try {
    // It reads the new values as `update` does. To follow a renamed control would change the verdict.
    const { hooks, observed } = observer(new SpecEditor(context, true));
    const result = await replayOnce(context, { ...hooks, findRenamed: undefined });
    const [seen, written] = [observed(result.steps), writtenSpec(draft.text).steps];
    const steps = result.steps.map((step, at): StepOutcome => {
      const index = indexOf(step);
      const { fields, fault } = offerFor(loaded.spec, seen, at);
      const own = written[index ?? -1];
      return {
        index,
        result: step,
        fault,
        mended: fields && own?.action === step.action ? { ...own, ...fields } : undefined,
      };
    });
    const { imagePaths, renderSpecReport } = loadRenderer();
    const images = embedImages(imagePaths(result), outDir);
    const { name, verdict, error, failed, warnings, receipt } = result;
    const elsewhere = options.url && receipt.url ? [`Replayed at ${receipt.url}.`] : [];
    return {
      verdict,
      steps,
      problems: [
        ...(error ? [error] : []),
        ...failed.flatMap(({ step, detail }) => (step === undefined ? detail : [])),
      ],
      notices: [...warnings.map(formatNotice), ...elsewhere],
      images,
      html: renderSpecReport(result, { images }),
      judged: { name, verdict, text: draft.text, ...receipt },
    };
  } finally {
    await pool.close();
    rmSync(outDir, { recursive: true, force: true });
  }
}

export async function stabilizeDraft(options: DraftOptions): Promise<Replayed> {
  const { draft, tell } = options;
  const loaded = await loadOneSpec(draft.file, options);
  const indexOf = indexFinder(loaded, draft.text);
  const startedAt = new Date().toISOString();
  const {
    before,
    after,
    changes,
    remaining,
    notices = [],
  } = await stabilizeSpec(draft.file, {
    ...options,
    onProgress: (words) => tell({ words }),
    onStep: (result) => tell({ step: { index: indexOf(result), result } }),
  });
  if (remaining.length > 0) {
    // Its own replays look for no causes and take no pictures.
    tell({ words: 'a replay, to show what fails' });
    const replayed = await replayDraft(options);
    const judged = replayed.judged && { ...replayed.judged, verdict: 'FAIL' as const };
    const problems = remaining.map((line) => withStepNamed(line, loaded, (index) => `Step ${index + 1}`));
    return { ...replayed, verdict: 'FAIL', problems, judged };
  }
  return {
    verdict: 'PASS',
    steps: [],
    problems: [],
    // The new spec may have other numbers.
    notices: [...changes, ...notices].map((line) =>
      withStepNamed(line, loaded, (index) => wordingOf(loaded.spec.steps[index]!)),
    ),
    text: after === before ? undefined : after,
    judged: {
      name: loaded.name,
      verdict: 'PASS',
      startedAt,
      text: after,
      specSha256: after === before ? loaded.sha256 : '',
    },
  };
}
