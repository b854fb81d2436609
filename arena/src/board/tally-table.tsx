import { duration } from '@witness/report-ui/parts';
import type { ComponentChildren, VNode } from 'preact';
import type { AgentFacts } from '../records/record.ts';
import { FILES } from './page.tsx';
import type { Rate, Standing, Tally } from './standings.ts';

const NONE = '–';
const percent = new Intl.NumberFormat('en', { style: 'percent' }).format;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;
const dollars = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumSignificantDigits: 2 }).format;

const shown = (value: number | undefined, format: (value: number) => string): string =>
  value === undefined ? NONE : format(value);

export const reachedBy = ({ host, command }: AgentFacts): string =>
  command === undefined ? (host ?? '') : 'command line';

function RateBar({ share, low, high }: Rate): VNode {
  return (
    <div class="rate">
      <strong>{percent(share)}</strong>
      <span class="interval" aria-hidden="true" style={{ '--share': share, '--low': low, '--high': high }} />
      <span class="soft">
        {Math.round(low * 100)}–{percent(high)}
      </span>
    </div>
  );
}

export function AgentName({ standing, anchor = '' }: { standing: Standing; anchor?: string }): VNode {
  const { agent, submitter } = standing;
  return (
    <>
      <a href={FILES.agent(standing) + anchor}>{agent.label}</a> <span class="badge tone-accent">{agent.mode}</span>
      <small class="soft">
        {reachedBy(agent)} · from {submitter}
      </small>
    </>
  );
}

export function Table({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="card table" role="region" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

export interface TallyRow {
  rank?: number;
  name: ComponentChildren;
  tally: Tally;
}

export function TallyTable({ label, subject, rows }: { label: string; subject: string; rows: TallyRow[] }): VNode {
  const isRanked = rows.some(({ rank }) => rank !== undefined);
  return (
    <Table label={label}>
      <thead>
        <tr>
          {isRanked && <th class="rank">Rank</th>}
          <th class="name">{subject}</th>
          <th class="name">Pass rate, with 95% interval</th>
          {['Passed', 'Errors', 'Rounds', 'Tokens', 'Cost', 'Time'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, tally }, index) => (
          <tr key={index}>
            {isRanked && <td class="rank">{rank}</td>}
            <th class="name" scope="row">
              {name}
            </th>
            <td class="name">{tally.rate ? <RateBar {...tally.rate} /> : <span class="soft">No verdict</span>}</td>
            <td>
              {tally.passed}/{tally.judged}
            </td>
            <td>{tally.errors > 0 ? <span class="badge tone-warn">{tally.errors}</span> : 0}</td>
            <td>{shown(tally.rounds, (rounds) => rounds.toFixed(1))}</td>
            <td>{shown(tally.tokens, compact)}</td>
            <td>{shown(tally.dollars, dollars)}</td>
            <td>{shown(tally.ms, duration)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
