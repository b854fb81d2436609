// One spec's row in a suite's report. It shows the first failures; the spec's own report has them all.
import { networkMarks } from '@witness/shared-schema';
import type { Failure, SpecResult } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { WithSwatches } from '../parts/colours.tsx';
import { Mark } from '../parts/verdict.tsx';
import { counted, duration, hrefOf, placeText } from '../parts/format.ts';

const MAX_FAILURES_IN_A_ROW = 3;

const driftIn = ({ steps }: SpecResult): number => steps.filter(({ drift }) => drift).length;

/** The filters under which a spec shows. */
export function groupsOf(spec: SpecResult): string[] {
  return spec.warnings.length + driftIn(spec) > 0 ? [spec.verdict, 'warned'] : [spec.verdict];
}

/** What a search finds besides the row's own text. */
const unshownWordsOf = ({ verdict, failed, warnings, steps }: SpecResult): string =>
  [
    verdict,
    ...failed.map(({ action, selector, detail }) => `${action} ${selector ?? ''} ${detail}`),
    ...warnings.map(({ message }) => message),
    ...steps.flatMap(({ status, wording, causes = [] }) => (status === 'failed' ? [wording, ...causes] : [])),
  ].join(' ');

function FailureLine({ failure, href, isFirst }: { failure: Failure; href?: string; isFirst: boolean }): VNode {
  const { step, place, detail } = failure;
  const label = step === undefined ? failure.action : `Step ${step}`;
  // The first failure's evidence stands at the top of its report, and that of the others at their steps.
  const anchor = isFirst ? 'first-failure' : `step-${step}`;
  return (
    <li>
      {href && step !== undefined ? <a href={`${href}#${anchor}`}>{label}</a> : <span class="soft">{label}</span>}
      <p>
        <WithSwatches text={detail} /> {place && <code class="soft">{placeText(place)}</code>}
      </p>
    </li>
  );
}

export function SpecRow({ spec, link }: { spec: SpecResult; link?: string | null }): VNode {
  const href = link ? hrefOf(link) : undefined;
  const failures = spec.error ? [] : spec.failed;
  const drifted = driftIn(spec);
  return (
    <li class="spec" data-groups={groupsOf(spec).join(' ')} data-words={unshownWordsOf(spec)}>
      <Mark outcome={spec.verdict} />
      <div class="stack">
        <p class="spec-name">
          {href ? <a href={href}>{spec.title || spec.name}</a> : <strong>{spec.title || spec.name}</strong>}{' '}
          {spec.title && <code class="soft">{spec.name}</code>}{' '}
          {spec.browser && spec.browser !== 'chromium' && <span class="badge">{spec.browser}</span>}{' '}
          {spec.viewport && <span class="badge">{spec.viewport}</span>}{' '}
          {spec.warnings.length > 0 && <span class="badge tone-warn">{counted(spec.warnings.length, 'warning')}</span>}{' '}
          {networkMarks(spec).length > 0 && <span class="badge">{networkMarks(spec).join(', ')}</span>}{' '}
          {drifted > 0 && <span class="badge tone-warn">{drifted} drifted</span>}
        </p>
        {spec.error && <p class="detail">{spec.error}</p>}
        {failures.length > 0 && (
          <ul class="spec-failures">
            {failures.slice(0, MAX_FAILURES_IN_A_ROW).map((failure, index) => (
              <FailureLine key={index} failure={failure} href={href} isFirst={index === 0} />
            ))}
            {failures.length > MAX_FAILURES_IN_A_ROW && (
              <li class="soft">and {failures.length - MAX_FAILURES_IN_A_ROW} more</li>
            )}
          </ul>
        )}
      </div>
      <span class="time">{spec.total > 0 && `${spec.passed}/${spec.total}`}</span>
      <span class="time">{duration(spec.ms)}</span>
    </li>
  );
}
