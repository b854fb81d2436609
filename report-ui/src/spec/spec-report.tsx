// The report of one spec.
import { networkMarks } from '@witness/shared-schema';
import type { SpecResult, StepResult } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { fixRequest } from '../fix-request.ts';
import { renderPage } from '../page.tsx';
import { WithSwatches } from '../parts/colours.tsx';
import { CopyRequestButton, RequestText } from '../parts/copy-request.tsx';
import { ReceiptSection } from '../parts/receipt.tsx';
import { Section } from '../parts/section.tsx';
import { Headline } from '../parts/verdict.tsx';
import { counted, duration, percent } from '../parts/format.ts';
import { FailureDetails } from './failure-details.tsx';
import { FindingCard } from './findings.tsx';
import { ImageSources } from './image-sources.ts';
import { Filmstrip, StepFacts, Steps, Warnings } from './steps.tsx';

export interface SpecReportOptions {
  /** From a picture's path to its data URI. A picture that is left out is linked by its path. */
  images?: Record<string, string>;
  /** The relative path of the suite's index. */
  index?: string;
}

function summaryOf({ verdict, passed, total, steps, findings, strength }: SpecResult): string {
  if (verdict === 'ERROR') return 'No verdict could be had';
  if (strength?.score === null) return 'There was nothing to break';
  if (strength)
    return `Strength ${percent(strength.score ?? 0)}: the spec caught ${strength.caught} of ${counted(strength.total, 'break')}`;
  if (findings) return findings.length > 0 ? counted(findings.length, 'finding') : 'No findings';
  const skipped = steps.filter(({ status }) => status === 'skipped').length;
  return `${passed} of ${counted(total, 'step')} passed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

function scopeOf({ verdict, steps, findings, strength }: SpecResult): string | undefined {
  if (strength)
    return 'Witness broke the app on purpose, one small thing at a time, to see whether the spec would notice.';
  if (verdict !== 'PASS') return undefined;
  if (findings) return 'PASS means only that the probe found nothing. It cannot know what the app is meant to do.';
  const checks = steps.filter(({ kind }) => kind === 'check').length;
  if (checks === 0) return 'This spec checks nothing: PASS means only that its steps could be done.';
  return `PASS covers only the ${counted(checks, 'check')} listed below.`;
}

function outcomesOf({ steps, strength, findings = [] }: SpecResult): StepResult['status'][] {
  if (!strength) return [...findings.map(() => 'failed' as const), ...steps.map(({ status }) => status)];
  return Array.from({ length: strength.total }, (_, index) => (index < strength.caught ? 'passed' : 'failed'));
}

/** A step's wording states the expectation. Under FAIL, it must not read as a fact. */
function leadInOf({ action, kind }: StepResult): string {
  if (action === 'pageerror') return '';
  return kind === 'check' ? 'expected:' : 'could not:';
}

function FirstFailure({ step, others }: { step: StepResult; others: StepResult[] }): VNode {
  return (
    <article class="card stack problem tone-fail" id="first-failure">
      <div>
        <h3>
          <a href={`#step-${step.number}`}>Step {step.number}</a> <span class="soft">{leadInOf(step)}</span>{' '}
          <WithSwatches text={step.wording} />
        </h3>
        <StepFacts step={step} />
      </div>
      <FailureDetails step={step} />
      {others.length > 0 && (
        <p class="others">
          Also failed:
          {others.map(({ number }) => (
            <a key={number} href={`#step-${number}`}>
              step {number}
            </a>
          ))}
        </p>
      )}
    </article>
  );
}

function problemsTitle({ error, findings, strength }: SpecResult, failedSteps: number): string {
  if (error) return 'What went wrong';
  if (findings?.length) return strength ? 'Breaks that the spec missed' : 'Findings';
  return failedSteps > 1 ? `First of ${failedSteps} failures` : 'Failure';
}

function Problems({ result, failedSteps }: { result: SpecResult; failedSteps: StepResult[] }): VNode | null {
  const { error, findings = [] } = result;
  const [first, ...others] = failedSteps;
  // A spec can fail with no failed step, as on a warning under --strict.
  const reasons = error ? [error] : first || findings.length > 0 ? [] : result.failed.map(({ detail }) => detail);
  if (!first && reasons.length + findings.length === 0) return null;
  return (
    <Section title={problemsTitle(result, failedSteps.length)} aside={<CopyRequestButton />}>
      <div class="stack">
        {reasons.map((reason) => (
          <pre key={reason} class="card problem">
            {reason}
          </pre>
        ))}
        {first && <FirstFailure step={first} others={others} />}
        {findings.map((finding, index) => (
          <FindingCard key={index} finding={finding} causesTitle={result.strength && 'What changed'} />
        ))}
        <RequestText text={fixRequest(result)} />
      </div>
    </Section>
  );
}

export function renderSpecReport(result: SpecResult, { images = {}, index }: SpecReportOptions = {}): string {
  const { verdict, name, steps, warnings } = result;
  const title = result.title || name;
  const failedSteps = steps.filter(({ status }) => status === 'failed');
  const score = result.strength?.score;
  const scope = scopeOf(result);
  const facts = [
    summaryOf(result),
    ...networkMarks(result),
    result.network?.answeredEmpty && `answered empty: ${result.network.answeredEmpty.join(', ')}`,
    result.repeat && `${result.repeat.passed} of ${counted(result.repeat.runs, 'run')} passed`,
    warnings.length > 0 && counted(warnings.length, 'warning'),
    title !== name && name,
    result.browser,
    result.viewport,
    duration(result.ms),
  ];
  const children = (
    <ImageSources.Provider value={images}>
      <Headline
        verdict={verdict}
        score={typeof score === 'number' ? percent(score) : undefined}
        title={title}
        facts={facts}
        outcomes={outcomesOf(result)}
      >
        {scope && <p class="soft">{scope}</p>}
      </Headline>
      <Problems result={result} failedSteps={failedSteps} />
      <Warnings warnings={warnings} />
      <Filmstrip steps={steps} />
      <Steps steps={steps} firstFailure={failedSteps[0]} />
      <ReceiptSection receipt={result.receipt} browser={result.browser} finalUrl={result.finalUrl} />
    </ImageSources.Provider>
  );
  return renderPage({ title: `${verdict} ${title}`, index, children });
}
