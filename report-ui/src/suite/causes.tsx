// A suite's failures grouped by their cause, so that one change to the app is read once.
import { describeReach, type FailureGroup, groupFailures, type RunResult, specsIn } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { WithSwatches } from '../parts/colours.tsx';
import { hrefOf } from '../parts/format.ts';
import { Section } from '../parts/section.tsx';

/** The list of specs below has every failure. */
const MAX_CAUSES = 10;
const MAX_SPECS_LINKED = 6;

interface CausesProps {
  run: RunResult;
  /** For each of the run's specs, the relative path of its report. */
  links: (string | null)[];
}

function Cause({ group, run, links }: CausesProps & { group: FailureGroup }): VNode {
  const specs = specsIn(group);
  const source = group.failures.find(({ failure }) => failure.sources)?.failure.sources?.[0];
  return (
    <li class="cause">
      <p>
        <WithSwatches text={group.cause} />
      </p>
      <span class="badge tone-fail">{describeReach(group.failures.length, specs.length)}</span>
      <p class="others">
        {source && <code>{source}</code>}
        {specs.slice(0, MAX_SPECS_LINKED).map((spec, index) => {
          const link = links[run.specs.indexOf(spec)];
          const { step } = group.failures.find((each) => each.spec === spec)!.failure;
          const anchor = step === spec.failed[0]?.step ? 'first-failure' : `step-${step}`;
          return link ? (
            <a key={index} href={`${hrefOf(link)}#${anchor}`}>
              {spec.name}
            </a>
          ) : (
            <span key={index}>{spec.name}</span>
          );
        })}
        {specs.length > MAX_SPECS_LINKED && <span>and {specs.length - MAX_SPECS_LINKED} more</span>}
      </p>
    </li>
  );
}

export function Causes({ run, links }: CausesProps): VNode | null {
  if (run.specs.filter(({ failed }) => failed.length > 0).length < 2) return null;
  const groups = groupFailures(run.specs);
  const more = groups.length > MAX_CAUSES && (
    <span class="soft">
      The first {MAX_CAUSES} of {groups.length}
    </span>
  );
  return (
    <Section title="Failures by cause" aside={more}>
      <ul class="card">
        {groups.slice(0, MAX_CAUSES).map((group) => (
          <Cause key={group.cause} group={group} run={run} links={links} />
        ))}
      </ul>
    </Section>
  );
}
