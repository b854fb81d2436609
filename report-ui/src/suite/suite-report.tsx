// The report of a run of several specs.
import { networkMarks } from '@witness/shared-schema';
import type { RunResult, SpecResult, Verdict } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { suiteFixRequest } from '../fix-request.ts';
import { renderPage } from '../page.tsx';
import { CopyRequestButton, RequestText } from '../parts/copy-request.tsx';
import { Icon } from '../parts/icons.tsx';
import { ReceiptSection } from '../parts/receipt.tsx';
import { Section } from '../parts/section.tsx';
import { Headline } from '../parts/verdict.tsx';
import { counted, duration } from '../parts/format.ts';
import { Causes } from './causes.tsx';
import { groupsOf, SpecRow } from './spec-row.tsx';

export interface SuiteReportOptions {
  /** For each of the run's specs, the relative path of its report. */
  links?: (string | null)[];
}

const ORDER: Verdict[] = ['FAIL', 'ERROR', 'PASS'];
const FILTERS = { FAIL: 'Failed', ERROR: 'No verdict', warned: 'Warnings', PASS: 'Passed' };

function Filters({ specs }: { specs: SpecResult[] }): VNode {
  const groups = specs.flatMap(groupsOf);
  const filters = Object.entries(FILTERS)
    .map(([group, label]) => ({ group, label, count: groups.filter((other) => other === group).length }))
    .filter(({ count }) => count > 0);
  return (
    <form class="filters needs-script" role="search">
      <div class="segments" role="radiogroup" aria-label="Show">
        {[{ group: '', label: 'All', count: specs.length }, ...filters].map(({ group, label, count }) => (
          <label key={group}>
            <input type="radio" name="group" value={group} checked={group === ''} />
            {label} <span class="soft">{count}</span>
          </label>
        ))}
      </div>
      <label class="search">
        <Icon name="search" />
        <input
          class="input"
          type="search"
          name="words"
          placeholder="Search specs and failures"
          aria-label="Search specs and failures"
        />
      </label>
    </form>
  );
}

/** The specs' receipts as one. Merged shards may differ, and then each value is listed. */
function SharedReceipt({ specs }: { specs: SpecResult[] }): VNode | null {
  const shared = (read: (spec: SpecResult) => string | undefined): string =>
    [...new Set(specs.map(read).filter(Boolean))].join(', ');
  const [startedAt] = specs.map(({ receipt }) => receipt.startedAt).toSorted();
  if (!startedAt) return null;
  const receipt = {
    startedAt,
    witness: shared((spec) => spec.receipt.witness),
    platform: shared((spec) => spec.receipt.platform),
    commit: shared((spec) => spec.receipt.commit),
  };
  const browser = shared(
    (spec) => spec.receipt.browserVersion && `${spec.browser ?? ''} ${spec.receipt.browserVersion}`,
  );
  return <ReceiptSection receipt={receipt} browser={browser} />;
}

export function renderSuiteReport(run: RunResult, { links = [] }: SuiteReportOptions = {}): string {
  const rows = run.specs
    .map((spec, index) => ({ spec, link: links[index] }))
    .toSorted((a, b) => ORDER.indexOf(a.spec.verdict) - ORDER.indexOf(b.spec.verdict));
  const specs = rows.map(({ spec }) => spec);
  const notPassed = specs.filter(({ verdict }) => verdict !== 'PASS');
  const title = `${run.passed} of ${counted(run.total, 'spec')} passed`;
  const checks = specs.flatMap(({ steps }) => steps).filter(({ kind }) => kind === 'check');
  const held = checks.filter(({ status }) => status === 'passed').length;
  const facts = [`${held} of ${counted(checks.length, 'check')} held`, ...networkMarks(...specs), duration(run.ms)];
  const children = (
    <>
      <Headline verdict={run.verdict} title={title} facts={facts} outcomes={specs.map(({ verdict }) => verdict)}>
        <p class="soft">PASS covers only the checks listed in each spec’s report.</p>
      </Headline>
      {run.error && (
        <Section title="What went wrong">
          <pre class="card problem">{run.error}</pre>
        </Section>
      )}
      <Causes run={run} links={links} />
      {rows.length > 0 && (
        <Section title="Specs" aside={notPassed.length > 0 && <CopyRequestButton />}>
          <div class="stack">
            <Filters specs={specs} />
            <ul class="card specs">
              {rows.map((row, index) => (
                <SpecRow key={index} {...row} />
              ))}
            </ul>
            <p class="soft" id="matches" role="status" />
            {notPassed.length > 0 && <RequestText text={suiteFixRequest(notPassed)} />}
          </div>
        </Section>
      )}
      <SharedReceipt specs={specs} />
    </>
  );
  return renderPage({ title: `${run.verdict} ${title}`, children });
}
