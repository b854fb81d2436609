// A report's headline: the verdict, and a bar of the outcomes in order.
import type { StepResult, Verdict } from '@witness/shared-schema';
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icons.tsx';
import type { Tone } from './note.tsx';

type Outcome = Verdict | StepResult['status'];

const OUTCOME_STYLES: Record<Outcome, { tone: Tone; icon: IconName }> = {
  PASS: { tone: 'pass', icon: 'check' },
  FAIL: { tone: 'fail', icon: 'cross' },
  ERROR: { tone: 'warn', icon: 'bang' },
  passed: { tone: 'pass', icon: 'check' },
  failed: { tone: 'fail', icon: 'cross' },
  skipped: { tone: 'quiet', icon: 'dash' },
};

const toneOf = (outcome: Outcome): string => `tone-${OUTCOME_STYLES[outcome].tone}`;

export function Mark({ outcome }: { outcome: Outcome }): VNode {
  return (
    <span class={`mark ${toneOf(outcome)}`} role="img" aria-label={outcome}>
      <Icon name={OUTCOME_STYLES[outcome].icon} />
    </span>
  );
}

interface HeadlineProps {
  verdict: Verdict;
  /** Shown in place of a PASS that would mislead, as beside a weak spec's score. */
  score?: string;
  title: string;
  /** What stands beneath the title; the empty ones are left out. */
  facts: (string | false | undefined)[];
  outcomes: Outcome[];
  children?: ComponentChildren;
}

/** Beyond this, a segment each would be too thin to see, so neighbours that are alike merge. */
const MAX_SEGMENTS = 80;

function segmentsOf(outcomes: Outcome[]): { outcome: Outcome; size: number }[] {
  const segments: { outcome: Outcome; size: number }[] = [];
  for (const outcome of outcomes) {
    const last = segments.at(-1);
    if (last?.outcome === outcome && outcomes.length > MAX_SEGMENTS) last.size++;
    else segments.push({ outcome, size: 1 });
  }
  return segments;
}

export function Headline({ verdict, score, title, facts, outcomes, children }: HeadlineProps): VNode {
  const [summary, ...rest] = facts.filter(Boolean);
  return (
    <div class="headline">
      <h1>
        {score && verdict === 'PASS' ? (
          <span class="verdict tone-accent">{score}</span>
        ) : (
          <span class={`verdict ${toneOf(verdict)}`}>
            <Icon name={OUTCOME_STYLES[verdict].icon} />
            {verdict}
          </span>
        )}{' '}
        <span>{title}</span>
      </h1>
      <p class="soft">
        <strong>{summary}</strong>
        {rest.map((fact) => ` · ${fact}`)}
      </p>
      {outcomes.length > 0 && (
        <div class="bar" aria-hidden="true">
          {segmentsOf(outcomes).map(({ outcome, size }, index) => (
            <span key={index} class={toneOf(outcome)} style={{ flexGrow: size }} />
          ))}
        </div>
      )}
      {children}
    </div>
  );
}
