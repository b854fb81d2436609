// Fails a step on what the audits find.
import { type AuditName, type FindingIdentity } from '@witness/shared-schema';
import { StepFailure } from '../failure.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import type { Session } from '../session.ts';
import type { StepRun } from '../step-run.ts';
import { type AuditFinding, findProblems } from './find.ts';

/** Watching a repeated request and taking screenshots are not a page that hangs. */
const AUDIT_TIME_MS = 30_000;
/** A finding that stays from view to view fails only the first. */
const reported = new WeakMap<Session, FindingIdentity[]>();

/** Waits for the settled page to have no finding. */
export async function auditPage(run: StepRun, skip: AuditName[] = []): Promise<void> {
  const { session } = run;
  const earlier = reported.get(session) ?? [];
  let findings: AuditFinding[] = [];
  const attempt = async (): Promise<void> => {
    const found = await run.guard(findProblems(run, skip, earlier).catch(ignoreIfPageGone), AUDIT_TIME_MS);
    if (!found) throw new StepFailure({ detail: 'The page was replaced each time that it was audited.' });
    const [first, ...rest] = (findings = found);
    if (!first) return;
    throw new StepFailure({
      detail: first.detail,
      causes: [...first.causes, ...rest.flatMap(({ detail, causes }) => [`Also: ${detail}`, ...causes])],
      // An error that goes away by itself was still shown.
      final: findings.some(({ audit }) => audit === 'error-alert'),
    });
  };
  await retry(run, attempt, { always: true }).catch((error: unknown) => {
    reported.set(session, [...earlier, ...findings.flatMap(({ identities }) => identities)]);
    run.culprit = findings.find(({ selector }) => selector)?.selector;
    throw error;
  });
}
