// The wording of a failure that all output formats share.
import { detailBesideDiff, type Failure, type RunResult, type SpecResult, type TextRun } from '@witness/shared-schema';

/** `step 8, expect_text #count` */
export const failureTitle = ({ step, action, selector }: Failure): string =>
  [step && `step ${step},`, action, selector].filter(Boolean).join(' ');

/** `specs/home.json:14  step 8, expect_text #count` */
export const failureHeading = (failure: Failure, spec: SpecResult): string =>
  `${failure.place ? `${failure.place.file}:${failure.place.line}` : spec.name}  ${failureTitle(failure)}`;

/** As `git diff --word-diff` marks them. */
const marked = ({ kind, text }: TextRun): string =>
  ({ same: text, expected: `[-${text}-]`, found: `{+${text}+}` })[kind];

export const DIFFERENCE_LABEL = 'Diff [-expected-]{+found+}: ';

/** What the step claims, what was expected and found, each cause, and the lines of the app's source. */
export function failureSentences(failure: Failure, spec: SpecResult): string[] {
  const step = spec.steps.find(({ number }) => number === failure.step);
  if (step?.status !== 'failed') return [failure.detail];
  const { reason, difference, causes = [] } = step;
  return [
    ...(reason ? [`Claim: ${reason}`] : []),
    detailBesideDiff(step),
    ...(difference ? [DIFFERENCE_LABEL + difference.map(marked).join('')] : []),
    ...causes,
    ...(failure.sources ? [`Source: ${failure.sources.join(', ')}`] : []),
  ];
}

/** Whether a spec's name needs its browser beside it. */
export const namesBrowsers = ({ specs }: RunResult): boolean =>
  specs.some(({ browser }) => browser && browser !== 'chromium');

/** What follows the name of a spec that ran at several sizes. */
export const atSize = ({ viewport }: SpecResult): string => (viewport ? ` at ${viewport}` : '');
