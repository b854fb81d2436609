// Runs the audits on a step's page, and gives the findings that are new and that the pixels confirm.
import { isDeepStrictEqual } from 'node:util';
import { type FindingIdentity, isSameFinding, matchesText } from '@witness/shared-schema';
import { formatPhrase } from '../causes/phrases.ts';
import { pageModule } from '../page-agent.ts';
import type { StepRun } from '../step-run.ts';
import type { AuditFinding, AuditScope } from './finding.ts';
import { isConfirmed } from './pixel-test.ts';

/** Of the proposals with one cause, this many get a pixel test. */
const TRIES_A_CAUSE = 3;

/** A check for a shorter text, such as a digit, may match an error by chance. */
const LEAST_EXPECTED = 6;

/** An error that the spec checks for is one that it means to cause. */
function isExpected({ session: { spec, log } }: StepRun, { audit, text = '', path = '' }: FindingIdentity): boolean {
  if (audit === 'dead-image' || audit === 'request-loop') return log.ignores(path);
  return (
    audit === 'error-alert' &&
    spec.steps.some(
      (step) =>
        step.action === 'expect_text' &&
        step.present &&
        String(step.text ?? step.pattern).length >= Math.min(text.length, LEAST_EXPECTED) &&
        matchesText(text, { ...step, exact: false }),
    )
  );
}

export async function findProblems(run: StepRun, { skip, reported, most }: AuditScope): Promise<AuditFinding[]> {
  const page = run.page();
  const audits = pageModule(page.mainFrame(), 'audits');
  const all = await audits.propose();
  const known = run.session.spec.known?.filter((entry) => entry.kind === 'finding') ?? [];
  // The one row of a list that is known by its words stands for the others, whose class may have been renamed.
  const alike = all.flatMap(({ identity: { audit, element }, identity }) =>
    known.some((entry) => isSameFinding(entry, identity)) ? { audit, element } : [],
  );
  const isNew = (identity: FindingIdentity): boolean =>
    ![...known, ...alike].some((entry) => isSameFinding(entry, identity)) &&
    !reported.some((earlier) => isDeepStrictEqual(earlier, identity));
  const proposals = [...all.entries()].filter(
    ([, { identity }]) => !skip.includes(identity.audit) && isNew(identity) && !isExpected(run, identity),
  );
  const findings: AuditFinding[] = [];
  for (const group of new Set(proposals.map(([, proposal]) => proposal.group))) {
    const members = proposals.filter(([, proposal]) => proposal.group === group);
    for (const [index, proposal] of findings.length < most ? members.slice(0, TRIES_A_CAUSE) : []) {
      await run.session.tabs.show(page);
      if (!(await isConfirmed(page, proposal, index))) continue;
      const { element, problem, causes } = await audits.word(index);
      const [detail = '', ...worded] = await Promise.all(
        [problem, ...causes].map(async (sentence) =>
          (await Promise.all(sentence.map((phrase) => formatPhrase(run.session, phrase, 0)))).join(''),
        ),
      );
      const others = members.length > 1 ? [`The same goes for ${members.length - 1} more.`] : [];
      const identities = members.map(([, { identity }]) => identity);
      findings.push({
        audit: proposal.identity.audit,
        selector: element?.selector,
        detail,
        causes: [...worded, ...others],
        phrases: [problem, ...causes].flat(),
        identities,
      });
      break;
    }
  }
  return findings;
}
