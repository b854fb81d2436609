// The wording of a failure that all output formats share.
import type { Failure, RunResult, SpecResult } from '@witness/shared-schema';

/** `step 8, expect_text #count` */
export const failureTitle = ({ step, action, selector }: Failure): string =>
  [step && `step ${step},`, action, selector].filter(Boolean).join(' ');

/** `specs/home.json:14  step 8, expect_text #count` */
export const failureHeading = (failure: Failure, spec: SpecResult): string =>
  `${failure.place ? `${failure.place.file}:${failure.place.line}` : spec.name}  ${failureTitle(failure)}`;

/** What was expected and found, then each cause. */
export function failureSentences(failure: Failure, spec: SpecResult): string[] {
  const step = spec.steps.find(({ number }) => number === failure.step);
  return step?.status === 'failed' ? [step.detail, ...(step.causes ?? [])] : [failure.detail];
}

/** Whether a spec's name needs its browser beside it. */
export const namesBrowsers = ({ specs }: RunResult): boolean =>
  specs.some(({ browser }) => browser && browser !== 'chromium');
