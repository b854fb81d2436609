// Writes the probe's findings as an HTML report.
import { writtenAt } from '../spec/written-at.ts';
import { asLines } from '../replay/sources/failure-sources.ts';
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import { join } from 'node:path';
import {
  type Finding,
  formatSpec,
  SPEC_VERSION,
  type SpecResult,
  type StepResult,
  wordingOf,
} from '@witness/shared-schema';
import { writeSpecReport } from '../report/html.ts';
import { clipped } from '../support/printable.ts';
import { writeOutput } from '../support/own-files.ts';
import type { Outcome } from './examine.ts';
import type { Exploration } from './explore.ts';
import { describeUse } from './faults.ts';
import type { FirstLoad } from './first-load.ts';
import type { Fault, FindingKind } from './plan.ts';
import { specWithoutSecrets } from './save.ts';

const NAMED = 5;
const LONGEST_NAME = 60;

export interface ProbeFinding {
  kind: FindingKind;
  /** The control or the picture; null for what went wrong in loading the page. */
  selector: string | null;
  /** Whole by itself: what was done, what came of it, and the cause. */
  detail: string;
  /** `FILE:LINE` in the app's source, the likeliest first. */
  sources?: string[];
  /** The path of a PNG. */
  picture?: string;
  /** The path of a short spec that fails until this is mended. */
  spec?: string;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const some = (names: string[]): string =>
  names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');

export function notesOn(
  { outcomes, untried, away, held, destructive }: Exploration,
  { isTimeUp }: { isTimeUp: boolean },
): string[] {
  const skipped = outcomes.filter(({ state }) => state === 'skipped');
  const errors = skipped.flatMap(({ trial }) => trial.error ?? []);
  const named = (isDeaf: boolean): string[] =>
    skipped.flatMap(({ control, trial }) =>
      !trial.error && !!trial.isDeaf === isDeaf ? clipped(control.selector, LONGEST_NAME) : [],
    );
  const [deaf, others] = [named(true), named(false)];
  const limit = isTimeUp ? '--max-time' : '--max-controls';
  return [
    held.length > 0 && `Held back: ${some(held)}. What follows was not tested; --allow-writes sends them.`,
    destructive.length > 0 &&
      `Not tried, as they say that they delete or sign out: ${some(destructive)}. --allow-writes tries them.`,
    untried > 0 && `${counted(untried, 'control')} not tried. Raise ${limit} for more.`,
    errors.length > 0 && `${counted(errors.length, 'control')} not tested because of an error: ${clipped(errors[0]!)}`,
    away > 0 && `${counted(away, 'link')} to other origins not followed.`,
    deaf.length > 0 && `Not disabled, but pointer-events: none keeps the pointer from ${some(deaf)}. Is that meant?`,
    others.length > 0 && `${counted(others.length, 'control')} disabled or out of reach: ${some(others)}.`,
    outcomes.length + untried + away + destructive.length === 0 && 'The page has no controls.',
  ].filter((note) => note !== false);
}

/** One fault that several controls meet is reported once. */
function merged(faults: Fault[]): Fault[] {
  const firsts = faults.filter((fault, index) => faults.findIndex(({ key }) => key === fault.key) === index);
  return firsts.map((first) => {
    const others = faults.flatMap(({ key, selector }) =>
      key === first.key && selector !== first.selector ? (selector ?? []) : [],
    );
    const also = others.length > 0 ? [`The same goes for ${some([...new Set(others)])}.`] : [];
    return { ...first, causes: [...(first.causes ?? []), ...also] };
  });
}

function stepOf({ control, state, trial }: Outcome, index: number): StepResult {
  const { selector, gesture } = control;
  const seen = [
    ...trial.checks.slice(0, 2).map(wordingOf),
    ...new Set(trial.sideEffects.map((effect) => `It ${effect}`)),
  ];
  const detail = trial.excuse ?? (seen.length > 0 ? `${seen.join('. ')}.` : 'It showed nothing, and need not.');
  const status = state === 'skipped' ? 'skipped' : 'passed';
  return {
    number: index + 1,
    action: gesture.action,
    kind: 'gesture',
    wording: describeUse(control),
    selector,
    status,
    detail,
    ms: trial.ms,
  };
}

function writeReproduction({ spec, detail }: Fault, path: string, mask: Mask, cwd?: string): string | undefined {
  if (!spec) return undefined;
  writeOutput(
    path,
    formatSpec(specWithoutSecrets({ version: SPEC_VERSION, title: mask(detail), ...writtenAt(path, spec, cwd) }, mask)),
  );
  return path;
}

/** Writes the usual report, with a picture for each finding and a step for each control that gave none. */
export async function writeProbeReport(
  { outcomes, findings: audited }: Exploration,
  { firstLoad, notes, ms, cwd }: { firstLoad: FirstLoad; notes: string[]; ms: number; cwd?: string },
  out: string,
  mask: Mask,
): Promise<{ findings: ProbeFinding[]; report: string | null }> {
  const faults = merged([...firstLoad.faults, ...outcomes.flatMap((outcome) => outcome.faults), ...audited]);
  const shown = faults.map(({ kind, selector, detail, causes, sources = [], picture }, index): Finding => {
    const path = `findings/${index + 1}.png`;
    if (picture) writeOutput(join(out, path), picture.png);
    const [source] = asLines(sources);
    return { kind, selector, detail, causes, source, images: picture && [{ role: 'failure', path, box: picture.box }] };
  });
  const steps = outcomes.filter(({ state }) => state !== 'broken').map(stepOf);
  const result: SpecResult = {
    name: firstLoad.url,
    title: `Probe of ${firstLoad.title || firstLoad.url}`,
    browser: 'chromium',
    verdict: faults.length > 0 ? 'FAIL' : 'PASS',
    passed: steps.filter(({ status }) => status === 'passed').length,
    total: steps.length,
    failed: [],
    report: null,
    steps,
    warnings: notes.map((message) => ({ message })),
    findings: shown,
    ms,
    receipt: firstLoad.receipt,
  };
  const findings = shown.map(({ selector = null, detail, causes = [], images }, index) => ({
    kind: faults[index]!.kind,
    selector,
    detail: [detail, ...causes].join(' '),
    sources: faults[index]!.sources?.length ? asLines(faults[index]!.sources) : undefined,
    picture: images?.[0] && join(out, images[0].path),
    spec: writeReproduction(faults[index]!, join(out, `findings/${index + 1}.json`), mask, cwd),
  }));
  return { findings, report: (await writeSpecReport(maskAll(result, mask), out)).report };
}
