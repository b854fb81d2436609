// A spec's list of steps, its warnings and its filmstrip.
import { detailBesideDiff, type Notice, type StepResult } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { WithSwatches } from '../parts/colours.tsx';
import { Note } from '../parts/note.tsx';
import { Section } from '../parts/section.tsx';
import { Mark } from '../parts/verdict.tsx';
import { duration, placeText } from '../parts/format.ts';
import { Comparison } from './image-comparison.tsx';
import { Events, FailureDetails } from './failure-details.tsx';
import { Picture } from './picture.tsx';

export function StepFacts({ step }: { step: StepResult }): VNode {
  return (
    <p class="step-facts">
      {step.reason && <span class="reason">{step.reason}</span>}
      <span class="badge tone-quiet">{step.action}</span>
      {step.selector && <code>{step.selector}</code>}
      {step.status === 'failed' && step.place && (
        <span>
          at <code>{placeText(step.place)}</code>
        </span>
      )}
      {step.status !== 'failed' && step.detail && (
        <span>
          <WithSwatches text={step.detail} />
        </span>
      )}
    </p>
  );
}

function Drift({ fallback }: { fallback: string }): VNode {
  return (
    <Note>
      <strong>Drift.</strong> The selector found nothing, so the fallback <code>{fallback}</code> was used. Update the
      spec.
    </Note>
  );
}

function StepBody({ step, shownAbove }: { step: StepResult; shownAbove: boolean }): VNode {
  if (shownAbove) {
    return (
      <p class="detail">
        <WithSwatches text={detailBesideDiff(step)} /> <a href="#first-failure">See the evidence</a>
      </p>
    );
  }
  if (step.status === 'failed') return <FailureDetails step={step} />;
  const screenshots = step.images?.filter(({ role }) => role === 'screenshot') ?? [];
  return (
    <>
      {step.notices && (
        <Note tone="quiet">
          <strong>Changed, and no fault:</strong> <WithSwatches text={`${step.notices.join('; ')}.`} />
        </Note>
      )}
      <Events events={step.events} />
      {screenshots.map((image) => (
        <div class="screenshot" key={image.path}>
          <Picture image={image} alt={`Screenshot of step ${step.number}`} />
        </div>
      ))}
      <Comparison images={step.images} />
    </>
  );
}

export function Steps({ steps, firstFailure }: { steps: StepResult[]; firstFailure?: StepResult }): VNode | null {
  if (steps.length === 0) return null;
  return (
    <Section title="Steps">
      <ol class="card steps">
        {steps.map((step) => (
          <li key={step.number} id={`step-${step.number}`} class={`step ${step.kind} ${step.status}`}>
            <a class="number" href={`#step-${step.number}`} aria-label={`Step ${step.number}`}>
              {step.number}
            </a>
            <Mark outcome={step.hasError ? 'ERROR' : step.status} />
            <div class="stack">
              <div>
                <p class="wording">
                  <WithSwatches text={step.wording} />
                </p>
                <StepFacts step={step} />
              </div>
              {step.drift && <Drift fallback={step.drift} />}
              <StepBody step={step} shownAbove={step === firstFailure} />
            </div>
            <span class="time">
              {step.hasError ? 'error' : step.status === 'skipped' ? 'skipped' : duration(step.ms)}
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function Warnings({ warnings }: { warnings: Notice[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <Section title="Warnings">
      <div class="stack">
        {warnings.map(({ message, place }, index) => (
          <Note key={index}>
            {message} {place && <code class="soft">{placeText(place)}</code>}
          </Note>
        ))}
      </div>
    </Section>
  );
}

export function Filmstrip({ steps }: { steps: StepResult[] }): VNode | null {
  const frames = steps.flatMap((step) =>
    (step.images ?? []).filter(({ role }) => role === 'film').map((image) => ({ step, image })),
  );
  if (frames.length === 0) return null;
  return (
    <Section title="Film">
      <ol class="film">
        {frames.map(({ step, image }) => (
          <li key={image.path}>
            <Picture image={image} alt={`After step ${step.number}: ${step.wording}`} />
            <a href={`#step-${step.number}`}>
              <span class="soft">{step.number}</span> {step.wording}
            </a>
          </li>
        ))}
      </ol>
    </Section>
  );
}
