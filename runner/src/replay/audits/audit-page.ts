// Waits for a page to pass the audits, and fails a step on what they find.
import type { AuditName } from '@witness/shared-schema';
import { StepFailure } from '../failure.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import type { StepRun } from '../step-run.ts';
import { findProblems } from './find.ts';
import type { AuditFinding, AuditScope } from './finding.ts';

/** Watching a repeated request and taking screenshots are not a page that hangs. */
const AUDIT_TIME_MS = 30_000;
/** More in one message are seldom read, and each costs two screenshots. */
const FINDINGS_NAMED = 5;

/** The findings that the settled page still has when the step's time is up. */
export async function lastingFindings(run: StepRun, scope: AuditScope): Promise<AuditFinding[]> {
  let findings: AuditFinding[] | undefined;
  const attempt = async (): Promise<void> => {
    findings = await run.guard(findProblems(run, scope).catch(ignoreIfPageGone), AUDIT_TIME_MS);
    if (!findings) throw new StepFailure({ detail: 'The page was replaced each time that it was audited.' });
    // An error that goes away by itself was still shown.
    const final = findings.some(({ audit }) => audit === 'error-alert');
    if (findings[0]) throw new StepFailure({ detail: findings[0].detail, final });
  };
  await retry(run, attempt, { always: true }).catch((error: unknown) => {
    if (!(error instanceof StepFailure) || !findings?.length) throw error;
  });
  return findings ?? [];
}

/** A finding that stays from step to step fails only the first. */
export async function auditPage(run: StepRun, skip: AuditName[] = []): Promise<void> {
  const reported = run.session.findings;
  const findings = await lastingFindings(run, { skip, reported, most: FINDINGS_NAMED });
  const [first, ...rest] = findings;
  if (!first) return;
  reported.push(...findings.flatMap(({ identities }) => identities));
  run.culprit = findings.find(({ selector }) => selector)?.selector ?? run.culprit;
  const others = rest.map(({ detail, causes }) => ['Also:', detail, ...causes].join(' '));
  throw new StepFailure({
    detail: first.detail,
    causes: [...first.causes, ...others],
    findingPhrases: findings.flatMap(({ phrases }) => phrases),
  });
}
