// Turns a run's result into GitHub annotations.
import { resolve } from 'node:path';
import type { Place, RunResult, SpecResult } from '@witness/shared-schema';
import { atSize, failureHeading, failureSentences, failureTitle, namesBrowsers } from '../../report/findings.ts';
import { displayPath } from '../../support/paths.ts';
import type { Annotation } from './workflow-commands.ts';

/** A problem of a spec's file, as `formatNotice` writes it. */
const PLACED = /^(?:ERROR | {2})?(\S.*?\.jsonc?):(\d+)(?::(\d+))? {2}(.+)$/;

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

/** Each failure, error and warning, at its file and line. Paths in a result are from `cwd`, and GitHub's from `root`. */
export function annotationsOf(run: RunResult, { cwd, root }: { cwd: string; root: string }): Annotation[] {
  const locate: Locate = ({ file, line, column }) => ({
    file: file && displayPath(resolve(cwd, file), root),
    startLine: line,
    startColumn: column,
  });
  const withBrowser = namesBrowsers(run);
  const ofSpec = (spec: SpecResult): Annotation[] => [
    ...spec.failed.map((failure) => {
      // At the app's own line, it shows in the pull request's diff.
      const source = spec.steps.find(({ number }) => number === failure.step)?.sources?.[0];
      return {
        level: 'error' as const,
        title: `Witness: ${source ? failureHeading(failure, spec) : failureTitle(failure)}${withBrowser ? ` in ${spec.browser}` : ''}${atSize(spec)}`,
        ...locate(source ?? failure.place ?? { file: spec.name }),
        message: failureSentences(failure, spec).join('\n'),
      };
    }),
    ...errorsOf(spec.error, spec.name, locate),
    ...spec.warnings.map(({ place, message }) => ({
      level: 'warning' as const,
      title: 'Witness',
      ...locate(place ?? { file: spec.name }),
      message,
    })),
  ];
  return [...errorsOf(run.error, undefined, locate), ...run.specs.flatMap(ofSpec)];
}
