// Turns a run's result into GitHub annotations.
import { resolve } from 'node:path';
import {
  describeReach,
  type FailureGroup,
  groupFailures,
  type Place,
  type RunResult,
  type SpecResult,
  specsIn,
} from '@witness/shared-schema';
import { atSize, failureHeading, failureSentences, failureTitle, namesBrowsers } from '../../report/findings.ts';
import { displayPath } from '../../support/paths.ts';
import type { Annotation } from './workflow-commands.ts';

/** A problem of a spec's file, as `formatNotice` writes it. */
const PLACED = /^(?:ERROR | {2})?(\S.*?\.jsonc?):(\d+)(?::(\d+))? {2}(.+)$/;

/** GitHub shows this many errors of a step, and as many warnings, and drops the rest in silence. */
const MOST_SHOWN = 10;

/** One cause, and what decides whether it is among those shown. */
interface Candidate {
  annotation: Annotation;
  /** How many specs it reaches. */
  specs: number;
  /** How many failures come before it in its spec. A later one often follows from the first. */
  depth: number;
}

type Locate = (place: Partial<Place>) => Pick<Annotation, 'file' | 'startLine' | 'startColumn'>;

function errorsOf(error: string | undefined, file: string | undefined, locate: Locate): Annotation[] {
  if (error === undefined) return [];
  const about = { level: 'error', title: 'Witness: no verdict' } as const;
  const placed = error.split('\n').flatMap((line) => {
    const [, path, row, column, message] = PLACED.exec(line) ?? [];
    const place = { file: path, line: Number(row), column: column ? Number(column) : undefined };
    return message ? { ...about, ...locate(place), message } : [];
  });
  return placed.length === error.split('\n').length ? placed : [{ ...about, ...locate({ file }), message: error }];
}

/** The same words in several specs are one cause, such as a missing browser or a fault in a file that all include. */
function byMessage(annotations: Annotation[]): Candidate[] {
  const causes = new Map<string, Annotation[]>();
  for (const each of annotations) causes.set(each.message, [...(causes.get(each.message) ?? []), each]);
  return [...causes].map(([message, all]) => ({
    annotation: { ...all[0]!, message: all.length > 1 ? `${message}\nThis was said ${all.length} times.` : message },
    specs: all.length,
    depth: 0,
  }));
}

function ofGroup(group: FailureGroup, locate: Locate, withBrowser: boolean): Candidate {
  const { failures, cause } = group;
  const { spec, failure } = failures[0]!;
  const specs = specsIn(group).length;
  // At the app's own line, it shows in the pull request's diff.
  const source = spec.steps.find(({ number }) => number === failure.step)?.sources?.[0];
  const reach = failures.length > 1 ? [`One cause fails ${describeReach(failures.length, specs)}: ${cause}`] : [];
  const annotation: Annotation = {
    level: 'error',
    title: `Witness: ${source ? failureHeading(failure, spec) : failureTitle(failure)}${withBrowser ? ` in ${spec.browser}` : ''}${atSize(spec)}`,
    ...locate(source ?? failure.place ?? { file: spec.name }),
    message: [...failureSentences(failure, spec), ...reach].join('\n'),
  };
  return { annotation, specs, depth: spec.failed.indexOf(failure) };
}

/** Those that reach the most specs, and then each spec's first. The last one says how many are left out. */
function mostImportant(candidates: Candidate[]): Annotation[] {
  const sorted = candidates.toSorted((one, other) => other.specs - one.specs || one.depth - other.depth);
  const more = sorted.length - MOST_SHOWN;
  return sorted.slice(0, MOST_SHOWN).map(({ annotation }, at) => {
    const note =
      more > 0 && at === MOST_SHOWN - 1 ? `\nGitHub shows no more of these. The report has ${more} more.` : '';
    return { ...annotation, message: annotation.message + note };
  });
}

/** One annotation for each cause, at its file and line. Paths in a result are from `cwd`, and GitHub's from `root`. */
export function annotationsOf(run: RunResult, { cwd, root }: { cwd: string; root: string }): Annotation[] {
  const locate: Locate = ({ file, line, column }) => ({
    file: file && displayPath(resolve(cwd, file), root),
    startLine: line,
    startColumn: column,
  });
  const warningsOf = ({ warnings, name }: SpecResult): Annotation[] =>
    warnings.map(({ place, message }) => ({
      level: 'warning',
      title: 'Witness',
      ...locate(place ?? { file: name }),
      message,
    }));
  const errors = [
    ...errorsOf(run.error, undefined, locate).map((annotation) => ({ annotation, specs: run.specs.length, depth: 0 })),
    ...byMessage(run.specs.flatMap((spec) => errorsOf(spec.error, spec.name, locate))),
    ...groupFailures(run.specs).map((group) => ofGroup(group, locate, namesBrowsers(run))),
  ];
  return [...mostImportant(errors), ...mostImportant(byMessage(run.specs.flatMap(warningsOf)))];
}
